//! What the programs share with the page's WebAssembly: the remedy for each error, the progress of a
//! question, and the coach of each game alone. None of it is promised to other callers.

mod games;
mod watch;
mod wording;

pub use games::{answer_cards, answer_pegs};
pub use watch::{Progress, Watch, is_unknown, lock};
pub use wording::{at_cards, in_play, with_remedy};
