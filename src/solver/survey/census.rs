//! The census of a game.

use super::odds::Odds;
use crate::base::kernel::Kernel;
use crate::base::{Count, Error, Limits, Result};
use crate::explore::{Budget, CensusDepth, Explore, Games, pool};
use crate::peg::{Board, Jump, Obstacles, Puzzle};
use crate::solver::beam::{Searcher, WinningSet};
use crate::solver::fewest::{Ground, Meeting, Shortest};
use crate::store::{Cache, FileKind};

/// Every game from a puzzle's start, counted. Each field has the same name in JSON.
///
/// ```
/// use lastpeg::{Census, Silent};
/// use lastpeg::peg::Puzzle;
///
/// let census = Census::take(&Puzzle::named("triangle15")?, &Silent)?;
/// assert_eq!((census.solutions, census.games), (29_760.into(), 568_630.into()));
/// assert_eq!((1.0 / census.random_win).round(), 146.0);
/// assert_eq!(census.quickest_dead_end.len(), 6);
/// # Ok::<(), lastpeg::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Census {
    /// Whose it is.
    #[serde(flatten)]
    pub puzzle: Puzzle,
    /// The jump sequences that go on until no jump is left.
    pub games: Count,
    /// The jump sequences that reach the goal.
    pub solutions: Count,
    /// The chance of reaching the goal when each jump is drawn evenly from the legal ones.
    pub random_win: f64,
    /// The jumps of a shortest of the `games`.
    pub quickest_dead_end: Vec<Jump>,
    /// The most jumps in one move of any solution, if there is a solution.
    pub longest_sweep: Option<u32>,
    /// The fewest moves in a solution, if there is one.
    pub fewest_moves: Option<u32>,
    /// The solutions that have so few.
    pub shortest_solutions: Count,
    /// From depth 0 to the last that has a position.
    pub layers: Vec<CensusDepth>,
}

impl Census {
    /// Counts within the `limits`, with scratch files for what the memory can't hold. Nothing is stored.
    pub fn take<'a>(puzzle: &Puzzle, limits: impl Into<Limits<'a>>) -> Result<Self> {
        let limits = &limits.into();
        let budget = Budget::of(limits.given_memory());
        budget.run(|| Self::within(puzzle, budget, limits))
    }

    fn within(puzzle: &Puzzle, budget: Budget, limits: &Limits) -> Result<Self> {
        puzzle.goal().check_is_whole("a census")?;
        let explore = Explore::new(puzzle.clone()).memory(budget.0);
        let games = Games::of(&explore.clone().count_only(), limits)?;
        let (board, start) = (puzzle.board(), puzzle.start());
        let goals = Obstacles::new(puzzle).goals_of(start);
        let jumps = start.pegs().checked_sub(puzzle.goal().pegs());
        let won = match jumps
            .filter(|&jumps| (jumps as usize) < games.layers.len() && !goals.is_empty())
        {
            None => None,
            Some(jumps) if jumps == 0 || board.holes().len() > Board::MAX_TABLE_HOLES => {
                let searcher = Searcher::new(board, Kernel::selected()?);
                let widest = games.layers.iter().map(|layer| layer.positions).max().unwrap_or(1);
                let set = WinningSet::find(
                    &searcher,
                    start,
                    (&goals, puzzle.goal().free()),
                    widest as usize,
                    *limits,
                )?;
                let set = set.ok_or_else(|| Error::internal("a layer outgrew its own count"))?;
                match set.ways(start) {
                    ways if ways.is_zero() => None,
                    ways => Some((ways, Odds::in_set(&set), Shortest::in_set(&set, limits)?)),
                }
            }
            Some(_) => by_table(explore, budget, limits)?,
        };
        let (odds, shortest) = won.as_ref().map(|(_, odds, shortest)| (odds, shortest)).unzip();
        Ok(Self {
            puzzle: puzzle.clone(),
            games: games.complete,
            solutions: won.as_ref().map(|won| won.0).unwrap_or_default(),
            random_win: odds.map_or(0.0, |odds| odds.random_win),
            quickest_dead_end: games.quickest.unwrap_or_default(),
            longest_sweep: odds.map(|odds| odds.longest_sweep),
            fewest_moves: shortest.map(|shortest| shortest.moves.len() as u32),
            shortest_solutions: shortest.map(|shortest| shortest.count).unwrap_or_default(),
            layers: games.layers,
        })
    }
}

/// How many solutions there are, their odds, and the shortest; `None` if there are none.
fn by_table(
    explore: Explore,
    budget: Budget,
    limits: &Limits,
) -> Result<Option<(Count, Odds, Shortest)>> {
    let table = explore.winning_only(true).in_memory().build(limits)?;
    let Some(solutions) = table.info.solutions().filter(|count| !count.is_zero()) else {
        return Ok(None);
    };
    // The table's files are in memory too, and a frame of them is unpacked now and then.
    let files: u64 = table.info.files().map(|(.., file)| file.bytes).sum();
    let pool = pool(budget.for_layers().saturating_sub(2 * files), Cache::default().root());
    let odds = Odds::in_table(&table, &pool, limits)?;
    let (puzzle, goals) = (table.puzzle().clone(), table.view().goals(FileKind::Winning)?);
    drop(table);
    let (board, kernel) = (puzzle.board(), Kernel::selected()?);
    let searcher = Searcher::new(board, kernel);
    let ground = Ground::new(board, puzzle.start(), &goals, kernel, &pool);
    let shortest = Meeting::new(&ground, &searcher).first(limits)?;
    Ok(Some((solutions, odds, shortest)))
}
