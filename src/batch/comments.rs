//! The lines of a batch that ask nothing.

use std::collections::HashSet;

/// Whether a line of a batch holds no position: a comment, a code fence, a spreadsheet's `sep=` or row of empty cells, or the header
/// `position`.
pub fn is_comment(line: &str) -> bool {
    if line.starts_with(|c: char| c.is_ascii_digit() || matches!(c, 'x' | '.' | '_')) {
        return false;
    }
    let line = line.trim_matches(|c: char| c.is_whitespace() || ",;\"\u{feff}".contains(c));
    let Some(rest) = line.strip_prefix('#') else {
        return line.is_empty()
            || line.starts_with("```")
            || line.starts_with("sep=")
            || ["position", "positions"].iter().any(|h| h.eq_ignore_ascii_case(line));
    };
    // `#` is also a peg beside 0, and off the board beside o and a full stop.
    if !rest.contains('/') {
        let cells = rest.chars().all(|c| "#0oO. ,;\t\u{fffd}".contains(c));
        return !(cells && rest.contains(['0', 'o', 'O', '.']));
    }
    let words = rest.chars().filter(|&c| c.is_alphabetic() && !"xXoOpP".contains(c));
    let another_grid = !rest.contains('#') && rest.contains(['x', 'X', 'P', '*', '1', '●']);
    another_grid || words.collect::<HashSet<_>>().len() >= 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_starts_a_comment_unless_it_is_a_cell() {
        for line in ["# mine", "#", "#####", "# 65536", "# and/or", "#x/.x", "\"Position\";", ",,"]
        {
            assert!(is_comment(line), "{line}");
        }
        for line in ["65536", "\"7\",", "##ooo##/##o.o##", "#/00/#0#", "##0#", "##oqo##/#", "cross"]
        {
            assert!(!is_comment(line), "{line}");
        }
    }
}
