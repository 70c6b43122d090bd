//! Reads positions and boards as people write and paste them: in an argument, a file, a line of a
//! batch or the page, all alike.
//!
//! There is one rule. Where the text has one sensible reading, that is taken. Where it has more, a
//! [`Note`] says which was taken, or an error names the doubt.
//!
//! `strict` reads what lastpeg itself writes. All else is a row of some table, and the first row that
//! suits the text wins:
//!
//! | Table | Says |
//! |---|---|
//! | `position::FORMS` | whether a position is a pattern, a table, a list of pegs or a number, and else a grid |
//! | `margins::MARGINS` | which lines above and below a grid are no rows of it |
//! | `dialects::DIALECTS` | which symbol is the peg, which the empty hole and which off the board |
//! | `fit::RETRIES` | what else a grid may mean if it does not fit the board as it stands |
//! | `off::RULES` | which symbol is off a board that the grid itself must draw |
//! | `look_alikes::LOOK_ALIKES` | what else such a board is often meant to be, and so gets a note |
//!
//! `rows` takes a grid's rows from `game_id`, `array` or `lines`, and `cells` splits them. Then `fit` lays the
//! cells on a known board, or `shape` works the board out from them.

mod alphabet;
mod array;
mod cells;
mod classic;
mod dialects;
mod fit;
mod game_id;
mod grid;
mod labels;
mod lines;
mod list;
mod look_alikes;
mod margins;
mod moves;
mod notation;
mod number;
mod off;
mod placing;
mod position;
mod rows;
mod setup;
mod shape;
mod spacing;
mod strict;
mod tidy;
mod whole;
mod words;

pub(crate) use self::list::of_own_names;
pub use self::notation::Notation;
pub(crate) use self::position::POSITION_COLUMNS;
pub use self::position::Parsed;
