//! The symbols of a grid, where the user names them.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;

use crate::base::{Error, Result};

/// The characters that part cells or rows, and so are never cells.
const SEPARATORS: &str = "/,;|\"[]{}";

/// The three symbols of a grid: a peg, an empty hole, and off the board.
///
/// ```
/// let symbols: lastpeg::peg::Symbols = "120".parse()?;
/// assert_eq!("PEG,-1,0".parse::<lastpeg::peg::Symbols>()?.to_string(), "PEG,-1,0");
/// # Ok::<(), lastpeg::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbols(pub(crate) [ArrayString<16>; 3]);

/// Three different characters, or words of up to 16 bytes with commas between them. Only the peg can't be a space.
impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let names: Vec<_> = match text.contains(',') {
            true => text.split(',').map(|name| name.replace('−', "-1")).collect(),
            false => {
                let text = text.replace("-1", if text.len() == 4 { "−" } else { "-1" });
                text.chars().map(|c| c.to_string().replace('−', "-1")).collect()
            }
        };
        let symbol = |name: &String| {
            let name = if name == " " { name } else { name.trim() };
            let is_odd =
                |c: char| SEPARATORS.contains(c) || c.is_control() || c == ' ' && name != " ";
            ArrayString::from(name).ok().filter(|_| !name.is_empty() && !name.contains(is_odd))
        };
        match names.iter().map(symbol).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[peg, empty, off]) if ![&*empty, &*off, " "].contains(&&*peg) && empty != off => {
                Ok(Self([peg, empty, off]))
            }
            _ => Err(Error::unexpected(
                "three different symbols for a peg, an empty hole and off the board, as in 120 or PEG,EMPTY,NONE",
                text,
            )),
        }
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_words = self.0.iter().any(|name| name.chars().count() > 1);
        f.write_str(&self.0.each_ref().map(|name| &**name).join(if has_words { "," } else { "" }))
    }
}
