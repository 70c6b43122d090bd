//! The characters that stand for cells, in any dialect.

use crate::base::words::quoted;
use crate::peg::{Symbols, spelt};

/// Off the board, unless the grid makes no sense that way.
pub(super) const OFF: char = '_';

/// Stands for a `_` that may be an empty hole. The text has had its own wide characters made narrow.
pub(super) const UNDERSCORE: char = '＿';

/// Always a peg, where it stands in a hole.
pub(super) const SOLID: &str = "xXPp*+#1@●•⬤⚫×";
/// Always an empty hole, where it stands in one. `−` is `-1`.
pub(super) const HOLLOW: &str = ".-0−H○◯◦⚪";
/// The empty hole beside `x`, but the peg beside `.`.
pub(super) const RINGS: &str = "oO";
/// The peg beside `o`, but the empty hole beside `●`.
pub(super) const DOTS: &str = "·∙⋅";
/// What some dialect draws off the board.
const WALLS: &str = ".-02−#oO＿";

pub(super) fn is_known(symbol: char) -> bool {
    match symbol {
        'x' | '.' | OFF | '0'..='2' => true,
        _ => [SOLID, HOLLOW, RINGS, DOTS, WALLS].iter().any(|class| class.contains(symbol)),
    }
}

/// Whether some dialect draws what is off the board with `symbol`.
pub(super) fn may_be_off(symbol: char) -> bool {
    WALLS.contains(symbol)
}

/// A symbol as the text has it.
pub(super) fn written(symbol: char) -> String {
    spelt(if symbol == UNDERSCORE { OFF } else { symbol })
}

pub(super) fn shown(symbol: char) -> String {
    quoted(&written(symbol))
}

/// Peg, empty hole and off the board, as a user names them.
pub(super) fn named(symbols: [char; 3]) -> Symbols {
    Symbols(symbols.map(|symbol| if symbol == UNDERSCORE { OFF } else { symbol }))
}

/// The first `most` different characters.
pub(super) fn distinct(symbols: impl Iterator<Item = char>, most: usize) -> Vec<char> {
    let mut found = Vec::new();
    for symbol in symbols {
        if !found.contains(&symbol) {
            found.push(symbol);
            if found.len() == most {
                break;
            }
        }
    }
    found
}
