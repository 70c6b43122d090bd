//! Questions about many positions at once, on all threads.

use rayon::prelude::*;

use super::questions::Solver;
use crate::base::{Count, Limits, Result};
use crate::peg::Position;
use crate::store::FileKind;

/// So many positions are a thread's piece of work.
const PIECE: usize = 4096;

impl Solver {
    /// Whether each of `positions` is [solvable](Self::solvable). Where they are many and the table of every
    /// verdict is quick to build, it is built first, and then each takes some tens of nanoseconds.
    pub fn solvable_each(&self, positions: &[Position]) -> Result<Vec<bool>> {
        let board = self.puzzle().board();
        positions.iter().try_for_each(|position| board.position(position.0).map(drop))?;
        self.targets
            .own
            .catalog
            .backward
            .expect(positions.len() as u64, &self.inquiry().search_limits())?;

        let (solver, mut verdicts) = (self.clone().on_each_thread(), vec![false; positions.len()]);
        let piece = PIECE.min(positions.len() / (16 * rayon::current_num_threads()) + 1);
        let pieces = positions.par_chunks(piece).zip(verdicts.par_chunks_mut(piece));
        pieces.try_for_each(|(positions, verdicts)| solver.fill(positions, verdicts))?;
        Ok(verdicts)
    }

    fn fill(&self, positions: &[Position], verdicts: &mut [bool]) -> Result<()> {
        let mut asked = positions.iter().zip(verdicts).peekable();
        while asked.peek().is_some() {
            Limits::new(&*self.reporter).check()?;
            // The questions may earn the table at any time.
            let view = self.targets.own.catalog.backward.open().map(|table| table.view());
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
        Ok(())
    }

    /// The [count](Self::count) of each of `positions`.
    pub fn count_each(&self, positions: &[Position]) -> Result<Vec<Count>> {
        let (solver, limits) = (self.clone().on_each_thread(), Limits::new(&*self.reporter));
        positions
            .par_iter()
            .map(|&position| limits.check().and_then(|()| solver.count(position)))
            .collect()
    }
}
