//! A coach for both games: can this still be won, by which moves, and where was it lost?
//!
//! A [`Game`] is a start and the moves played, and each of its questions is a method. A [`Coach`]
//! takes the same questions as data, so that any carrier of JSON can offer them all: a [`Request`]
//! goes in and an [`Answer`] comes out. Moves and pieces are text, in each game's own notation.
//!
//! ```
//! use std::sync::Arc;
//!
//! use lastpeg::coach::{Coach, Request};
//! use lastpeg::{Cache, Silent};
//!
//! let folder = tempfile::tempdir()?;
//! let coach = Coach::new(Cache::at(folder.path()));
//! let request: Request = serde_json::from_str(
//!     r#"{"peg": {"game": {"board": "triangle15"}, "moves": ["a3-a1"], "ask": "solvable"}}"#,
//! )?;
//! let answer = coach.answer(&request, Arc::new(Silent))?;
//! assert_eq!(serde_json::to_value(answer)?["solvable"], true);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every verdict is exact. A question that the coach can't settle fails with
//! [`NotBuilt`](ErrorKind::Undecided(crate::base::Limit::Time)) or [`TooLarge`](ErrorKind::Undecided(crate::base::Limit::Memory)), and play
//! can go on.

mod accordion;
mod answer;
pub(crate) mod fault;
mod game;
mod peg;
mod question;
mod reason;
mod review;
mod watch;
mod wording;

use std::sync::{Arc, Mutex};

pub use answer::{
    Answer, BoardHole, BoardPlan, CardPlan, Continuation, Described, LayerSize, LegalMove, Mark,
    NewLevel, Pattern, Prospect, Replay, State,
};
use fault::CoachFault;
use game::Effort;
pub use game::{Game, Listener};
use peg::Pegs;
pub use question::{Ask, Deal, Question, Request, Wanted};
pub use reason::{Reason, ReasonKind};
pub use review::{Mistake, Review};
pub use watch::{Progress, Watch, is_unknown};
pub use wording::in_play;

use crate::base::{Result, lock};
use crate::peg::{Puzzle, Setup};
use crate::solver::Solver;
use crate::store::Cache;

/// Answers requests, from any number of threads. It keeps what it has learnt of the last few
/// puzzles, which saves time and changes no verdict.
pub struct Coach {
    cache: Cache,
    /// The puzzles' starts. The latest is last.
    recent: Mutex<Vec<Pegs>>,
}

/// A note, with the signs that give the other reading: the `peg` or the `symbols` of a game.
fn with_signs(note: &crate::base::Note) -> String {
    match note.otherwise().filter(|other| matches!(other.field, "peg" | "symbols")) {
        Some(other) => format!("{note}; {}, set the signs to `{}`", other.case, other.value),
        None => note.to_string(),
    }
}

impl Coach {
    const PUZZLES_KEPT: usize = 4;

    /// A coach that finds and keeps its tables in `cache`.
    pub fn new(cache: Cache) -> Self {
        Self { cache, recent: Mutex::default() }
    }

    /// Answers one question about one game. No text in it is taken for the name of a file.
    pub fn answer(&self, request: &Request, listener: Arc<dyn Listener>) -> Result<Answer> {
        match request {
            Request::Peg(question) => answer_pegs(self, question, listener),
            Request::Accordion(question) => answer_cards(question, listener),
        }
    }

    /// A table that is open holds no disk once it is removed. The puzzle then begins `anew`, with tables that do.
    fn start(&self, puzzle: &Puzzle, anew: bool) -> Pegs {
        let mut recent = lock(&self.recent);
        let names =
            |puzzle: &Puzzle| (puzzle.board().name().to_owned(), puzzle.board().first_number());
        let is_same = |own: &Puzzle| own == puzzle && names(own) == names(puzzle);
        let known = recent.iter().position(|start| is_same(start.puzzle()));
        let start =
            known.map(|index| recent.remove(index)).filter(|_| !anew).unwrap_or_else(|| {
                let solver = Solver::new(puzzle.clone(), self.cache.clone());
                Pegs::at(if anew { solver } else { solver.hasty() }, puzzle.start())
            });
        if recent.len() == Self::PUZZLES_KEPT {
            recent.remove(0);
        }
        recent.push(start.clone());
        start
    }
}

/// Answers a question about peg solitaire. A program that calls only this links no Accordion.
pub fn answer_pegs(
    coach: &Coach,
    question: &Question<Setup>,
    listener: Arc<dyn Listener>,
) -> Result<Answer> {
    let mut notes = Vec::new();
    let puzzle = question.game.resolve(&mut notes)?;
    let replay = |game: &Game| Replay {
        // The page writes numbers and grids itself, so a slight doubt is none.
        notes: notes.iter().filter(|note| !note.is_slight()).map(with_signs).collect(),
        board: Some(BoardPlan::of(&puzzle)),
        ..Replay::of(Described::Peg(puzzle.setup()), game)
    };
    let ask =
        |anew| answer(question, Game::new(coach.start(&puzzle, anew)), listener.clone(), replay);
    ask(false).or_else(|error| match Solver::may_be_a_removal(&error) {
        true => ask(true),
        false => Err(error),
    })
}

/// Answers a question about Accordion. A program that calls only this links no peg solitaire.
pub fn answer_cards(question: &Question<Deal>, listener: Arc<dyn Listener>) -> Result<Answer> {
    let (row, deal) = question.game.dealt()?;
    let note = row.shortfall().filter(|_| deal.row.is_some() && deal.cards.is_none());
    let game =
        if deal.as_dealt.is_some() { Game::accordion_as_dealt(row) } else { Game::accordion(row) };
    let replay = |game: &Game| Replay {
        cards: Some(CardPlan::of(&row)),
        notes: note.iter().map(ToString::to_string).collect(),
        endgame: Some(crate::accordion::Solver::DEFAULT_ENDGAME),
        ..Replay::of(Described::Accordion(deal), game)
    };
    answer(question, game, listener, replay)
}

fn answer<G: Default>(
    question: &Question<G>,
    mut game: Game,
    listener: Arc<dyn Listener>,
    replay: impl FnOnce(&Game) -> Replay,
) -> Result<Answer> {
    let must_be_legal = question.moves.iter().filter(|_| question.ask != Ask::Review);
    for (text, number) in must_be_legal.zip(1..) {
        game.play(text).map_err(|error| error.at(format_args!("move {number}")))?;
    }
    Ok(match question.ask {
        Ask::Game => Answer::Game(Box::new(replay(&game))),
        Ask::Solvable => Answer::Solvable(game.prospect(listener)?),
        Ask::Reason => Answer::Reason { reason: game.reason(listener)? },
        Ask::Marks => Answer::Hints { hints: game.marks(listener)? },
        Ask::Hints => Answer::Hints { hints: game.now().marks(Effort::Build, listener)? },
        Ask::LastWinnable => Answer::LastWinnable { after: game.last_winnable(listener)? },
        Ask::Review => {
            let moves: Vec<_> = question.moves.iter().map(|single| vec![single.clone()]).collect();
            Answer::Review(Review::of(game, &moves, listener)?.into())
        }
        Ask::Level => {
            Answer::Level(game.now().level(&question.level, question.seed, listener)?.into())
        }
        Ask::Solution => Answer::Solution(game.solution(
            question.strategy.as_deref(),
            question.seed,
            listener,
        )?),
        Ask::Layers => Answer::Layers { layers: game.now().layers(Effort::Build, listener)? },
        Ask::LayersAtHand => {
            Answer::Layers { layers: game.now().layers(Effort::AtHand, listener)? }
        }
    })
}
