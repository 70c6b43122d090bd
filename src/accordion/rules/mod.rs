//! Cards, rows, deals and the plain rules.

pub mod card;
pub mod deal;
pub mod dealer;
pub mod game_text;
pub mod notation;
mod pysol;
pub mod row;
pub mod rule_set;
pub mod step;
