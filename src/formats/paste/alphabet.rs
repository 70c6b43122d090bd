//! The characters that stand for cells, in any dialect.

use crate::base::words::quoted;

/// Stand for `-1`, and for `null` and the like, which are always off the board.
pub(super) const MINUS_ONE: char = '−';
pub(super) const NULL: char = '∅';

/// Pegs by their look, and empty holes.
pub(super) const SOLID: &str = "xXPp*+#1@●•⬤⚫×";
pub(super) const HOLLOW: &str = ".-0−H○◯◦⚪";
/// The empty hole beside `*`, but the peg beside `.`.
pub(super) const RINGS: &str = "oO";
/// The peg beside `o`, but the empty hole beside `●`.
pub(super) const DOTS: &str = "·∙⋅";
/// Empty holes, where they are not off the board.
pub(super) const BLANKS: &str = "_ ";
/// What some dialect draws off the board.
pub(super) const WALLS: &str = "_.-02−#oO";

pub(super) fn is_known(symbol: char) -> bool {
    symbol == NULL || [SOLID, HOLLOW, RINGS, DOTS, WALLS].iter().any(|it| it.contains(symbol))
}

/// A symbol as the text has it.
pub(super) fn written(symbol: char) -> String {
    if symbol == MINUS_ONE { "-1".to_owned() } else { symbol.to_string() }
}

pub(super) fn shown(symbol: char) -> String {
    if symbol == ' ' { "a blank".to_owned() } else { quoted(&written(symbol)) }
}
