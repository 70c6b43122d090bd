//! The exhaustive search of a row: every win counted, and the best finish found.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use super::limits::{has_room_for, memory_or_default};
use super::node::Node;
use super::packed::{Long, Packed, Premixed};
use super::spans::Spans;
use super::tables::{TableFamily, Tabled, Tables};
use crate::accordion::fault::AccordionFault;
use crate::accordion::rules::row::{Move, Row};
use crate::accordion::rules::rule_set::{Effect, Variant, by_variant};
use crate::accordion::rules::step::Step;
use crate::accordion::rules::verdict::Verdict;
use crate::base::{Error, Reporter, Result, Size};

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
    /// Fails with [`TooLarge`](ErrorKind::Undecided(crate::base::Limit::Memory)) if the rows met do not fit in `memory`, which is at most
    /// 3 GiB by default.
    ///
    /// ```
    /// use lastpeg::Silent;
    /// use lastpeg::accordion::Endgame;
    ///
    /// let endgame = Endgame::search(&"7C 7D 7H 2S".parse()?, None, &Silent)?;
    /// assert_eq!((endgame.wins, endgame.fewest_piles), (0, 2));
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn search(row: &Row, memory: Option<Size>, reporter: &dyn Reporter) -> Result<Self> {
        if row.rules().effect() == Effect::BetweenLeave {
            let spans = Spans::new(row.cards());
            let ((line, fewest_piles), wins) = (spans.best(), spans.wins());
            return Self::checked(
                row,
                wins.ok_or(AccordionFault::TooManyWins)?,
                fewest_piles,
                &line,
            );
        }
        let mut search = CountSearch {
            wins: Tables { short: HashMap::default(), long: HashMap::default() },
            line: Vec::new(),
            expected: 3 << (row.piles().clamp(10, 15) - 5),
            fewest_piles: row.piles(),
            best_line: Vec::new(),
            is_best_won: false,
            memory,
            reporter,
        };
        let wins =
            by_variant!(row, |variant| search.enter(Node::<Long, _>::new(row.cards(), variant)));
        Self::checked(row, wins.map_err(|error| *error)?, search.fewest_piles, &search.best_line)
    }

    fn checked(row: &Row, wins: u128, fewest_piles: usize, line: &[Step]) -> Result<Self> {
        let moves =
            row.replay(line, |end| (end.piles(), end.is_won()) == (fewest_piles, wins > 0))?;
        Ok(Self { wins, fewest_piles, moves })
    }

    /// Won or lost.
    pub fn verdict(&self) -> Verdict {
        if self.wins > 0 { Verdict::Won } else { Verdict::Lost }
    }
}

/// Rows this short are searched faster than they are looked up.
const UNTABLED_PILES: usize = 5;

/// The wins from each row that has been searched.
struct Wins;

impl TableFamily for Wins {
    type Table<P: Packed> = HashMap<P, u128, BuildHasherDefault<Premixed>>;
}

/// The error is boxed to keep the recursion's frames small.
type Counted<T = u128> = Result<T, Box<Error>>;

struct CountSearch<'a> {
    wins: Tables<Wins>,
    line: Vec<Step>,
    /// About how many rows will be remembered, as far as a small table goes.
    expected: usize,
    fewest_piles: usize,
    best_line: Vec<Step>,
    is_best_won: bool,
    memory: Option<Size>,
    reporter: &'a dyn Reporter,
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
        if remembered && let Some(&wins) = P::table(&mut self.wins).get(&node.row) {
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
                    wins =
                        wins.checked_add(more).ok_or_else(|| boxed(AccordionFault::TooManyWins))?;
                }
            }
            if wins == before {
                node.rule_out(step);
            }
        }
        if remembered {
            self.make_room::<P>()?;
            P::table(&mut self.wins).insert(node.row, wins);
        }
        Ok(wins)
    }

    #[inline]
    fn make_room<P: Tabled>(&mut self) -> Counted<()> {
        let table = P::table(&mut self.wins);
        let (rows, capacity) = (table.len(), table.capacity());
        if rows.is_multiple_of(1 << 14) && self.reporter.should_stop() {
            return Err(Error::interrupted().into());
        }
        if rows < capacity { Ok(()) } else { self.grow::<P>() }
    }

    #[cold]
    fn grow<P: Tabled>(&mut self) -> Counted<()> {
        // A table is copied as it doubles.
        let needed =
            bytes(&self.wins.short) + bytes(&self.wins.long) + 2 * bytes(P::table(&mut self.wins));
        if !has_room_for(Size(needed), self.memory) {
            let limit = memory_or_default(self.memory);
            return Err(boxed(AccordionFault::OverMemoryLimit { limit }));
        }
        let more = if self.memory.is_none() && P::table(&mut self.wins).is_empty() {
            self.expected
        } else {
            100
        };
        P::table(&mut self.wins).try_reserve(more).map_err(|_| boxed(AccordionFault::OutOfMemory))
    }
}

/// A table is up to 7/8 full, and has a byte beside each entry.
fn bytes<P, S>(table: &HashMap<P, u128, S>) -> u64 {
    table.capacity() as u64 * 8 / 7 * (size_of::<(P, u128)>() as u64 + 1)
}

#[cold]
fn boxed(fault: AccordionFault) -> Box<Error> {
    Box::new(fault.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::accordion::exact::plain::{short_rows, wins_and_fewest_piles};
    use crate::base::Silent;

    #[test]
    fn the_search_agrees_with_trying_every_line() {
        for row in short_rows() {
            let endgame = Endgame::search(&row, None, &Silent).unwrap();
            assert_eq!((endgame.wins, endgame.fewest_piles), wins_and_fewest_piles(row), "{row}");
        }
    }

    #[test]
    fn a_row_that_outgrows_the_memory_limit_is_refused() {
        let error = Endgame::search(&Row::seeded(1, 0), Some(Size(4096)), &Silent).unwrap_err();
        let fault = error.fault();
        assert!(matches!(fault, Some(AccordionFault::OverMemoryLimit { limit: Size(4096) })));
    }
}
