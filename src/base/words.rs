//! Small pieces of messages.

use std::time::Duration;

/// Users' text in quotes, short and on one line, for a message.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let shown = |c: char| match c {
        '\'' | '"' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    let more = if text.chars().nth(SHOWN).is_some() { "…" } else { "" };
    format!("'{}{more}'", text.chars().take(SHOWN).map(shown).collect::<String>())
}

/// A message that may quote users' text as it is, with its control characters spelt out.
pub(crate) fn one_line(message: &impl ToString) -> String {
    let shown = |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    message.to_string().chars().map(shown).collect()
}

/// As in `1 row` and `2 rows`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// As in `1 second` and `0.25 seconds`.
pub(crate) fn seconds(time: Duration) -> String {
    let number = (time.as_secs_f64() * 1e6).round() / 1e6;
    format!("{number} second{}", if number == 1.0 { "" } else { "s" })
}
