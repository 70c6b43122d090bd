//! Where a game went wrong.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Serialize;

use super::accordion::CardRow;
use super::answer::Mark;
use super::game::Game;
use super::peg::Pegs;
use super::watch::Listener;
use crate::accordion::{Row, read_moves};
use crate::base::{Error, ErrorKind, Limits, Note, Reporter, Result, Size, decided, lock};
use crate::peg::Position;
use crate::solver::Solver;

/// How long the losing move is sought, where no time limit is set.
const USUAL_TIME: Duration = Duration::from_secs(60);

/// What came of the moves of a game. Those are counted from 1 as they were written, so a run of jumps such as
/// `d7-d5-f5` is one. Each field has the same name in JSON.
///
/// ```
/// use std::sync::Arc;
///
/// use lastpeg::{Cache, Silent, Solver};
/// use lastpeg::coach::Review;
/// use lastpeg::peg::Puzzle;
///
/// let puzzle = Puzzle::named("triangle15")?;
/// let solver = Solver::read_only(puzzle.clone(), Cache::default());
/// let text = "1. a3-a1  2. c4-a2  3. a1-a3  4. a1-c3";
/// let review = Review::of_pegs(&solver, puzzle.start(), text, &mut Vec::new(), Arc::new(Silent))?;
/// assert_eq!((review.first_losing, review.first_illegal), (Some(3), Some(4)));
/// # Ok::<(), lastpeg::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// Whether every move could be played.
    pub legal: bool,
    /// Whether those that could be end in a win.
    pub won: bool,
    /// The first that could not. The game is taken to end there.
    pub first_illegal: Option<usize>,
    /// The first after which the game could no longer be won; `None` if it still can be, never could, or
    /// that is undecided.
    pub first_losing: Option<usize>,
    /// Where verdicts stay undecided, the first and the last move that may be the first to lose. There is no last
    /// if the end is undecided too.
    pub lost_between: Option<(usize, Option<usize>)>,
    /// Where the game ends: a position's number, or the row of top cards.
    pub end: String,
    /// Whether the game could be won before its first move, if that is decided.
    pub was_solvable: Option<bool>,
    /// Whether it can be won from its end, if that is decided.
    pub solvable: Option<bool>,
    /// The single jumps or moves that were played, in their usual spelling.
    pub played: Vec<String>,
    /// Why `first_illegal` could not be played.
    pub why_illegal: Option<String>,
    /// What was wrong with `first_losing`.
    pub mistake: Option<Mistake>,
}

/// The jump or move that threw the win away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// Which it was. In JSON it is `move`.
    #[serde(rename = "move")]
    pub name: String,
    /// How many of those [played](Review::played) came before it.
    pub after: usize,
    /// Those that are proved to keep the win.
    pub instead: Vec<String>,
    /// Those that a limit left undecided. Every move that is in neither list loses.
    pub undecided: Vec<String>,
    /// A line that wins in its place, unless the time was up.
    pub line: Vec<String>,
}

impl Review {
    /// Of the jumps in `text`, from `start`. Each guess that is made in reading them is added to `notes`.
    /// The solver's time limit, if it has one, is for the whole review.
    pub fn of_pegs(
        solver: &Solver,
        start: Position,
        text: &str,
        notes: &mut Vec<Note>,
        listener: Arc<dyn Listener>,
    ) -> Result<Self> {
        let board = solver.puzzle().board();
        let game = Game::new(Pegs { solver: solver.clone(), position: board.position(start.0)? });
        Self::of(game, &board.read_moves(start, text, notes)?, solver.time_limit(), listener)
    }

    /// Of the moves in `text`, on `row`. The `time_limit` is for the whole review; without one, the losing move is
    /// sought for a minute. The usual `memory` is 1 GiB.
    pub fn of_cards(
        row: Row,
        text: &str,
        time_limit: Option<Duration>,
        memory: Option<Size>,
        notes: &mut Vec<Note>,
        listener: Arc<dyn Listener>,
    ) -> Result<Self> {
        let time = time_limit.unwrap_or(USUAL_TIME);
        let game = Game::new(CardRow { row, stock: None, time, memory });
        Self::of(game, &read_moves(row, text, notes)?, time_limit, listener)
    }

    /// Plays `moves`, each a run of single ones, on a game that has none yet.
    pub(super) fn of(
        mut game: Game,
        moves: &[Vec<String>],
        time_limit: Option<Duration>,
        listener: Arc<dyn Listener>,
    ) -> Result<Self> {
        let began = Limits::default();
        let reviewer = |time| {
            let (listener, time) = (listener.clone(), began.with_time(time));
            Arc::new(Reviewer { listener, time, marks: Mutex::default() })
        };
        let singles =
            moves.iter().zip(1..).flat_map(|(run, at)| run.iter().map(move |one| (one, at)));
        let (mut numbers, mut illegal) = (Vec::new(), None);
        for (single, number) in singles {
            match game.play(single) {
                Ok(()) => numbers.push(number),
                Err(error) if error.kind() == ErrorKind::Input => {
                    illegal = Some((number, error.to_string()));
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        let (played, won, end) = (game.moves().to_vec(), game.state().won, game.now().written());
        let (mut open, seeker) = (0..played.len() + 1, reviewer(time_limit.or(Some(USUAL_TIME))));
        decided(
            game.narrow(&mut open, &(seeker.clone() as _)).map_err(|error| seeker.cause(error)),
        )?;
        let verdict = |state: usize| (!open.contains(&state)).then_some(state < open.start);
        // The move that leads to a state, or the first move for the start.
        let leading_to = |state: usize| numbers.get(state.saturating_sub(1)).copied();
        let mistake =
            open.start.checked_sub(1).filter(|&kept| open.is_empty() && kept < played.len());
        let mistake = mistake.map(|after| Mistake::of(game, after, &reviewer(time_limit)));
        let (mistake, (first_illegal, why_illegal)) = (mistake.transpose()?, illegal.unzip());
        Ok(Self {
            legal: first_illegal.is_none(),
            won,
            first_illegal,
            first_losing: mistake.as_ref().map(|mistake| numbers[mistake.after]),
            end,
            lost_between: (!open.is_empty())
                .then(|| (leading_to(open.start).unwrap_or(1), leading_to(open.end))),
            was_solvable: verdict(0),
            solvable: verdict(played.len()),
            played,
            why_illegal,
            mistake,
        })
    }
}

impl Mistake {
    /// The move of `game` that comes `after` so many others, which is known to lose.
    fn of(mut game: Game, after: usize, reviewer: &Arc<Reviewer>) -> Result<Self> {
        let name = game.moves()[after].clone();
        while game.moves().len() > after {
            game.undo();
        }
        let solution = game.solution(None, 0, reviewer.clone());
        let line = decided(solution.map_err(|error| reviewer.cause(error)))?
            .map_or(Vec::new(), |it| it.moves);
        let marks = match game.now().marks(None, reviewer.clone()).map_err(|e| reviewer.cause(e)) {
            Err(error) if error.limit().is_some() => lock(&reviewer.marks).clone(),
            marks => marks?,
        };
        let verdict = |open: &String| match open {
            _ if *open == name => Some(false),
            _ if line.first() == Some(open) => Some(true),
            _ => marks.iter().find(|mark| mark.name == *open)?.solvable,
        };
        let those = |wanted| {
            let legal = game.state().legal.iter().map(|open| open.name.clone());
            legal.filter(|open| verdict(open) == wanted).collect()
        };
        Ok(Self { instead: those(Some(true)), undecided: those(None), name, after, line })
    }
}

/// Hears all the questions of one review. It stops them when their common time is up, and keeps the marks
/// that were found by then.
struct Reviewer {
    listener: Arc<dyn Listener>,
    time: Limits<'static>,
    marks: Mutex<Vec<Mark>>,
}

impl Reviewer {
    /// The time limit, if that is what interrupted a question.
    fn cause(&self, error: Error) -> Error {
        let is_own = error.kind() == ErrorKind::Interrupted && !self.listener.should_stop();
        self.time.check().err().filter(|_| is_own).unwrap_or(error)
    }
}

impl Reporter for Reviewer {
    fn note(&self, message: &str) {
        self.listener.note(message);
    }

    fn warning(&self, error: &Error) {
        self.listener.warning(error);
    }

    fn progress(&self, task: &str, done: f64) {
        self.listener.progress(task, done);
    }

    fn finished(&self) {
        self.listener.finished();
    }

    fn should_stop(&self) -> bool {
        self.listener.should_stop() || self.time.check().is_err()
    }
}

impl Listener for Reviewer {
    fn mark(&self, mark: &Mark) {
        lock(&self.marks).push(mark.clone());
    }
}
