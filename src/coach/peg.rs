//! The coach of peg solitaire.

use std::sync::Arc;

use super::game::{Effort, Rules, names};
use super::tables::Tables;
use super::{
    BoardHole, BoardPlan, CoachFault, Continuation, LayerSize, LegalMove, Listener, Mark, Pattern,
    Prospect, Reason, State,
};
use crate::peg::{Hole, Jump, Position, Puzzle};
use crate::{Method, Result};

/// A position in a game of some puzzle.
pub struct Pegs {
    tables: Arc<Tables>,
    position: Position,
}

impl Pegs {
    pub fn start(tables: Arc<Tables>) -> Self {
        Self { position: tables.puzzle().start(), tables }
    }

    fn puzzle(&self) -> &Puzzle {
        self.tables.puzzle()
    }

    /// The legal jumps, in the order of their names.
    fn jumps(&self) -> Vec<Jump> {
        let mut jumps: Vec<_> =
            self.puzzle().board().successors(self.position).map(|(jump, _)| jump).collect();
        jumps.sort_by_key(|jump| (jump.from().column(), jump.from().row()));
        jumps
    }

    fn is_won(&self) -> bool {
        self.puzzle().goal().is_met_by(self.position)
    }
}

impl Rules for Pegs {
    fn strategies(&self) -> Vec<&'static str> {
        vec!["random", "shortest"]
    }

    fn state(&self) -> State {
        let legal = |jump: Jump| LegalMove {
            name: jump.to_string(),
            from: jump.from().to_string(),
            over: Some(jump.over().to_string()),
            to: jump.to().to_string(),
        };
        State {
            pieces: names(self.puzzle().board().pegs(self.position)),
            won: self.is_won(),
            legal: self.jumps().into_iter().map(legal).collect(),
        }
    }

    fn after(&self, text: &str) -> Result<(String, Arc<dyn Rules>)> {
        let jump = self.puzzle().board().jump(text)?;
        let Some(position) = self.position.after(jump) else {
            let empty = [jump.from(), jump.over()].into_iter().find(|&h| !self.position.has_peg(h));
            return Err(CoachFault::IllegalJump { jump, hole: empty.unwrap_or(jump.to()) }.into());
        };
        Ok((jump.to_string(), Arc::new(Self { tables: self.tables.clone(), position })))
    }

    fn prospect(&self, listener: Arc<dyn Listener>) -> Result<Prospect> {
        let obstacle = self.tables.obstacle(self.position).map(|obstacle| obstacle.to_string());
        let solvable = match self.is_won() || obstacle.is_some() {
            true => self.is_won(),
            false => self.tables.ask(&listener, |solver| solver.solvable(self.position))?,
        };
        Ok(Prospect { solvable, obstacle })
    }

    fn reason(&self, listener: Arc<dyn Listener>) -> Result<Option<Reason>> {
        if let Some(obstacle) = self.tables.obstacle(self.position) {
            return Ok(Some(Reason::of_obstacle(obstacle, self.puzzle(), self.position)));
        }
        Ok((!self.prospect(listener)?.solvable).then(Reason::search))
    }

    fn marks(&self, _: Effort, listener: Arc<dyn Listener>) -> Result<Vec<Mark>> {
        let counted = match self.is_won() || self.tables.obstacle(self.position).is_some() {
            true => Vec::new(),
            false => self.tables.ask(&listener, |solver| solver.hints(self.position))?,
        };
        let mark = |jump: Jump| {
            let found = counted.iter().find(|hint| hint.jump == jump);
            let ways = found.map(|hint| hint.solutions).unwrap_or_default();
            Mark { name: jump.to_string(), solvable: Some(!ways.is_zero()), solutions: Some(ways) }
        };
        Ok(self.jumps().into_iter().map(mark).collect())
    }

    fn solution(
        &self,
        strategy: Option<&str>,
        seed: u64,
        listener: Arc<dyn Listener>,
    ) -> Result<Continuation> {
        if self.is_won() || self.jumps().is_empty() {
            return Ok(Continuation {
                moves: Vec::new(),
                solvable: Some(self.is_won()),
                optimal: true,
            });
        }
        self.tables.ask(&listener, |solver| {
            let line = match strategy {
                Some("shortest") => (solver.shortest(self.position)?)
                    .map(|moves| moves.iter().flat_map(|run| run.jumps()).copied().collect()),
                Some(_) => (solver.sampler(self.position, Method::Uniform, seed)?)
                    .map(|sampler| sampler.path(0))
                    .transpose()?,
                None => None,
            };
            let (jumps, solvable) = match line {
                Some(jumps) => (jumps, true),
                None => solver.solve(self.position).map(|end| (end.jumps, end.solvable))?,
            };
            Ok(Continuation { moves: names(jumps), solvable: Some(solvable), optimal: true })
        })
    }

    fn layers(&self, effort: Effort, listener: Arc<dyn Listener>) -> Result<Vec<LayerSize>> {
        if effort == Effort::AtHand && !self.tables.is_at_hand()? {
            return Ok(Vec::new());
        }
        let layers = self.tables.whole(&listener)?.summary()?.layers.into_iter().enumerate();
        Ok(layers
            .map(|(depth, layer)| LayerSize {
                depth,
                positions: layer.positions,
                winning: layer.winning,
            })
            .collect())
    }
}

impl BoardPlan {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let board = puzzle.board();
        let hole = |h: &Hole| BoardHole { name: h.to_string(), column: h.column(), row: h.row() };
        let pattern = |(name, pegs): (_, Position)| Pattern { name, start: pegs.to_string() };
        Self {
            lattice: board.lattice().to_string(),
            holes: board.holes().iter().map(hole).collect(),
            goal: puzzle.goal().position().map(|goal| names(board.pegs(goal))),
            boards: Puzzle::names().collect(),
            patterns: board.patterns().into_iter().map(pattern).collect(),
        }
    }
}
