//! Certificates: answers with a proof that a program of its own can check.

use super::beam::{Claim, Fewest, Grounds, Lemma, Prover};
use super::inquiry::Inquiry;
use super::method::Effort;
use crate::base::{Error, Result, Room};
use crate::peg::{Classes, Jump, Move, Position, Puzzle};
use crate::store::lookup::Decision;

/// A search with wider layers than the last has more positions than a certificate has room for.
const WIDTHS: [usize; 9] = [32, 128, 1 << 10, 1 << 13, 1 << 15, 1 << 17, 1 << 19, 1 << 21, 1 << 22];

/// A verdict or a number of moves, with its proof. Serialise it with `serde_json` to get the file that
/// `tools/check/check.py` reads.
///
/// ```
/// let puzzle: lastpeg::peg::Puzzle = "xx.x.xx".parse()?;
/// let certificate = lastpeg::Solver::from(puzzle.clone()).certificate(puzzle.start())?;
/// assert_eq!(serde_json::to_value(&certificate)?["solvable"], false);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Certificate {
    pub(crate) puzzle: Puzzle,
    pub(crate) position: Position,
    /// `None` if it is lost.
    pub(crate) line: Option<Vec<Jump>>,
    pub(crate) fewest_moves: Option<usize>,
    /// Sets of holes in which no jump changes the parity of the pegs.
    pub(crate) parities: Vec<Position>,
    pub(crate) lemmas: Vec<Lemma>,
}

impl Inquiry<'_> {
    pub fn certificate(&self, position: Position) -> Result<Certificate> {
        let target = &self.targets.own;
        if let Decision::Won(line) = self.decide(target, position, true, Effort::FULL)? {
            return Ok(self.of_line(position, line.unwrap_or_default()));
        }
        let (searcher, goals) = (self.targets.searcher()?, target.obstacles.goals_of(position));
        let (rules, limits, free) = (&searcher.rules, self.search_limits(), self.goal().free());
        let claims = if goals.is_empty() {
            Vec::new()
        } else if target.obstacles.of(position).is_some() || position.pegs() == goals[0].pegs() {
            let to = goals.iter().map(|&goal| rules.word(goal)).collect();
            let (from, free) = (vec![rules.word(position)], rules.word(free));
            vec![Claim { from, to, free, ground: Grounds::Search(None) }]
        } else {
            let mut prover =
                Prover::new(searcher, position, &goals, limits).with_free(free).keeping_claims();
            let found =
                prover.pagoda()?.map_or_else(|| prover.search_each(&WIDTHS), |it| Ok(Some(it)))?;
            match found.ok_or_else(Room::too_large)? {
                Decision::Lost => prover.into_claims(),
                Decision::Won(_) => return Err(Error::internal("two searches disagree")),
            }
        };
        let claims = claims.into_iter().map(|claim| (claim, None));
        Ok(Certificate {
            line: None,
            ..self.with_lemmas(self.of_line(position, Vec::new()), claims)?
        })
    }

    /// That `moves` lead from `position` to the goal, and that no fewer do.
    pub fn certificate_of_shortest(
        &self,
        position: Position,
        moves: &[Move],
    ) -> Result<Certificate> {
        let (target, board) = (&self.targets.own, self.board());
        let line = Move::joined(moves);
        let end = board.position(position.0)?.after_line(&line);
        if !end.is_some_and(|end| self.goal().is_met_by(end)) {
            return Err(Error::input("those moves are no solution"));
        }
        let claims = target.obstacles.goals_of(position).into_iter().filter(|_| !moves.is_empty());
        let claims = claims.map(|goal| self.claim_of_fewest(position, goal, moves.len()));
        let claims = claims.collect::<Result<Vec<_>>>()?.into_iter().map(|it| (it.0, Some(it.1)));
        let fewest_moves = Some(moves.len());
        self.with_lemmas(Certificate { fewest_moves, ..self.of_line(position, line) }, claims)
    }

    pub(super) fn of_line(&self, position: Position, line: Vec<Jump>) -> Certificate {
        let puzzle = self.puzzle().clone();
        let line = Some(self.respelt(&line));
        let (fewest_moves, parities, lemmas) = Default::default();
        Certificate { puzzle, position, line, fewest_moves, parities, lemmas }
    }

    /// Adds what rules out the goals: their class, or else `claims`.
    fn with_lemmas<'a>(
        &self,
        bare: Certificate,
        claims: impl Iterator<Item = (Claim<'a>, Option<Fewest>)>,
    ) -> Result<Certificate> {
        let (rules, limits) = (&self.targets.searcher()?.rules, self.search_limits());
        let (board, mut room) = (bare.puzzle.board(), Room::new());
        let names = board.holes().iter().map(|hole| hole.to_string().len() + 3).max().unwrap_or(0);
        room.take(names * (4 * board.jumps().len() + board.holes().len().pow(2)) + 10_000)?;
        let lemmas = claims.map(|(claim, fewest)| claim.lemma(rules, fewest, &mut room, &limits));
        let goals = bare.puzzle.goal().positions(board);
        let mut parities: Vec<_> =
            Classes::new(board).ignoring(bare.puzzle.goal().free()).parities().collect();
        let differs =
            |set: u128, goal: &Position| ((goal.0 ^ bare.position.0) & set).count_ones() % 2 == 1;
        parities.retain(|set| goals.iter().any(|goal| differs(set.0, goal)));
        Ok(Certificate { parities, lemmas: lemmas.collect::<Result<_>>()?, ..bare })
    }
}
