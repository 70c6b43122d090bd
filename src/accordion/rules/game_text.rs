//! A game of Accordion as people write it down.

use super::card::Card;
use super::notation::card_at;
use super::row::{Move, Row};
use crate::base::text::Names;
use crate::base::{Doubt, Note, Result};

struct ReadGame {
    moves: Vec<Vec<String>>,
    /// How many single moves are legal, and whether each goes as far as a move may.
    legal: usize,
    is_in_reach: bool,
    notes: Vec<Note>,
}

/// Each move of `text`, a game on `row`, as the single moves that it is made of: `7H>7D>7C` is two. A pile goes by
/// its top card, or by its number. Where the game is then legal further, piles count from 0, or the second number
/// of a move is how far it goes.
pub(crate) fn read_moves(row: Row, text: &str, notes: &mut Vec<Note>) -> Result<Vec<Vec<String>>> {
    let mut taken = reading(row, text, 1, false);
    for other in
        [(1, true), (0, false), (0, true)].into_iter().flat_map(|it| reading(row, text, it.0, it.1))
    {
        let is_better =
            |own: &ReadGame| (other.legal, other.is_in_reach) > (own.legal, own.is_in_reach);
        if other.is_in_reach && !other.moves.is_empty() && taken.as_ref().ok().is_none_or(is_better)
        {
            taken = Ok(other);
        }
    }
    taken.map(|it| (notes.extend(it.notes), it.moves).1)
}

fn reading(row: Row, text: &str, first: usize, is_distance: bool) -> Result<ReadGame> {
    let length = |text: &str| {
        let (card, rest) = text.split_at(card_at(text)?.1);
        Some(card.len()).filter(|_| {
            !rest.starts_with(char::is_alphabetic) || !card.ends_with(char::is_alphabetic)
        })
    };
    let names =
        Names { length: &length, rename: &Some, has_numbers: is_distance, example: "7H>7C" };
    let mut found = ReadGame { moves: Vec::new(), legal: 0, is_in_reach: true, notes: Vec::new() };
    let (phrases, mut at) = (names.phrases(text, &mut found.notes)?, Some(row));
    let has_zero =
        phrases.len() > 2 || phrases.iter().any(|it| it.names.iter().any(|name| name == "0"));
    for phrase in &phrases {
        let misfit = || names.unexpected(&phrase.names.join(" "), phrase.line);
        for run in phrase.names.chunks(if phrase.joint.is_some() { phrase.names.len() } else { 2 })
        {
            let (card, is_card) = (&run[0], run[0].parse::<Card>().is_ok());
            if run.len() == 1
                || run.len() > 2 && !is_card
                || is_distance && phrase.joint.is_some()
                || first == 0 && !has_zero
            {
                return Err(misfit());
            }
            // Among words, a number beside a card is more likely part of a card that is misspelt.
            let is_mixed = !is_distance && run[1].parse::<Card>().is_ok() != is_card;
            if let Some(word) = phrase.word.as_ref().filter(|_| is_mixed) {
                return Err(names.unexpected(word, phrase.line));
            }
            let mut singles = Vec::new();
            for onto in &run[1..] {
                let number = |name: &str| name.parse::<usize>().ok();
                let place = |name: &str| {
                    number(name)
                        .map_or_else(|| at?.place(name.parse().ok()?), |it| it.checked_sub(first))
                };
                let (from, to) = (
                    place(card),
                    if is_distance {
                        place(card).and_then(|it| it.checked_sub(number(onto)?))
                    } else {
                        place(onto)
                    },
                );
                let distance = if is_distance {
                    number(onto)
                } else {
                    number(card).zip(number(onto)).map(|it| it.0.abs_diff(it.1))
                };
                let is_in_reach = distance.map_or(!is_distance, |it| row.rules().reaches(it));
                if !is_in_reach && found.moves.is_empty() && phrase.joint.is_none() {
                    return Err(misfit());
                }
                let played = |row: Row| {
                    row.play(Move { card: *row.cards().get(from?)?, onto: *row.cards().get(to?)? })
                        .ok()
                };
                let name = |name: &String, place: Option<usize>| match place {
                    Some(place) if number(name).is_some() => (place + 1).to_string(),
                    _ => name.clone(),
                };
                singles.push(format!(
                    "{}>{}",
                    name(card, from),
                    if is_distance && to.is_none() { "0".to_owned() } else { name(onto, to) }
                ));
                at = at.and_then(played);
                found.legal += usize::from(at.is_some());
                found.is_in_reach &= is_in_reach;
            }
            found.moves.push(singles);
        }
    }
    let how = [
        (is_distance, "the second number of a move was read as how far it goes"),
        (first == 0, "piles were counted from 0"),
    ];
    found.notes.extend(how.iter().filter(|it| it.0).map(|it| Note::new(Doubt::Number, it.1)));
    Ok(found)
}
