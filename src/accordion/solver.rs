//! Playing or deciding one row.

use std::time::Duration;

use super::exact::beam;
use super::exact::depth::{self, Outcome};
use super::exact::endgame::Endgame;
use super::exact::limits::{Budget, Limit, memory_or_default};
use super::exact::packed::Short;
use super::exact::spans::Spans;
use super::fault::AccordionFault;
use super::playout::attempts;
use super::rules::card::Rank;
use super::rules::row::{Move, Row};
use super::rules::rule_set::{Effect, RuleSet};
use super::rules::step::Step;
use super::rules::verdict::Verdict;
use super::strategy::{Player, Priority, Strategy, Sweeper};
use crate::base::kernel::Kernel;
use crate::base::random::Random;
use crate::base::{Reporter, Result, Size};

/// What came of solving a row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Won, lost or unknown.
    pub verdict: Verdict,
    /// The winning line; or, if a classic strategy failed, the moves that it played; else none.
    /// They have been replayed by the plain rules.
    pub moves: Vec<Move>,
    /// The limit that left the verdict unknown, if one did.
    pub limit: Option<Limit>,
    /// The rank of the sweepers, if the strategy has them.
    pub sweeper: Option<Rank>,
}

/// Plays rows by a [`Strategy`], within limits. Neither the number of threads nor the instruction
/// set changes a result.
///
/// ```
/// use lastpeg::Silent;
/// use lastpeg::accordion::{Row, Solver, Verdict};
///
/// let solution = Solver::new().solve(&Row::pysol("11982")?, &Silent)?;
/// assert_eq!((solution.verdict, solution.moves.len()), (Verdict::Won, 51));
/// # Ok::<(), lastpeg::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    strategy: Strategy,
    /// In place of the strategy.
    forced: Option<Priority>,
    sweeper: Sweeper,
    endgame: usize,
    play_seed: u64,
    time_limit: Option<Duration>,
    pub(super) memory: Option<Size>,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            strategy: Strategy::default(),
            forced: None,
            sweeper: Sweeper::default(),
            endgame: Self::DEFAULT_ENDGAME,
            play_seed: 0,
            time_limit: None,
            memory: None,
        }
    }
}

/// Random play draws from streams of its own, so it may share a seed with the deals.
const PLAY_STREAMS: u64 = 1 << 63;

/// The longest lost end game whose best finish is found, and shown, at no cost to speak of.
const SHOWN_ENDGAME: usize = 20;

/// How far play went before any long search.
pub(super) struct Opening {
    line: Vec<Step>,
    /// The row after the line.
    row: Row,
    /// The outcome from that row, if it came quickly.
    outcome: Option<Outcome>,
}

impl Solver {
    /// The piles at which a classic strategy starts to search, unless it is told otherwise.
    pub const DEFAULT_ENDGAME: usize = 15;

    /// The [best](Strategy::Best) strategy, with no time limit and at most 3 GiB of memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// The memory limit where none is given: 3 GiB, or less on a machine that is short of memory.
    pub fn default_memory() -> Size {
        memory_or_default(None)
    }

    /// Plays by this strategy.
    #[must_use]
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self { strategy, forced: None, ..self }
    }

    /// Plays as with real cards, in place of a strategy: the cards are dealt one by one, and each move is
    /// made as soon as it appears, the leftmost first. No end game is searched.
    #[must_use]
    pub fn as_dealt(self, priority: Priority) -> Self {
        Self { strategy: Strategy::HighestFirst, forced: Some(priority), ..self }
    }

    /// Picks the sweepers this way, in the strategies that have them.
    #[must_use]
    pub fn sweeper(self, sweeper: Sweeper) -> Self {
        Self { sweeper, ..self }
    }

    /// Has a classic strategy search exhaustively once this many piles remain; 0 for never.
    #[must_use]
    pub fn endgame(self, piles: usize) -> Self {
        Self { endgame: piles, ..self }
    }

    /// Seeds the choices of [`Strategy::Random`]. The default is 0.
    #[must_use]
    pub fn play_seed(self, play_seed: u64) -> Self {
        Self { play_seed, ..self }
    }

    /// Gives up on a row after this long. The first millisecond or so of work is always done.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Gives up on a row that needs more memory than this.
    #[must_use]
    pub fn memory(self, limit: Size) -> Self {
        Self { memory: Some(limit), ..self }
    }

    /// Plays one row. Fails only if the strategy [can't play](Strategy::can_play) its game, the reporter asks
    /// it to stop, or `LASTPEG_KERNEL` is wrong.
    pub fn solve(&self, row: &Row, reporter: &dyn Reporter) -> Result<Solution> {
        self.check(row.rules())?;
        let budget = self.budget(reporter);
        let opening = self.open(&[*row], 0, Kernel::selected()?).remove(0);
        let mut solution = self.finish(row, &opening, &budget)?;
        solution.sweeper = self.strategy.has_sweepers().then(|| self.sweeper.rank(row));
        // A failed strategy still shows how far it can get from where its end game began.
        let searched =
            (1..=self.searched_piles().min(SHOWN_ENDGAME)).contains(&opening.row.piles());
        if searched && solution.verdict == Verdict::Unknown && solution.limit.is_none() {
            match Endgame::search(&opening.row, self.memory, reporter) {
                Ok(endgame) => solution.moves.extend(endgame.moves),
                Err(error)
                    if error.kind()
                        == crate::base::ErrorKind::Undecided(crate::base::Limit::Memory) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(solution)
    }

    pub(super) fn check(&self, rules: RuleSet) -> Result<()> {
        if self.strategy.can_play(rules) {
            Ok(())
        } else {
            Err(AccordionFault::NoSweepers { rules }.into())
        }
    }

    fn searched_piles(&self) -> usize {
        if self.forced.is_some() { 0 } else { self.endgame }
    }

    pub(super) fn budget<'a>(&self, reporter: &'a dyn Reporter) -> Budget<'a> {
        Budget::new(self.time_limit, self.memory, reporter)
    }

    /// Does the quick work on the deals numbered from `first`, which are of one game and as long as each other.
    pub(super) fn open(&self, rows: &[Row], first: u64, kernel: Kernel) -> Vec<Opening> {
        let opening = |(row, index): (&Row, u64)| {
            let (line, row) = match self.player(row, index) {
                Some(player) => player.play(*row, self.searched_piles()),
                None => (Vec::new(), *row),
            };
            let stuck = self.strategy != Strategy::Best && row.piles() > self.searched_piles();
            let outcome = if row.is_won() {
                Some(Outcome::Won(Vec::new()))
            } else if stuck {
                Some(Outcome::Lost)
            } else if row.rules() != RuleSet::Accordion {
                (row.rules().effect() == Effect::BetweenLeave)
                    .then(|| Spans::new(row.cards()).outcome())
            } else if row.set().groups() > 1 {
                Some(Outcome::Lost)
            } else if row.piles() <= Short::PILES {
                Some(depth::win(row.cards(), kernel).map_or(Outcome::Lost, Outcome::Won))
            } else {
                None
            };
            Opening { line, row, outcome }
        };
        let mut openings: Vec<_> = rows.iter().zip(first..).map(opening).collect();
        let has_playouts =
            |o: &&mut Opening| o.outcome.is_none() && o.row.rules() == RuleSet::Accordion;
        let undecided: Vec<_> = openings.iter_mut().filter(has_playouts).collect();
        let long_rows: Vec<_> = undecided.iter().map(|opening| opening.row).collect();
        for (opening, line) in undecided.into_iter().zip(attempts::win(&long_rows, kernel)) {
            opening.outcome = line.map(Outcome::Won);
        }
        openings
    }

    fn player(&self, row: &Row, index: u64) -> Option<Player> {
        let random = || Box::new(Random::new(self.play_seed, PLAY_STREAMS ^ index));
        match self.strategy {
            _ if self.forced.is_some() => self.forced.map(Player::AsDealt),
            Strategy::Random => Some(Player::Random(random())),
            Strategy::HighestFirst => Some(Player::HighestFirst),
            Strategy::Sweepers => Some(Player::Sweepers(self.sweeper.rank(row))),
            Strategy::SweepersHeuristics => {
                Some(Player::SweepersHeuristics(self.sweeper.rank(row)))
            }
            Strategy::Best => None,
        }
    }

    /// Decides what the opening left undecided, and replays the whole line from the deal. The
    /// sweepers are left unnamed, since a simulation has no use for them.
    pub(super) fn finish(
        &self,
        deal: &Row,
        opening: &Opening,
        budget: &Budget,
    ) -> Result<Solution> {
        let searched;
        let outcome = match &opening.outcome {
            Some(outcome) => outcome,
            None => {
                searched = beam::decide(&opening.row, budget)?;
                &searched
            }
        };
        let (verdict, limit) = match *outcome {
            Outcome::Won(ref rest) => {
                let moves = deal.replay(&[&opening.line[..], rest].concat(), Row::is_won)?;
                return Ok(Solution { verdict: Verdict::Won, moves, limit: None, sweeper: None });
            }
            Outcome::Lost if self.strategy == Strategy::Best => (Verdict::Lost, None),
            Outcome::Lost => (Verdict::Unknown, None),
            Outcome::Stopped(limit) => (Verdict::Unknown, Some(limit)),
        };
        Ok(Solution {
            verdict,
            moves: deal.replay(&opening.line, |end| end.piles() == opening.row.piles())?,
            limit,
            sweeper: None,
        })
    }
}
