//! The plainest search of a row, to which the tests hold the others.

use crate::accordion::Row;

/// Rows of 1 to 9 piles. Half are of three ranks only, which gives them many moves.
pub(super) fn short_rows() -> impl Iterator<Item = Row> {
    (0..360).map(|index| {
        let mut cards = Row::seeded(8, index).cards().to_vec();
        cards.retain(|card| index % 2 == 0 || card.rank().number() <= 3);
        Row::new(&cards[..1 + index as usize / 2 % 9]).unwrap()
    })
}

/// Tries every line, with no table and no bound.
pub(super) fn wins_and_fewest_piles(row: Row) -> (u128, usize) {
    let after = row.moves().map(|played| wins_and_fewest_piles(row.play(played).unwrap()));
    let here = (u128::from(row.piles() == 1), row.piles());
    after.fold(here, |all, one| (all.0 + one.0, all.1.min(one.1)))
}
