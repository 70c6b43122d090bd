//! Accordion, through the library and through the program.

mod deals;
mod notation;
mod program;
mod relatives;
mod review;
mod search;
mod strategies;

use lastpeg::accordion::{Card, Move, Row};

use crate::common::rows;

fn row(text: &str) -> Row {
    text.parse().unwrap()
}

fn deck() -> Vec<Card> {
    let card = |place: usize| format!("{}{}", 1 + place % 13, ["C", "D", "H", "S"][place % 4]);
    (0..52).map(|place| card(place).parse().unwrap()).collect()
}

/// A row that is lost for a reason that the searches don't know, so that they must try everything.
///
/// KH matches only KC, which is to its left and so can never cover it. It has to move onto KC, and
/// then matches nothing: that must be the last move. The same goes for QS and QD.
fn two_last_moves(ranks: usize) -> Row {
    let filler = (0..2 * ranks).map(|n| format!("{}{}", 1 + n * 13 % ranks, ["C", "D"][n / ranks]));
    row(&format!("{} KC QD KH QS", filler.collect::<Vec<_>>().join(" ")))
}

/// The piles that a line leaves, by the tests' own rules.
fn piles_after(row: &Row, moves: &[Move]) -> usize {
    crate::plain::accordion::played(row, moves).0
}
