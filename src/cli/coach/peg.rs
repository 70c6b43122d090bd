//! The coach of peg solitaire.

use std::sync::Arc;

use anyhow::bail;

use super::{Asker, Game, Hint, Solution, Tables};
use crate::Method;
use crate::cli::shared::exit::BadInput;
use crate::peg::{Jump, Position, Puzzle};

/// A position in a game of some puzzle.
#[derive(Clone)]
pub struct Pegs {
    pub tables: Arc<Tables>,
    pub position: Position,
}

impl Pegs {
    pub fn start(tables: Arc<Tables>) -> Self {
        Self { position: tables.puzzle().start(), tables }
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.tables.puzzle()
    }
}

impl Game for Pegs {
    type Move = Jump;

    fn strategies() -> Vec<&'static str> {
        vec!["random", "shortest"]
    }

    fn moves(&self) -> Vec<Jump> {
        let mut jumps: Vec<_> =
            self.puzzle().board().successors(self.position).map(|(jump, _)| jump).collect();
        jumps.sort_by_key(|jump| (jump.from().column(), jump.from().row()));
        jumps
    }

    fn play(&self, jump: Jump) -> anyhow::Result<Self> {
        let Some(position) = self.position.after(jump) else {
            let empty = [jump.from(), jump.over()].into_iter().find(|&h| !self.position.has_peg(h));
            let fault =
                empty.map_or(format!("{} is taken", jump.to()), |h| format!("{h} is empty"));
            bail!(BadInput(format!("{jump} is not legal: {fault}")));
        };
        Ok(Self { position, ..self.clone() })
    }

    fn is_won(&self) -> bool {
        self.puzzle().goal().is_met_by(self.position)
    }

    fn solvable(&self, asker: &Asker) -> anyhow::Result<bool> {
        if self.is_won() || self.obstacle().is_some() {
            return Ok(self.is_won());
        }
        self.tables.ask(asker, |solver| solver.solvable(self.position))
    }

    fn obstacle(&self) -> Option<String> {
        self.tables.obstacle(self.position).map(|obstacle| obstacle.to_string())
    }

    fn hints(&self, asker: &Asker) -> anyhow::Result<Vec<Hint<Jump>>> {
        let counted = match self.is_won() || self.obstacle().is_some() {
            true => Vec::new(),
            false => self.tables.ask(asker, |solver| solver.hints(self.position))?,
        };
        let hint = |played| {
            let found = counted.iter().find(|hint| hint.jump == played);
            let solutions = found.map(|hint| hint.solutions).unwrap_or_default();
            Hint { played, solvable: Some(!solutions.is_zero()), solutions: Some(solutions) }
        };
        Ok(self.moves().into_iter().map(hint).collect())
    }

    fn solution(
        &self,
        strategy: Option<&str>,
        seed: u64,
        asker: &Asker,
    ) -> anyhow::Result<Solution<Jump>> {
        if self.is_won() || self.moves().is_empty() {
            return Ok(Solution { moves: Vec::new(), solvable: Some(self.is_won()) });
        }
        self.tables.ask(asker, |solver| {
            let line = match strategy {
                Some("shortest") => (solver.shortest(self.position)?)
                    .map(|moves| moves.iter().flat_map(|run| run.jumps()).copied().collect()),
                Some(_) => (solver.sampler(self.position, Method::Uniform, seed)?)
                    .map(|sampler| sampler.path(0))
                    .transpose()?,
                None => None,
            };
            let (moves, solvable) = match line {
                Some(jumps) => (jumps, true),
                None => solver.solve(self.position).map(|end| (end.jumps, end.solvable))?,
            };
            Ok(Solution { moves, solvable: Some(solvable) })
        })
    }
}
