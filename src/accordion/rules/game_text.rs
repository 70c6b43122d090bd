//! A game of Accordion as people write it down.

use super::card::Card;
use crate::base::text::{Names, phrases};
use crate::base::{Note, Result};

/// The most characters of a card, as in `10-♥` with a variation selector.
const LONGEST_CARD: usize = 5;

/// Each move of `text`, as the single moves that it is made of: `7H>7D>7C` is two. A pile goes by its top
/// card, or by its number.
pub(crate) fn read_moves(text: &str, notes: &mut Vec<Note>) -> Result<Vec<Vec<String>>> {
    let names = Names { length: &card_length, has_numbers: false, example: "7H>7C" };
    let mut moves = Vec::new();
    for phrase in phrases(text, &names, notes)? {
        let piles = if phrase.is_joined { phrase.names.len() } else { 2 };
        for run in phrase.names.chunks(piles) {
            let [card, onto @ ..] = run else { continue };
            if onto.is_empty() || onto.len() > 1 && card.parse::<Card>().is_err() {
                return Err(phrase.misfit(&names));
            }
            moves.push(onto.iter().map(|onto| format!("{card}>{onto}")).collect());
        }
    }
    Ok(moves)
}

fn card_length(text: &str) -> Option<usize> {
    let ends = text.char_indices().map(|(at, c)| at + c.len_utf8()).take(LONGEST_CARD);
    let is_card = |&end: &usize| {
        let (card, rest) = text.split_at(end);
        let goes_on = rest.starts_with(char::is_alphabetic) && card.ends_with(char::is_alphabetic);
        !goes_on && !card.contains(char::is_whitespace) && card.parse::<Card>().is_ok()
    };
    ends.filter(is_card).max()
}
