//! Answering questions that come as data.

use std::sync::{Arc, Mutex};

use serde::Serialize;

use super::answer::{Continuation, Mark, Prospect};
use super::game::Game;
use super::peg::Pegs;
use super::puzzle::{LayerSize, NewLevel};
use super::question::{Ask, Deal, Question, Request};
use super::reason::{Reason, near_words};
use super::replay::Replay;
use super::review::Review;
use super::watch::Listener;
use crate::base::{Error, Note, Result, lock};
use crate::peg::{Puzzle, Setup};
use crate::solver::{Effort, Near, Solver};
use crate::store::Cache;

/// The answer to an [`Ask`]. Its JSON has the fields alone.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Answer {
    /// The game replayed.
    Game(Box<Replay>),
    /// From [`Game::prospect`].
    Solvable(Prospect),
    /// From [`Game::reason`].
    Reason {
        /// `None` if the game can be won.
        reason: Option<Reason>,
    },
    /// From [`Solver::near`].
    Near {
        /// `None` unless no game leads to the position.
        near: Option<Vec<Near>>,
        /// The same, for a player.
        words: Option<String>,
    },
    /// From [`Game::marks`].
    Hints {
        /// One for each legal move.
        hints: Vec<Mark>,
    },
    /// From [`Game::last_winnable`].
    LastWinnable {
        /// How many of the moves to keep; `None` if the start was lost.
        after: Option<usize>,
    },
    /// From [`Game::solution`].
    Solution(Continuation),
    /// Where the game went wrong.
    Review(Box<Review>),
    /// A new puzzle.
    Level(Box<NewLevel>),
    /// How many positions follow the puzzle's start.
    Layers {
        /// One for each depth.
        layers: Vec<LayerSize>,
    },
}

/// Answers requests, from any number of threads. It keeps what it has learnt of the last few
/// puzzles, which saves time and changes no verdict.
pub struct Coach {
    cache: Cache,
    /// The latest is last.
    recent: Mutex<Vec<Solver>>,
}

/// A note, with the signs that give the other reading: the `peg` or the `symbols` of a game.
fn with_signs(note: &Note) -> String {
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
    fn solver(&self, puzzle: &Puzzle, anew: bool) -> Solver {
        let mut recent = lock(&self.recent);
        let names =
            |puzzle: &Puzzle| (puzzle.board().name().to_owned(), puzzle.board().first_number());
        let is_same = |own: &Puzzle| own == puzzle && names(own) == names(puzzle);
        let known = recent.iter().position(|solver| is_same(solver.puzzle()));
        let solver =
            known.map(|index| recent.remove(index)).filter(|_| !anew).unwrap_or_else(|| {
                let solver = Solver::new(puzzle.clone(), self.cache.clone());
                if anew { solver } else { solver.hasty() }
            });
        if recent.len() == Self::PUZZLES_KEPT {
            recent.remove(0);
        }
        recent.push(solver.clone());
        solver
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
    // The page writes numbers and grids itself, so a slight doubt is none.
    let notes: Vec<_> = notes.iter().filter(|note| !note.is_slight()).map(with_signs).collect();
    let ask = |anew| {
        let solver = coach.solver(&puzzle, anew).with_reporter(listener.clone());
        let game = Game::new(Pegs { solver: solver.clone(), position: puzzle.start() });
        answer(question, game, listener.clone(), |game| {
            Ok(match question.ask {
                Ask::Level => Answer::Level(
                    NewLevel::of(&puzzle, &question.level, question.seed, &*listener)?.into(),
                ),
                Ask::Near => {
                    let board = puzzle.board();
                    let named = Puzzle::named(board.name())
                        .ok()
                        .filter(|it| it.board().holes() == board.holes());
                    let usual = named.map_or(puzzle.clone(), |it| puzzle.with_start(it.start()));
                    let near = coach
                        .solver(&usual, anew)
                        .with_reporter(listener.clone())
                        .near(puzzle.start())?;
                    let words = near.as_ref().map(|near| near_words(&usual, puzzle.start(), near));
                    Answer::Near { words, near }
                }
                Ask::LayersAtHand if !LayerSize::are_at_hand(&solver)? => {
                    Answer::Layers { layers: Vec::new() }
                }
                Ask::Layers | Ask::LayersAtHand => {
                    Answer::Layers { layers: LayerSize::all(&solver)? }
                }
                _ => Answer::Game(Replay::of_pegs(game, &puzzle, notes.clone()).into()),
            })
        })
    };
    ask(false)
        .or_else(|error| if Solver::may_be_a_removal(&error) { ask(true) } else { Err(error) })
}

/// Answers a question about Accordion. A program that calls only this links no peg solitaire.
pub fn answer_cards(question: &Question<Deal>, listener: Arc<dyn Listener>) -> Result<Answer> {
    let (row, deal) = question.game.dealt()?;
    let note = row.shortfall().filter(|_| deal.row.is_some() && deal.cards.is_none());
    let notes = note.iter().map(Note::to_string).collect();
    let game =
        if deal.as_dealt.is_some() { Game::accordion_as_dealt(row) } else { Game::accordion(row) };
    answer(question, game, listener, |game| match question.ask {
        Ask::Level => Err(Error::input("only peg solitaire has levels")),
        Ask::Near => Err(Error::input("only peg solitaire has positions that are near")),
        Ask::Layers | Ask::LayersAtHand => Err(Error::input("only peg solitaire has layers")),
        _ => Ok(Answer::Game(Replay::of_cards(game, &row, deal, notes).into())),
    })
}

/// Plays the moves of `question`, and answers it. What is not alike in both games is left to `own`.
fn answer<G: Default>(
    question: &Question<G>,
    mut game: Game,
    listener: Arc<dyn Listener>,
    own: impl FnOnce(&Game) -> Result<Answer>,
) -> Result<Answer> {
    let Question { moves, ask, strategy, seed, .. } = question;
    let must_be_legal = moves.iter().filter(|_| *ask != Ask::Review);
    for (text, number) in must_be_legal.zip(1..) {
        game.play(text).map_err(|error| error.at(format_args!("move {number}")))?;
    }
    Ok(match ask {
        Ask::Solvable => Answer::Solvable(game.prospect(listener)?),
        Ask::Reason => Answer::Reason { reason: game.reason(listener)? },
        Ask::Marks => Answer::Hints { hints: game.marks(listener)? },
        Ask::Hints => Answer::Hints { hints: game.now().marks(Some(Effort::FEASIBLE), listener)? },
        Ask::LastWinnable => Answer::LastWinnable { after: game.last_winnable(listener)? },
        Ask::Solution => Answer::Solution(game.solution(strategy.as_deref(), *seed, listener)?),
        Ask::Review => {
            let moves: Vec<_> = moves.iter().map(|single| vec![single.clone()]).collect();
            Answer::Review(Review::of(game, &moves, None, listener)?.into())
        }
        Ask::Game | Ask::Near | Ask::Level | Ask::Layers | Ask::LayersAtHand => own(&game)?,
    })
}
