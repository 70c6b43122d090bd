//! Text without what editors and spreadsheets add to it.

use std::borrow::Cow;

use crate::base::text::MAX_TEXT;
use crate::base::{Error, Result};

/// The text with plain line ends, spaces, quotes and hyphens, and no invisible characters.
pub(super) fn tidied(text: &str) -> Result<Cow<'_, str>> {
    if text.len() > MAX_TEXT {
        return Err(Error::input(format_args!("the text is over the limit, {MAX_TEXT} bytes")));
    }
    if text.is_ascii() && !text.contains('\r') {
        return Ok(text.into());
    }
    let mut tidy = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        match c {
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' => {}
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => tidy.push('\n'),
            '−' | '–' => tidy.push('-'),
            '“' | '”' => tidy.push('"'),
            '‘' | '’' => tidy.push('\''),
            '！'..='～' => tidy.push(char::from((u32::from(c) - 0xfee0) as u8)),
            '…' => tidy.push_str("..."),
            '│' | '┃' | '║' => tidy.push('|'),
            _ if c.is_whitespace() && !c.is_ascii() => tidy.push(' '),
            _ => tidy.push(c),
        }
    }
    Ok(tidy.into())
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

/// Without trailing empty cells, and without quotes if it is all one string.
pub(super) fn trimmed(line: &str) -> &str {
    let line = line.trim_end_matches([' ', '\t', ',', ';']);
    unquoted(line.trim_start()).map_or(line, str::trim_end)
}
