//! Playing or deciding one row.

use super::exact::endgame::Endgame;
use super::exact::limits::finished;
use super::exact::packed::Short;
use super::exact::spans::Spans;
use super::exact::{beam, depth};
use super::playout::attempts;
use super::rules::card::Rank;
use super::rules::row::{Move, Row};
use super::rules::rule_set::{Effect, RuleSet};
use super::rules::step::Step;
use super::sharing::SharedLimits;
use super::strategy::{Player, Priority, Strategy, Sweeper};
use crate::base::kernel::Kernel;
use crate::base::random::Random;
use crate::base::{Error, Limit, Limits, Result, Verdict};

/// What came of solving a row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Won, lost or undecided. A classic strategy that fails has tried one line of many, so its limit is
    /// that of [width](Limit::Width).
    pub verdict: Verdict,
    /// The winning line; or, if a classic strategy failed, the moves that it played; else none.
    /// They have been replayed by the plain rules.
    pub moves: Vec<Move>,
    /// The rank of the sweepers, if the strategy has them.
    pub sweeper: Option<Rank>,
}

/// The verdict on a row that a classic strategy did not win.
const FAILED: Verdict = Verdict::Undecided(Limit::Width);

impl Solution {
    /// The limit of time or memory that left the row undecided, if one did.
    pub fn limit(&self) -> Option<Limit> {
        match self.verdict {
            Verdict::Undecided(limit @ (Limit::Time | Limit::Memory)) => Some(limit),
            _ => None,
        }
    }

    pub(super) fn limit_hit(found: &Result<Self>) -> Option<Limit> {
        found.as_ref().ok()?.limit()
    }
}

/// Plays rows by a [`Strategy`]. Neither the number of threads nor the instruction
/// set changes a result.
///
/// ```
/// use lastpeg::accordion::{Row, Solver};
/// use lastpeg::{Silent, Verdict};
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
    most_visits: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            strategy: Strategy::default(),
            forced: None,
            sweeper: Sweeper::default(),
            endgame: Self::DEFAULT_ENDGAME,
            play_seed: 0,
            most_visits: u64::MAX,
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
    ending: Ending,
}

/// What is known of the row that an opening leaves.
enum Ending {
    Won(Vec<Step>),
    Lost,
    /// It takes a long search.
    Open,
}

impl Ending {
    /// Of a search that finds a line if there is one.
    fn proved(line: Option<Vec<Step>>) -> Self {
        line.map_or(Self::Lost, Self::Won)
    }
}

impl Opening {
    pub fn piles(&self) -> usize {
        self.row.piles()
    }

    /// Whether the row is left to a long search.
    pub fn is_open(&self) -> bool {
        matches!(self.ending, Ending::Open)
    }
}

impl Solver {
    /// The piles at which a classic strategy starts to search, unless it is told otherwise.
    pub const DEFAULT_ENDGAME: usize = 15;

    /// The [best](Strategy::Best) strategy.
    pub fn new() -> Self {
        Self::default()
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

    /// Leaves a row undecided, at the limit of width, once the exact search has visited so many others.
    pub(crate) fn most_visits(self, most_visits: u64) -> Self {
        Self { most_visits, ..self }
    }

    /// Plays one row. Its first millisecond or so of work is done whatever the `limits`, and where those
    /// set no memory it takes at most 3 GiB. Passing them leaves it undecided, which is no error.
    ///
    /// Fails only if the strategy [can't play](Strategy::can_play) its game, the reporter asks it to stop,
    /// or `LASTPEG_KERNEL` is wrong.
    pub fn solve<'a>(&self, row: &Row, limits: impl Into<Limits<'a>>) -> Result<Solution> {
        self.within(row, &limits.into())
    }

    /// The same, for one row of a batch.
    pub fn in_batch(&self, row: &Row, limits: &SharedLimits) -> Result<Solution> {
        limits.search(|limits| self.within(row, limits), Solution::limit_hit)
    }

    fn within(&self, row: &Row, limits: &Limits) -> Result<Solution> {
        self.check(row.rules())?;
        let opening = self.open(&[*row], 0, Kernel::selected()?).remove(0);
        let solution = self.finish(row, &opening, limits);
        finished(limits);
        let mut solution = solution?;
        solution.sweeper = self.strategy.has_sweepers().then(|| self.sweeper.rank(row));
        // A failed strategy still shows how far it can get from where its end game began.
        let searched =
            (1..=self.searched_piles().min(SHOWN_ENDGAME)).contains(&opening.row.piles());
        if searched && self.strategy != Strategy::Best && solution.verdict == FAILED {
            match Endgame::of(&opening.row, limits) {
                Ok(endgame) => solution.moves.extend(endgame.moves),
                Err(error) => solution.verdict = Verdict::of(Err(error))?,
            }
        }
        Ok(solution)
    }

    pub(super) fn check(&self, rules: RuleSet) -> Result<()> {
        if self.strategy.can_play(rules) {
            Ok(())
        } else {
            Err(Error::input(format_args!(
                "no card moves in {}, so it has no sweepers",
                rules.title()
            )))
        }
    }

    /// Whether every game goes on until no move is left.
    pub(super) fn plays_out(&self) -> bool {
        self.strategy != Strategy::Best && self.searched_piles() <= 1
    }

    fn searched_piles(&self) -> usize {
        if self.forced.is_some() { 0 } else { self.endgame }
    }

    /// Does the quick work on the deals numbered from `first`, which are of one game and as long as each other.
    pub(super) fn open(&self, rows: &[Row], first: u64, kernel: Kernel) -> Vec<Opening> {
        let opening = |(row, index): (&Row, u64)| {
            let (line, row) = match self.player(row, index) {
                Some(player) => player.play(*row, self.searched_piles()),
                None => (Vec::new(), *row),
            };
            let stuck = self.strategy != Strategy::Best && row.piles() > self.searched_piles();
            let ending = match row.rules() {
                _ if row.is_won() => Ending::Won(Vec::new()),
                _ if stuck => Ending::Lost,
                RuleSet::Accordion if row.set().groups() > 1 => Ending::Lost,
                RuleSet::Accordion if row.piles() <= Short::PILES => {
                    Ending::proved(depth::win(row.cards(), kernel))
                }
                rules if rules.effect() == Effect::BetweenLeave => {
                    Ending::proved(Spans::new(row.cards()).win())
                }
                _ => Ending::Open,
            };
            Opening { line, row, ending }
        };
        let mut openings: Vec<_> = rows.iter().zip(first..).map(opening).collect();
        let has_playouts = |o: &&mut Opening| o.is_open() && o.row.rules() == RuleSet::Accordion;
        let undecided: Vec<_> = openings.iter_mut().filter(has_playouts).collect();
        let long_rows: Vec<_> = undecided.iter().map(|opening| opening.row).collect();
        for (opening, line) in undecided.into_iter().zip(attempts::win(&long_rows, kernel)) {
            opening.ending = line.map_or(Ending::Open, Ending::Won);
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
        limits: &Limits,
    ) -> Result<Solution> {
        let solution = |verdict, moves| Solution { verdict, moves, sweeper: None };
        let won = |rest: &[Step]| {
            let moves = deal.replay(&[&opening.line[..], rest].concat(), Row::is_won)?;
            Ok(solution(Verdict::Won, moves))
        };
        let lost = if self.strategy == Strategy::Best { Verdict::Lost } else { FAILED };
        let verdict = match &opening.ending {
            Ending::Won(rest) => return won(rest),
            Ending::Lost => lost,
            Ending::Open => match beam::decide(&opening.row, self.most_visits, limits) {
                Ok(Some(rest)) => return won(&rest),
                Ok(None) => lost,
                Err(error) => Verdict::of(Err(error))?,
            },
        };
        Ok(solution(verdict, deal.replay(&opening.line, |end| end.piles() == opening.row.piles())?))
    }
}
