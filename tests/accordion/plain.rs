//! The rules and a naive search, on cards as text. They share nothing with the library.

use std::collections::HashMap;

fn is_legal(cards: &[&str], source: usize, target: usize) -> bool {
    let (card, onto) = (cards[source].as_bytes(), cards[target].as_bytes());
    (source == target + 1 || source == target + 3) && (card[0] == onto[0] || card[1] == onto[1])
}

/// Panics at an illegal move.
pub fn piles_after(row: &str, moves: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    let mut cards: Vec<_> = row.split(' ').collect();
    for played in moves {
        let played = played.as_ref();
        let (card, onto) = played.split_once('>').unwrap();
        let [source, target] =
            [card, onto].map(|c| cards.iter().position(|&top| top == c).unwrap());
        assert!(is_legal(&cards, source, target), "{played} in {cards:?}");
        cards[target] = cards.remove(source);
    }
    cards.len()
}

/// The winning sequences, and the fewest piles.
pub type Facts = (u128, usize);

/// Visits every row that can be reached, or gives up if there are more than `most`.
pub fn search(row: &str, most: usize) -> Option<Facts> {
    count(row.split(' ').collect(), &mut HashMap::new(), most)
}

fn count<'a>(
    cards: Vec<&'a str>,
    seen: &mut HashMap<Vec<&'a str>, Facts>,
    most: usize,
) -> Option<Facts> {
    if let Some(&known) = seen.get(&cards) {
        return Some(known);
    }
    let (mut wins, mut fewest) = (u128::from(cards.len() == 1), cards.len());
    for source in 0..cards.len() {
        for target in (0..source).filter(|&target| is_legal(&cards, source, target)) {
            let mut next = cards.clone();
            next[target] = next.remove(source);
            let (more, left) = count(next, seen, most)?;
            (wins, fewest) = (wins + more, fewest.min(left));
        }
    }
    seen.insert(cards, (wins, fewest));
    (seen.len() <= most).then_some((wins, fewest))
}
