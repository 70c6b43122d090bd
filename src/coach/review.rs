//! Where a game went wrong.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::accordion::CardRow;
use super::game::Effort;
use super::peg::Pegs;
use super::{Game, Listener};
use crate::accordion::Row;
use crate::accordion::rules::game_text::read_moves;
use crate::base::{ErrorKind, Note, Result};
use crate::peg::Position;
use crate::solver::Solver;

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
    /// The first after which the game could no longer be won; `None` if it still can be, or never could.
    pub first_losing: Option<usize>,
    /// Where the game ends: a position's number, or the row of top cards.
    pub end: String,
    /// Whether the game could be won before its first move.
    pub was_solvable: bool,
    /// Whether it can be won from its end.
    pub solvable: bool,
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
    /// Those that would have kept the win. One that takes seconds to prove may be missing.
    pub instead: Vec<String>,
    /// A line that wins in its place.
    pub line: Vec<String>,
}

impl Review {
    /// Of the jumps in `text`, from `start`. Each guess that is made in reading them is added to `notes`.
    pub fn of_pegs(
        solver: &Solver,
        start: Position,
        text: &str,
        notes: &mut Vec<Note>,
        listener: Arc<dyn Listener>,
    ) -> Result<Self> {
        let board = solver.puzzle().board();
        let game = Game::new(Pegs::at(solver.clone(), board.wide_position(start.0)?));
        Self::of(game, &board.read_moves(text, notes)?, listener)
    }

    /// Of the moves in `text`, on `row`. Each verdict may take `time_limit`, by default a minute.
    pub fn of_cards(
        row: Row,
        text: &str,
        time_limit: Option<Duration>,
        notes: &mut Vec<Note>,
        listener: Arc<dyn Listener>,
    ) -> Result<Self> {
        let patience = time_limit.unwrap_or(Duration::from_secs(60));
        let game = Game::new(CardRow { patience, ..CardRow::new(row, None) });
        Self::of(game, &read_moves(text, notes)?, listener)
    }

    /// Plays `moves`, each a run of single ones, on a game that has none yet.
    pub(super) fn of(
        mut game: Game,
        moves: &[Vec<String>],
        listener: Arc<dyn Listener>,
    ) -> Result<Self> {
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
        let kept = game.last_winnable(listener.clone())?;
        let mistake = kept.filter(|&kept| kept < played.len()).map(|after| {
            while game.moves().len() > after {
                game.undo();
            }
            let line = game.solution(None, 0, listener.clone())?.moves;
            let marks = game.now().marks(Effort::Verdicts, listener)?.into_iter();
            let wins = marks
                .filter(|mark| mark.solvable == Some(true) || line.first() == Some(&mark.name));
            let instead = wins.map(|mark| mark.name).collect();
            Ok::<_, crate::base::Error>(Mistake {
                name: played[after].clone(),
                after,
                instead,
                line,
            })
        });
        let (mistake, (first_illegal, why_illegal)) = (mistake.transpose()?, illegal.unzip());
        Ok(Self {
            legal: first_illegal.is_none(),
            won,
            first_illegal,
            first_losing: mistake.as_ref().map(|mistake| numbers[mistake.after]),
            end,
            was_solvable: kept.is_some(),
            solvable: kept == Some(played.len()),
            played,
            why_illegal,
            mistake,
        })
    }
}
