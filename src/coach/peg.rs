//! The coach of peg solitaire.

use std::sync::Arc;

use super::answer::{Continuation, LegalMove, Mark, Prospect, State};
use super::reason::Reason;
use super::rules::Rules;
use super::watch::Listener;
use crate::base::words::names;
use crate::base::{Count, Error, Result, Verdict, decided};
use crate::peg::{Jump, Move, Position, Puzzle};
use crate::solver::{Effort, Hint, Method, ROUNDS, Solver};

/// A position in a game of some puzzle. Clones share what they learn.
#[derive(Clone)]
pub(super) struct Pegs {
    pub solver: Solver,
    pub position: Position,
}

impl Pegs {
    fn puzzle(&self) -> &Puzzle {
        self.solver.puzzle()
    }

    fn solver(&self, listener: &Arc<dyn Listener>) -> Solver {
        self.solver.clone().with_reporter(listener.clone())
    }

    /// A uniformly random solution, where there is one and they are not too many.
    fn drawn(&self, seed: u64, listener: &Arc<dyn Listener>) -> Result<Option<Vec<Jump>>> {
        let solver = self.solver(listener);
        let sampler =
            solver.inquiry().sampler(self.position, Method::Uniform, seed, Effort::FEASIBLE);
        decided(sampler)?.flatten().map(|sampler| sampler.path(0)).transpose()
    }

    /// The legal jumps, in the order of their names.
    fn jumps(&self) -> Vec<Jump> {
        let mut jumps: Vec<_> =
            self.puzzle().board().successors(self.position).map(|(jump, _)| jump).collect();
        jumps.sort_by_key(by_name);
        jumps
    }
}

fn by_name(jump: &Jump) -> (usize, usize) {
    (jump.from().column(), jump.from().row())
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
            stock: None,
            pieces: names(self.puzzle().board().pegs(self.position)),
            won: self.puzzle().goal().is_met_by(self.position),
            legal: self.jumps().into_iter().map(legal).collect(),
        }
    }

    fn written(&self) -> String {
        self.position.to_string()
    }

    fn after(&self, text: &str) -> Result<(String, Arc<dyn Rules>)> {
        let jump = self.puzzle().board().jump(text)?;
        let Some(position) = self.position.after(jump) else {
            let empty = [jump.from(), jump.over()].into_iter().find(|&h| !self.position.has_peg(h));
            let (hole, is) = empty.map_or((jump.to(), "taken"), |hole| (hole, "empty"));
            return Err(Error::input(format_args!("{jump} is not legal: {hole} is {is}")));
        };
        Ok((jump.to_string(), Arc::new(Self { position, ..self.clone() })))
    }

    fn prospect(&self, listener: Arc<dyn Listener>) -> Result<Prospect> {
        let obstacle = self.solver.obstacle(self.position).map(|obstacle| obstacle.to_string());
        Ok(Prospect { solvable: self.solver(&listener).solvable(self.position)?, obstacle })
    }

    fn verdict(&self, round: usize, listener: Arc<dyn Listener>) -> Result<Verdict> {
        self.solver(&listener).inquiry().own_verdict(self.position, ROUNDS[round])
    }

    fn reason(&self, listener: Arc<dyn Listener>) -> Result<Option<Reason>> {
        let proof = self.solver(&listener).proof(self.position)?;
        Ok(proof.map(|proof| Reason::of_proof(&proof, self.puzzle(), self.position)))
    }

    fn marks(&self, counts: Option<Effort>, listener: Arc<dyn Listener>) -> Result<Vec<Mark>> {
        let mark = |Hint { jump, solutions, solvable }| {
            let solutions = solutions.or((solvable == Some(false)).then(Count::default));
            Mark { name: jump.to_string(), solvable, solutions }
        };
        let solver = self.solver(&listener);
        // A review only lists the other winning moves, so it spends little on each unless it is given the time.
        let is_brief = counts.is_none() && solver.time_limit().is_none();
        let effort = if is_brief { Effort::AT_HAND } else { Effort::FULL };
        let tell = |hint| listener.mark(&mark(hint));
        let mut hints = solver.inquiry().marks(self.position, effort, &tell)?;
        // Counting is harder than deciding, so it comes after, and only if that has succeeded.
        let has = |verdict| hints.iter().any(|hint| hint.solvable == verdict);
        if let Some(effort) = counts.filter(|_| !has(None) && has(Some(true))) {
            let counted = decided(solver.inquiry().hints(self.position, effort))?;
            hints = counted.flatten().unwrap_or(hints);
        }
        hints.sort_by_key(|hint| by_name(&hint.jump));
        Ok(hints.into_iter().map(mark).collect())
    }

    fn solution(
        &self,
        strategy: Option<&str>,
        seed: u64,
        listener: Arc<dyn Listener>,
    ) -> Result<Continuation> {
        if self.puzzle().goal().is_met_by(self.position) {
            let moves = Vec::new();
            return Ok(Continuation { moves, solvable: Some(true), optimal: true, uniform: None });
        }
        if !self.prospect(listener.clone())?.solvable {
            let finish = self.solver(&listener).solve(self.position)?;
            let (moves, optimal) = (names(finish.jumps), finish.optimal);
            return Ok(Continuation { moves, solvable: Some(false), optimal, uniform: None });
        }
        let chosen = match strategy {
            Some("shortest") => {
                (self.solver(&listener).shortest(self.position)?).map(|moves| Move::joined(&moves))
            }
            Some(_) => self.drawn(seed, &listener)?,
            None => None,
        };
        let uniform = (strategy == Some("random")).then_some(chosen.is_some());
        let jumps = match chosen {
            Some(jumps) => jumps,
            None => self.solver(&listener).solve(self.position)?.jumps,
        };
        Ok(Continuation { moves: names(jumps), solvable: Some(true), optimal: true, uniform })
    }
}
