//! The exhaustive search of a row: every win counted, and the best finish found.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use super::card::CardSet;
use super::limits::memory_or_default;
use super::packed::{Long, Packed, Premixed, Short};
use super::row::{Move, Row, Step};
use super::solver::Verdict;
use crate::{Error, ErrorKind, Reporter, Result, Size};

/// All that there is to know about a row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Endgame {
    /// The number of sequences of moves that leave one pile.
    pub wins: u128,
    /// The fewest piles that any play leaves.
    pub fewest_piles: usize,
    /// A line that leaves that few.
    pub moves: Vec<Move>,
}

impl Endgame {
    /// Searches a row exhaustively. The work grows two- to threefold with each pile, so this is
    /// for rows of up to about 25; a [`Solver`](super::Solver) decides whole deals.
    ///
    /// Fails with [`ErrorKind::TooLarge`] if the rows met do not fit in `memory`, which is at most
    /// 3 GiB by default.
    ///
    /// ```
    /// use lastpeg::{Silent, accordion::Endgame};
    ///
    /// let endgame = Endgame::search(&"7C 7D 7H 2S".parse()?, None, &Silent)?;
    /// assert_eq!((endgame.wins, endgame.fewest_piles), (0, 2));
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn search(row: &Row, memory: Option<Size>, reporter: &dyn Reporter) -> Result<Self> {
        match row.piles() <= Short::PILES {
            true => Search::<Short>::run(row, memory, reporter),
            false => Search::<Long>::run(row, memory, reporter),
        }
    }

    /// Won or lost.
    pub fn verdict(&self) -> Verdict {
        if self.wins > 0 { Verdict::Won } else { Verdict::Lost }
    }
}

/// Rows this short are searched faster than they are looked up.
const FORGOTTEN_PILES: usize = 4;

/// A table this small is within any default limit.
const SMALL_TABLE: Size = Size(8 << 20);

struct Search<'a, P> {
    wins: HashMap<P, u128, BuildHasherDefault<Premixed>>,
    line: Vec<Step>,
    fewest_piles: usize,
    best_line: Vec<Step>,
    memory: Option<Size>,
    reporter: &'a dyn Reporter,
    failure: Option<Error>,
}

impl<'a, P: Packed> Search<'a, P> {
    fn run(row: &Row, memory: Option<Size>, reporter: &'a dyn Reporter) -> Result<Endgame> {
        let mut search = Self {
            wins: HashMap::default(),
            line: Vec::new(),
            fewest_piles: row.piles(),
            best_line: Vec::new(),
            memory,
            reporter,
            failure: None,
        };
        let Some(wins) = search.count(P::pack(row.cards()), row.piles(), row.set()) else {
            return Err(search.failure.expect("a search that fails says why"));
        };
        let moves = row.replay(&search.best_line, search.fewest_piles)?;
        Ok(Endgame { wins, fewest_piles: search.fewest_piles, moves })
    }

    /// The wins from a row. A row whose cards fall into several groups has none, so it is entered
    /// only if it might beat the best finish so far.
    fn count(&mut self, row: P, piles: usize, set: CardSet) -> Option<u128> {
        if piles < self.fewest_piles {
            self.fewest_piles = piles;
            self.best_line.clone_from(&self.line);
        }
        let mut steps = row.steps(piles).peekable();
        if steps.peek().is_none() {
            return Some((piles == 1).into());
        }
        let remembered = piles > FORGOTTEN_PILES;
        if remembered && let Some(&wins) = self.wins.get(&row) {
            return Some(wins);
        }
        let mut wins = 0u128;
        for step in steps {
            let left = set.without(row.card(step.target()));
            if left.groups() < self.fewest_piles.max(2) {
                self.line.push(step);
                let more = self.count(row.after(step), piles - 1, left)?;
                self.line.pop();
                wins = wins.checked_add(more).or_else(|| self.fail("its wins pass 2^128"))?;
            }
        }
        if remembered {
            self.make_room()?;
            self.wins.insert(row, wins);
        }
        Some(wins)
    }

    #[inline]
    fn make_room(&mut self) -> Option<()> {
        if self.wins.len().is_multiple_of(1 << 14) && self.reporter.should_stop() {
            self.failure = Some(Error::interrupted());
            return None;
        }
        if self.wins.len() < self.wins.capacity() { Some(()) } else { self.grow() }
    }

    #[cold]
    fn grow(&mut self) -> Option<()> {
        // The table is up to 7/8 full, has a byte beside each entry, and is copied as it doubles.
        let slots = self.wins.capacity() as u64 * 8 / 7;
        let needed = Size(3 * slots * (size_of::<(P, u128)>() as u64 + 1));
        if self.memory.is_some() || needed > SMALL_TABLE {
            let limit = memory_or_default(self.memory);
            if needed > limit {
                return self.fail(&format!("it needs more than the memory limit, {limit}"));
            }
        }
        self.wins.try_reserve(1).ok().or_else(|| self.fail("the system has no more memory"))
    }

    fn fail<T>(&mut self, cause: &str) -> Option<T> {
        let message = format!("this row is too long to search exhaustively: {cause}");
        self.failure = Some(Error::new(ErrorKind::TooLarge, message));
        None
    }
}
