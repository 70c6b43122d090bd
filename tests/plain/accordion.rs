//! Accordion and its relatives, on cards as text.

use std::collections::HashMap;

use lastpeg::accordion::Row;

/// Each move of the game `name`, with the cards that it leaves.
pub fn successors<'a>(name: &str, cards: &[&'a str]) -> Vec<(String, Vec<&'a str>)> {
    let distances =
        if ["skidoo", "pushpin", "royal-marriage"].contains(&name) { [2, 3] } else { [1, 3] };
    let mut found = Vec::new();
    for (right, by) in (0..cards.len()).flat_map(|right| distances.map(|by| (right, by))) {
        let Some(left) = right.checked_sub(by) else { continue };
        if cards[left].chars().zip(cards[right].chars()).all(|(a, b)| a != b) {
            continue;
        }
        for (from, to) in
            [(right, left), (left, right)].into_iter().take(1 + usize::from(name == "relaxed"))
        {
            let stays = |&place: &usize| match name {
                "bayan" => place != left && place != right,
                "pushpin" | "royal-marriage" => place <= left || place >= right,
                _ => place != from,
            };
            let covers = !["bayan", "pushpin", "royal-marriage"].contains(&name);
            let top = |place| cards[if covers && place == to { from } else { place }];
            found.push((
                format!("{}>{}", cards[from], cards[to]),
                (0..cards.len()).filter(stays).map(top).collect(),
            ));
        }
    }
    found
}

pub fn is_won(row: &Row, cards: &[&str]) -> bool {
    match row.rules().name() {
        "bayan" => cards.is_empty(),
        "skidoo" | "pushpin" | "royal-marriage" => cards.len() <= 2,
        _ => cards.len() == 1 && row.last().is_none_or(|last| last.to_string() == cards[0]),
    }
}

/// How many piles the moves leave, and whether they win. Panics at an illegal one.
pub fn played(row: &Row, moves: &[impl ToString]) -> (usize, bool) {
    let text = row.to_string();
    let end = moves.iter().fold(text.split(' ').collect::<Vec<_>>(), |cards, name| {
        let open = successors(row.rules().name(), &cards)
            .into_iter()
            .find(|open| open.0 == name.to_string());
        open.unwrap_or_else(|| panic!("{} in {cards:?}", name.to_string())).1
    });
    (end.len(), is_won(row, &end))
}

/// The winning sequences, and the fewest piles.
pub type Facts = (u128, usize);

/// Visits every row that can be reached.
pub fn search(row: &Row) -> Facts {
    search_within(row, usize::MAX).unwrap()
}

/// The same, but gives up if those are more than `most`.
pub fn search_within(row: &Row, most: usize) -> Option<Facts> {
    count(row, row.to_string().split_whitespace().collect(), &mut HashMap::new(), most)
}

fn count<'a>(
    row: &Row,
    cards: Vec<&'a str>,
    seen: &mut HashMap<Vec<&'a str>, Facts>,
    most: usize,
) -> Option<Facts> {
    if let Some(&known) = seen.get(&cards) {
        return Some(known);
    }
    let (mut wins, mut fewest) = (u128::from(is_won(row, &cards)), cards.len());
    for (_, next) in successors(row.rules().name(), &cards) {
        let (more, left) = count(row, next, seen, most)?;
        (wins, fewest) = (wins + more, fewest.min(left));
    }
    seen.insert(cards, (wins, fewest));
    (seen.len() <= most).then_some((wins, fewest))
}
