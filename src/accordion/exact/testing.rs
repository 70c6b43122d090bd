//! Rows for tests.

use crate::accordion::rules::rule_set::Relative;
use crate::accordion::{Row, RuleSet};

/// Rows of 1 to 9 piles, in each of the games. Half are of three ranks only, which gives them many moves.
pub(super) fn short_rows() -> impl Iterator<Item = Row> {
    let cases = RuleSet::ALL.iter().flat_map(|&rules| (0..360).map(move |index| (rules, index)));
    cases.map(|(rules, index)| {
        let mut cards = Row::seeded(8, index as u64).cards().to_vec();
        cards.retain(|card| index % 2 == 0 || card.rank().number() <= 3);
        cards.truncate(1 + index / 2 % if rules == RuleSet::Relaxed { 8 } else { 9 });
        let last = Some(cards[index / 18 % cards.len()]).filter(|_| rules == RuleSet::Revenge);
        Row::new(&cards).unwrap().under(Relative { rules, last })
    })
}
