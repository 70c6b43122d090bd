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

/// Text that may hold a user's, with its control characters spelt out. It then takes one line, and
/// gives a terminal no commands.
pub fn one_line(message: &(impl ToString + ?Sized)) -> String {
    let shown = |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    message.to_string().chars().map(shown).collect()
}

/// As in `1 row` and `2 rows`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A whole number with its thousands set off, as in `40,861`.
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// As in `1 second` and `0.25 seconds`.
pub(crate) fn seconds(time: Duration) -> String {
    counted((time.as_secs_f64() * 1e6).round() / 1e6, "second")
}

/// As in `a, b and c`.
pub fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// Moves, holes or cards as they are written.
pub fn names(items: impl IntoIterator<Item: ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
