//! The exact chance that a short deal can be won.
//!
//! Renaming the suits or the ranks changes no match. So only one *pattern* of each such set of rows is searched: the
//! one whose suits, and whose ranks, first appear in their order. A pattern with two suits and three ranks stands
//! for 4 × 3 × 13 × 12 × 11 deals.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::exact::depth::ShortSearch;
use super::exact::packed::Short;
use super::rules::card::{Card, CardSet, Rank, Suit};
use super::rules::dealer::may_be_last;
use super::rules::rule_set::{Relative, RuleSet};
use crate::base::kernel::Kernel;
use crate::base::{Error, Limits, Result};

/// A thread takes all the patterns that begin with the same so many cards.
const SHARED_OUT: usize = 6;

/// Of all the deals of so many cards, those that can be won. In Accordion's Revenge, a row counts once for each
/// card that may be drawn to end on.
///
/// ```
/// use lastpeg::accordion::{Odds, RuleSet};
///
/// let odds = Odds::of(RuleSet::Accordion, 2, &lastpeg::Silent)?;
/// assert_eq!((odds.winnable, odds.deals), (52 * 15, 52 * 51));
/// # Ok::<(), lastpeg::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Odds {
    /// All the deals.
    pub deals: u128,
    /// Those that can be won.
    pub winnable: u128,
    /// The deals up to renaming suits and ranks.
    pub patterns: u128,
    /// Those of them that can be won.
    pub winnable_patterns: u128,
}

impl Odds {
    /// The most cards. Each further one takes twenty times as long, so few of these are in reach.
    pub const MAX_CARDS: usize = Short::PILES;

    /// Goes through all the patterns, in parallel.
    pub fn of<'a>(rules: RuleSet, cards: usize, limits: impl Into<Limits<'a>>) -> Result<Self> {
        if !(1..=Self::MAX_CARDS).contains(&cards) {
            return Err(Error::input(format_args!(
                "exact odds are for 1 to {} cards",
                Self::MAX_CARDS
            )));
        }
        let (limits, kernel, mut starts) = (limits.into(), Kernel::selected()?, Vec::new());
        Prefix::default().each_longer(cards.min(SHARED_OUT), &mut |start| {
            starts.push(start.clone());
            Ok(())
        })?;
        let done = AtomicUsize::new(0);
        let from = |search: &mut ShortSearch, start: &Prefix| {
            let mut odds = Self::default();
            start.clone().each_longer(cards, &mut |pattern| {
                odds.count(pattern, rules, search);
                if odds.patterns.is_multiple_of(1 << 12) { limits.check() } else { Ok(()) }
            })?;
            limits
                .progress("searching", done.fetch_add(1, Relaxed) as f64 / starts.len() as f64)?;
            Ok(odds)
        };
        let each = starts.par_iter().map_init(|| ShortSearch::new(kernel), from);
        let odds = each.try_reduce(Self::default, |sum, more| Ok(sum.plus(more)));
        limits.reporter().finished();
        odds
    }

    /// The chance of a deal that can be won, from 0 to 1.
    pub fn chance(&self) -> f64 {
        self.winnable as f64 / self.deals as f64
    }

    fn count(&mut self, pattern: &Prefix, rules: RuleSet, search: &mut ShortSearch) {
        let Prefix { cards, suits, ranks, .. } = pattern;
        // Royal Marriage begins and ends with two given cards of one suit.
        let (given_suits, given_ranks) = match rules {
            RuleSet::RoyalMarriage if cards[0].suit() != cards[cards.len() - 1].suit() => return,
            RuleSet::RoyalMarriage => (1, cards.len().min(2)),
            _ => (0, 0),
        };
        let namings = (given_suits..*suits)
            .map(|used| 4 - used)
            .chain((given_ranks..*ranks).map(|used| 13 - used));
        let deals = namings.product::<usize>() as u128;
        let mut add = |last| {
            let wins = u128::from(search.wins(cards, Relative { rules, last }));
            *self = self.plus(Self {
                deals,
                winnable: wins * deals,
                patterns: 1,
                winnable_patterns: wins,
            });
        };
        match rules {
            RuleSet::Revenge => may_be_last(cards).iter().for_each(|&last| add(Some(last))),
            _ => add(None),
        }
    }

    /// No sum passes 16 × 52^16, which is under 2^96.
    fn plus(self, more: Self) -> Self {
        Self {
            deals: self.deals + more.deals,
            winnable: self.winnable + more.winnable,
            patterns: self.patterns + more.patterns,
            winnable_patterns: self.winnable_patterns + more.winnable_patterns,
        }
    }
}

/// The first cards of a pattern, and how many suits and ranks they have.
#[derive(Clone, Default)]
struct Prefix {
    cards: ArrayVec<Card, { Short::PILES }>,
    suits: usize,
    ranks: usize,
}

impl Prefix {
    /// Visits each pattern of that `length` that begins so.
    fn each_longer(
        &mut self,
        length: usize,
        visit: &mut impl FnMut(&Self) -> Result<()>,
    ) -> Result<()> {
        if self.cards.len() == length {
            return visit(self);
        }
        let (suits, ranks, dealt) = (self.suits, self.ranks, CardSet::of(&self.cards));
        for (rank, nth_rank) in Rank::all().zip(1..=ranks + 1) {
            for (suit, nth_suit) in Suit::ALL.into_iter().zip(1..=suits + 1) {
                if !dealt.contains(Card::new(rank, suit)) {
                    self.cards.push(Card::new(rank, suit));
                    (self.suits, self.ranks) = (suits.max(nth_suit), ranks.max(nth_rank));
                    self.each_longer(length, visit)?;
                    self.cards.pop();
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::accordion::Row;
    use crate::base::Silent;
    use crate::plain::accordion::search as plain;

    /// Every row of three cards of the whole deck, and for Royal Marriage every one of four.
    #[test]
    fn the_odds_of_each_game_are_those_of_all_its_deals() {
        let deck = Vec::from_iter(
            Rank::all().flat_map(|rank| Suit::ALL.map(|suit| Card::new(rank, suit))),
        );
        let [queen, king] = ["QH", "KH"].map(|name| name.parse::<Card>().unwrap());
        for &rules in RuleSet::ALL {
            let triples =
                (0..52 * 52 * 52).map(|n| [n / 52 / 52, n / 52 % 52, n % 52].map(|at| deck[at]));
            let rows = triples.filter_map(|[a, b, c]| match rules {
                RuleSet::RoyalMarriage => Row::new(&[a, b, c, king]).ok().filter(|_| a == queen),
                _ => Row::new(&[a, b, c]).ok(),
            });
            let last = |row: &Row| (rules == RuleSet::Revenge).then(|| row.cards()[2]);
            let rows =
                Vec::from_iter(rows.map(|row| row.under(Relative { rules, last: last(&row) })));
            let (odds, won) = (
                Odds::of(rules, rows[0].piles(), &Silent).unwrap(),
                rows.iter().filter(|row| plain(row).0 > 0),
            );
            assert_eq!(
                (odds.deals, odds.winnable),
                (rows.len() as u128, won.count() as u128),
                "{rules}"
            );
        }
    }

    /// From seven cards on, the search remembers rows.
    #[test]
    fn longer_patterns_agree_with_the_plain_search() {
        for &rules in RuleSet::ALL {
            let (mut search, mut seen) = (ShortSearch::new(Kernel::Portable), 0);
            let mut compare = |pattern: &Prefix| {
                seen += 1;
                for &last in may_be_last(&pattern.cards).iter().filter(|_| seen % 997 == 0) {
                    let variant =
                        Relative { rules, last: (rules == RuleSet::Revenge).then_some(last) };
                    let row = Row::of_distinct(&pattern.cards).under(variant);
                    assert_eq!(
                        search.wins(&pattern.cards, variant),
                        plain(&row).0 > 0,
                        "{rules} {row}"
                    );
                }
                Ok(())
            };
            Prefix::default().each_longer(8, &mut compare).unwrap();
        }
    }
}
