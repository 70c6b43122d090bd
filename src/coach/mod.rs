//! A coach for both games: can this still be won, by which moves, and where was it lost?
//!
//! A [`Game`] is a start and the moves played, and each of its questions is a method. A [`Coach`]
//! takes the same questions as data, so that whatever speaks JSON can offer them all: a [`Request`]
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
//! Every verdict is exact. A question that the coach can't settle within its limits fails as
//! [undecided](crate::ErrorKind::Undecided), and play can go on.

mod accordion;
mod answer;
mod game;
mod peg;
mod puzzle;
mod question;
mod reason;
mod replay;
mod review;
mod rules;
mod service;
mod watch;
mod wording;

pub use answer::{Continuation, LegalMove, Mark, Prospect, State};
pub use game::Game;
pub use puzzle::{LayerSize, NewLevel};
pub use question::{Ask, Deal, Question, Request, Wanted};
pub use reason::{Reason, ReasonKind, near_words};
pub use replay::Replay;
pub use review::{Mistake, Review};
pub use service::{Answer, Coach, answer_cards, answer_pegs};
pub use watch::{Listener, Progress, Watch};
pub use wording::{in_play, is_unknown};
