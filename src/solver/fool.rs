//! The fool's game: getting stuck with as many pegs as can be.
//!
//! The first layer that has a position with no jump gives the answer. A layer past the width keeps the positions
//! that have the fewest jumps, and what is found after that is not proved best.

use rayon::prelude::*;
use serde::Serialize;

use super::endings::Steps;
use super::inquiry::Inquiry;
use super::method::NARROW;
use crate::base::{Error, Limits, Result, decided};
use crate::engine::layered::{self, Search, State};
use crate::peg::{Direction, Jump, Position};

/// The first width, which is searched whatever the limits, and the last where no time limit asks for more.
const FIRST_WIDTH: usize = 16;
const USUAL_WIDTH: usize = 1 << 16;

/// A game that goes on until no jump is left, and is over as soon as was found possible. Each field has the same
/// name in JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DeadEnd {
    /// Where it begins.
    pub position: Position,
    /// The pegs at its end.
    pub pegs_left: u32,
    /// The line.
    pub jumps: Vec<Jump>,
    /// Where it ends.
    pub end: Position,
    /// Whether it is proved that no game ends with more pegs.
    pub optimal: bool,
}

impl Inquiry<'_> {
    pub fn fool(&self, position: Position) -> Result<DeadEnd> {
        let board = self.board();
        let (position, steps) =
            (board.position(position.0)?, Steps::new(board, Direction::Forward));
        let pass = |width, most_jumps, limits| {
            let mut search =
                Stalling { steps: &steps, width, limits, is_whole: true, is_cut: false, end: None };
            let first = search.keep(vec![(position, ())])?;
            let layers = layered::layers(&mut search, first, most_jumps, &limits)?;
            let Some(end) = search.end else { return Ok((None, search.is_whole)) };
            let depth = (position.pegs() - end.pegs()) as usize;
            let jumps = board.line_to(end, depth, |depth, at| Ok(layers[depth].contains(&at)))?;
            let found = DeadEnd { position, pegs_left: end.pegs(), jumps, end, optimal: false };
            Ok((Some(found), search.is_whole))
        };
        let (found, optimal) = pass(FIRST_WIDTH, position.pegs(), Limits::default())?;
        let mut best =
            DeadEnd { optimal, ..found.ok_or_else(|| Error::internal("a game has no end"))? };
        let mut width = FIRST_WIDTH;
        while !best.optimal && (width < USUAL_WIDTH || self.time.is_some()) {
            width = width.saturating_mul(8);
            // Its positions are twice as wide as a beam's may be, and each has a rank too.
            if width > NARROW
                && 3 * width
                    > self.targets.searcher()?.widest(position.pegs(), self.limits().memory())
            {
                break;
            }
            let shorter = pass(width, best.jumps.len() as u32 - 1, self.search_limits());
            let Some((found, optimal)) = decided(shorter)? else { break };
            best = DeadEnd { optimal, ..found.unwrap_or(best) };
        }
        Ok(best)
    }
}

struct Stalling<'a> {
    steps: &'a Steps,
    width: usize,
    limits: Limits<'a>,
    /// Whether every layer that has been expanded was whole, and whether the newest was cut.
    is_whole: bool,
    is_cut: bool,
    /// The first position with no jump.
    end: Option<Position>,
}

impl Search for Stalling<'_> {
    type State = Position;
    type Value = ();
    type Past = Position;

    fn successors(&self, parents: &[(Position, ())], _: usize) -> Result<Vec<(Position, ())>> {
        self.limits.searching()?;
        Ok(parents
            .iter()
            .flat_map(|parent| self.steps.at(parent.0))
            .map(|step| (step.1, ()))
            .collect())
    }

    fn keep(&mut self, layer: Vec<(Position, ())>) -> Result<Vec<(Position, ())>> {
        self.is_whole &= !self.is_cut;
        // A hash breaks ties, so that they favour no part of the board.
        let rank = |&(at, ()): &(Position, ())| {
            (self.steps.at(at).count() as u64) << 48 | at.spread() >> 16
        };
        let ranks: Vec<_> = layer.par_iter().map(rank).collect();
        self.end =
            self.end.or(layer.iter().zip(&ranks).find(|it| it.1 >> 48 == 0).map(|it| it.0.0));
        self.is_cut = layer.len() > self.width;
        let worst = match self.is_cut {
            true => *ranks.clone().select_nth_unstable(self.width - 1).1,
            false => u64::MAX,
        };
        Ok(layer
            .into_iter()
            .zip(ranks)
            .filter(|it| self.end.is_none() && it.1 <= worst)
            .map(|it| it.0)
            .collect())
    }

    fn past((position, ()): (Position, ())) -> Position {
        position
    }
}

#[cfg(test)]
mod tests {
    use crate::peg::testing;
    use crate::plain::peg::Plain;
    use crate::solver::Solver;

    #[test]
    fn no_game_of_a_plain_search_is_stuck_with_more_pegs() {
        for (puzzle, asked) in (0..40).map(|seed| testing::small_puzzle(seed, 4)) {
            let (board, solver) = (puzzle.board(), Solver::from(puzzle.clone()));
            for &position in asked.iter().step_by(4) {
                let (found, mut plain) = (solver.fool(position).unwrap(), Plain::new(&puzzle));
                plain.outcome(position);
                let is_stuck = |at: &_| board.successors(*at).next().is_none();
                let most = plain
                    .seen()
                    .into_iter()
                    .map(|it| it.0)
                    .filter(is_stuck)
                    .map(|at| at.pegs())
                    .max();
                assert_eq!(
                    (Some(found.end.pegs()), found.optimal),
                    (most, true),
                    "{puzzle:?}, {position}"
                );
                assert_eq!(position.after_line(&found.jumps).filter(is_stuck), Some(found.end));
            }
        }
    }
}
