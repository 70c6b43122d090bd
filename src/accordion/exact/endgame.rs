//! The exhaustive search of a row: every win counted, and the best finish found.
//!
//! This has a loop of its own because it is a branch and bound: which moves it tries depends on the best
//! finish so far, and on what the moves before them came to.

use std::fmt;

use super::limits::{allowed, check, finished};
use super::node::Node;
use super::packed::{Long, Short};
use super::spans::Spans;
use super::tables::{Tabled, Tables};
use crate::accordion::rules::row::{Move, Row};
use crate::accordion::rules::rule_set::{Effect, Variant, by_variant};
use crate::accordion::rules::step::Step;
use crate::accordion::sharing::SharedLimits;
use crate::base::{Error, Limit, Limits, Result, Verdict};

/// All that there is to know about a row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Endgame {
    /// The number of sequences of moves that win.
    pub wins: u128,
    /// The fewest piles that any play leaves.
    pub fewest_piles: usize,
    /// A line that leaves that few, and wins if any does.
    pub moves: Vec<Move>,
}

impl Endgame {
    /// Searches a row exhaustively. The work grows two- to threefold with each pile, so this is
    /// for rows of up to about 25; a [`Solver`](crate::accordion::Solver) decides whole deals.
    ///
    /// It is [undecided](crate::ErrorKind::Undecided) if it passes the `limits`. Where those set no memory, it
    /// takes at most 3 GiB.
    ///
    /// ```
    /// use lastpeg::Silent;
    /// use lastpeg::accordion::Endgame;
    ///
    /// let endgame = Endgame::of(&"7C 7D 7H 2S".parse()?, &Silent)?;
    /// assert_eq!((endgame.wins, endgame.fewest_piles), (0, 2));
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn of<'a>(row: &Row, limits: impl Into<Limits<'a>>) -> Result<Self> {
        Self::within(row, &limits.into())
    }

    /// The same, for one row of a batch.
    pub fn in_batch(row: &Row, limits: &SharedLimits) -> Result<Self> {
        limits.search(|limits| Self::within(row, limits), |found| found.as_ref().err()?.limit())
    }

    fn within(row: &Row, limits: &Limits) -> Result<Self> {
        if row.rules().effect() == Effect::BetweenLeave {
            let spans = Spans::new(row.cards());
            let ((line, fewest_piles), wins) = (spans.best(), spans.wins());
            return Self::checked(row, wins.ok_or_else(|| *too_many_wins())?, fewest_piles, &line);
        }
        // About as many slots as a short row needs.
        let slots = 4 << (row.piles().clamp(10, 15) - 5);
        let mut search = CountSearch {
            wins: Tables::new(slots, if row.piles() > Short::PILES { 1 << 8 } else { 0 }),
            line: Vec::new(),
            searched: 0,
            fewest_piles: row.piles(),
            best_line: Vec::new(),
            is_best_won: false,
            limits,
        };
        let wins =
            by_variant!(row, |variant| search.enter(Node::<Long, _>::new(row.cards(), variant)));
        finished(limits);
        Self::checked(row, wins.map_err(|error| *error)?, search.fewest_piles, &search.best_line)
    }

    fn checked(row: &Row, wins: u128, fewest_piles: usize, line: &[Step]) -> Result<Self> {
        let moves =
            row.replay(line, |end| (end.piles(), end.is_won()) == (fewest_piles, wins > 0))?;
        Ok(Self { wins, fewest_piles, moves })
    }

    /// Won or lost.
    pub fn verdict(&self) -> Verdict {
        Verdict::from(self.wins > 0)
    }
}

/// Rows this short are searched faster than they are looked up.
const UNTABLED_PILES: usize = 5;

/// The limits are looked at whenever so many more rows have been searched.
const ROWS_PER_PAUSE: u64 = 1 << 12;

/// The error is boxed to keep the recursion's frames small.
type Counted<T = u128> = Result<T, Box<Error>>;

struct CountSearch<'a> {
    /// The wins from rows that have been searched.
    wins: Tables<u128>,
    line: Vec<Step>,
    searched: u64,
    fewest_piles: usize,
    best_line: Vec<Step>,
    is_best_won: bool,
    limits: &'a Limits<'a>,
}

impl CountSearch<'_> {
    #[inline]
    fn enter<P: Tabled>(&mut self, node: Node<P, impl Variant>) -> Counted {
        match node.shortened() {
            Some(short) => self.count(short),
            None => self.count(node),
        }
    }

    /// The wins from a row. One that can have none is entered only if it might beat the best finish
    /// so far; and once it has been searched it cannot, so the move to it is ruled out.
    fn count<P: Tabled>(&mut self, mut node: Node<P, impl Variant>) -> Counted {
        let rules = node.variant.rules();
        // One pile with another card on top is as few, and no win.
        let wins_at_last = node.variant.last().is_some() && node.is_won() && !self.is_best_won;
        if node.piles < self.fewest_piles || wins_at_last {
            (self.fewest_piles, self.is_best_won) = (node.piles, node.is_won());
            self.best_line.clone_from(&self.line);
        }
        let open = node.open();
        let remembered = node.piles > UNTABLED_PILES && open.has_several();
        if remembered && let Some(wins) = P::table(&mut self.wins).get(&node.row) {
            return Ok(wins);
        }
        let mut wins = u128::from(node.is_won());
        for step in open {
            let before = wins;
            for step in step.ways(rules) {
                let next = node.after(step);
                let bound = next.lower_bound().max(rules.winning_piles());
                if bound < self.fewest_piles
                    || bound == rules.winning_piles() && next.may_end_well()
                {
                    self.line.push(step);
                    let more = self.enter(next)?;
                    self.line.pop();
                    wins = wins.checked_add(more).ok_or_else(too_many_wins)?;
                }
            }
            if wins == before {
                node.rule_out(step);
            }
        }
        if remembered {
            let table = P::table(&mut self.wins);
            table.insert(node.row, wins);
            self.searched += 1;
            if table.is_crowded() || self.searched.is_multiple_of(ROWS_PER_PAUSE) {
                self.pause()?;
            }
        }
        Ok(wins)
    }

    #[cold]
    fn pause(&mut self) -> Counted<()> {
        check(self.wins.size(), self.limits)?;
        self.wins.make_room(self.limits).map_err(|error| match error.limit() {
            Some(Limit::Memory) => {
                let limit = allowed(self.limits);
                too_long(format_args!("it needs more than the memory limit, {limit}"))
            }
            _ => error.into(),
        })
    }
}

#[cold]
fn too_long(cause: impl fmt::Display) -> Box<Error> {
    let message = format_args!("this row is too long to search exhaustively: {cause}");
    let advice = "raise --memory, or use `accordion solve` for the verdict alone";
    Error::undecided(Limit::Memory, message).advise(advice).into()
}

fn too_many_wins() -> Box<Error> {
    too_long("its wins pass 2^128")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::accordion::exact::testing::short_rows;
    use crate::base::{Silent, Size};
    use crate::plain::accordion::search as plain;

    #[test]
    fn the_search_agrees_with_trying_every_line() {
        for row in short_rows() {
            let endgame = Endgame::of(&row, &Silent).unwrap();
            assert_eq!((endgame.wins, endgame.fewest_piles), plain(&row), "{row}");
        }
    }

    #[test]
    fn a_row_that_outgrows_the_memory_limit_is_refused() {
        let limits = Limits::default().with_memory(Size(4096));
        let error = Endgame::of(&Row::seeded(1, 0), limits).unwrap_err();
        assert_eq!(error.limit(), Some(Limit::Memory));
        assert!(error.to_string().ends_with("more than the memory limit, 4.0 KiB"), "{error}");
    }
}
