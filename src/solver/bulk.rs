//! Questions about many positions at once, on all threads.

use super::Solver;
use crate::base::{Count, Result};
use crate::peg::Position;
use crate::solver::catalog::IF_QUICK;
use crate::store::FileKind;
use rayon::prelude::*;

/// So many positions are a thread's piece of work.
const PIECE: usize = 4096;

impl Solver {
    /// Whether each of `positions` is [solvable](Self::solvable). Where they are many and the table of every
    /// verdict is quick to build, it is built first, and then each takes some tens of nanoseconds.
    pub fn solvable_each(&self, positions: &[Position]) -> Result<Vec<bool>> {
        let (board, backward) = (self.puzzle().board(), &self.aims.own.catalog.backward);
        positions.iter().try_for_each(|position| board.wide_position(position.0).map(drop))?;
        let clock = self.inquiry().clock;
        let patience = clock.time().map_or(IF_QUICK, |limit| IF_QUICK.min(limit / 4));
        clock.unless_late(backward.expecting(positions.len() as u64, patience, &clock))?;

        let mut verdicts = vec![false; positions.len()];
        let piece = PIECE.min(positions.len() / (16 * rayon::current_num_threads()) + 1);
        positions.par_chunks(piece).zip(verdicts.par_chunks_mut(piece)).try_for_each(
            |(positions, verdicts)| {
                let mut asked = positions.iter().zip(verdicts).peekable();
                while asked.peek().is_some() {
                    crate::base::Limits::new(&*self.reporter).check()?;
                    // The questions' rent may buy the table at any time.
                    let view = backward.open().map(|table| table.view());
                    for (&position, verdict) in asked.by_ref() {
                        *verdict = match &view {
                            Some(view) => view.contains(FileKind::Layer, position)?,
                            None => self.solvable(position)?,
                        };
                        if view.as_ref().is_none_or(|view| view.is_full()) {
                            break;
                        }
                    }
                }
                Ok::<_, crate::base::Error>(())
            },
        )?;
        Ok(verdicts)
    }

    /// The [count](Self::count) of each of `positions`.
    pub fn count_each(&self, positions: &[Position]) -> Result<Vec<Count>> {
        let count = |&position| {
            crate::base::Limits::new(&*self.reporter).check().and_then(|()| self.count(position))
        };
        positions.par_iter().map(count).collect()
    }
}
