//! Reads positions, boards and moves as people write and paste them: in an argument, a file, a line of a
//! batch or the page, all alike.
//!
//! `strict` reads what lastpeg itself writes. Any other grid is read by two rules.
//!
//! 1. **Every character is accounted for.** It is a cell, a separator that stands between all cells, a bracket,
//!    a label, or on a line that has no cell. Anything else is an error that points at it. `margins` and `array`
//!    find the rows, and `cells` splits them.
//! 2. **The game decides between the readings.** `roles` lists what the symbols may mean. `fit` lays the cells on
//!    a known board, or `shape` works a board out from them. `readings` then drops those that give no jump, and
//!    takes a convention's or the only one left. Otherwise it refuses, and draws each with its flags.

mod alphabet;
mod array;
mod cells;
mod edges;
mod fit;
mod game_id;
mod goal;
mod graph6;
mod grid;
mod labels;
mod list;
mod margins;
mod moves;
mod namings;
mod notation;
mod number;
mod placing;
mod position;
mod readings;
mod roles;
mod row;
mod setup;
mod shape;
mod strict;
mod tidy;
mod whole;
mod words;

pub(crate) use self::list::of_own_names;
pub use self::notation::Notation;
pub(crate) use self::position::POSITION_COLUMNS;
pub use self::position::Parsed;
