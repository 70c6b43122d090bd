//! Text without what editors and spreadsheets add to it.

use std::borrow::Cow;

use crate::base::text::MAX_TEXT;
use crate::base::{Error, Result};

/// What may stand between cells.
pub(super) const GAPS: [char; 5] = [';', ',', '|', '\t', ' '];

/// The text with plain line ends, spaces, quotes and hyphens, and no invisible characters.
pub(super) fn tidied(text: &str) -> Result<Cow<'_, str>> {
    if text.len() > MAX_TEXT {
        return Err(Error::input(format_args!("the text is over the limit, {MAX_TEXT} bytes")));
    }
    if text.is_ascii() && !text.contains('\r') {
        return Ok(text.into());
    }
    let plain = |c| match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' => None,
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '−' | '–' => Some('-'),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0),
        '│' | '┃' | '║' => Some('|'),
        _ => Some(if c.is_whitespace() && !c.is_ascii() { ' ' } else { c }),
    };
    Ok(text.replace("\r\n", "\n").replace('…', "...").chars().filter_map(plain).collect())
}

/// A lone value without the quotes and empty cells that a spreadsheet puts round it.
pub(super) fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\''))
}

/// What is inside the quotes, if `text` is one quoted string.
pub(super) fn unquoted(text: &str) -> Option<&str> {
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    text[1..].strip_suffix(quote).filter(|inside| !inside.contains(quote))
}

/// What stands between the gaps of a line.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(GAPS).map(bare).filter(|field| !field.is_empty())
}

/// Whether the text has a digit that no dialect has as a cell.
pub(super) fn has_high_digit(text: &str) -> bool {
    text.contains(|c| matches!(c, '3'..='9'))
}
