//! Small pieces of messages.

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

/// As in `1 row` and `2 rows`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
