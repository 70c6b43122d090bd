//! The characters of a grid, where the user names them.

use std::fmt;
use std::str::FromStr;

use crate::base::{Error, Result};

/// Stands for `-1` as a cell.
pub(crate) const MINUS_ONE: char = '−';

/// The characters that part cells or rows, and so are never cells.
const SEPARATORS: &str = "/,;|\"[]{}\t";

/// The three characters of a grid: a peg, an empty hole, and off the board.
///
/// ```
/// let symbols: lastpeg::peg::Symbols = "120".parse()?;
/// assert_eq!("1,-1,0".parse::<lastpeg::peg::Symbols>()?.to_string(), "1,-1,0");
/// # Ok::<(), lastpeg::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbols(pub(crate) [char; 3]);

/// Three different characters, with commas between them if one is `-1`. Only the peg can't be a space.
impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let symbol = |item: &str| if item == "-1" { Some(MINUS_ONE) } else { item.parse().ok() };
        let symbols: Option<Vec<char>> = match text.contains(',') {
            true => text.split(',').map(symbol).collect(),
            false => {
                Some(text.replace("-1", if text.len() == 4 { "−" } else { "-1" }).chars().collect())
            }
        };
        let is_cell = |&c: &char| !SEPARATORS.contains(c) && !c.is_control();
        match symbols.as_deref() {
            Some(&[peg, empty, off])
                if [peg, empty, off].iter().all(is_cell)
                    && ![empty, off, ' '].contains(&peg)
                    && empty != off =>
            {
                Ok(Self([peg, empty, off]))
            }
            _ => Err(Error::unexpected(
                "three different characters for a peg, an empty hole and off the board, as in 120",
                text,
            )),
        }
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = if self.0.contains(&MINUS_ONE) { "," } else { "" };
        f.write_str(&self.0.map(spelt).join(comma))
    }
}

/// A cell as it is written.
pub(crate) fn spelt(symbol: char) -> String {
    if symbol == MINUS_ONE { "-1".to_owned() } else { symbol.to_string() }
}
