//! What the programs share with the page's WebAssembly: the remedy for each error, and the progress of a
//! question. None of it is promised to other callers.

mod watch;
mod wording;

pub use watch::{Progress, Watch, is_unknown, lock};
pub use wording::{in_play, with_remedy};
