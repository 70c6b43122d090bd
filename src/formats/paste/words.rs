//! Tells cells from words and comments.

use std::collections::BTreeSet;

use super::Notation;
use super::tidy::{bare, fields, unquoted};
use crate::base::text::is_undecoded;

/// How many cells a line has, if it is a row.
pub(super) fn width(line: &str) -> usize {
    let each = |field: &str| {
        Notation::default()
            .cell(field)
            .map_or_else(|| field.replace("-1", "1").chars().count(), |_| 1)
    };
    fields(line).map(each).sum()
}

impl Notation {
    /// Whether a line is words and not cells. A row with one wrong character or one wrong field is not words,
    /// and so gets an error instead of being passed over.
    pub(super) fn is_words(self, line: &str) -> bool {
        let line = bare(line);
        let is_comment = ["# ", "//", "%"].iter().any(|mark| line.starts_with(mark));
        let is_foreign = |c: char| c.is_alphabetic() && !self.knows(c);
        // A byte of another encoding counts as a letter in a word that has a plain one.
        let words = line.split(|c: char| !c.is_alphabetic() && !is_undecoded(c));
        let words = words.filter(|word| self.cell(word).is_none() && word.contains(is_foreign));
        let foreign = || words.clone().flat_map(str::chars).filter(|&c| !self.knows(c));
        let has_words = match foreign().collect::<BTreeSet<_>>().len() {
            3.. => true,
            // With a peg of the user's own, the other two symbols may be letters too.
            2 if self.peg.is_none() && foreign().count() * 3 >= width(line) => true,
            // As in `# top`, `# 5x5` and `A =`.
            _ if is_comment => {
                words.clone().any(|word| word.len() > 2)
                    || line.contains(is_undecoded) && !line[1..].contains('#')
                    || line.matches(|c| matches!(c, '3'..='9')).count() > 1
                    || !line.starts_with('#') && line.contains(is_foreign)
            }
            _ => {
                line.ends_with([':', '='])
                    && fields(line)
                        .any(|it| it.contains(is_foreign) && self.cell(it).is_none_or(is_foreign))
            }
        };
        // Titles and comments have their share of some symbols.
        let is_cell =
            |field: &&str| self.cell(field).is_some_and(|c| self.knows(c) && !"#-*".contains(c));
        let cells = || fields(line).filter(is_cell).count();
        has_words && (cells() < 2 || 3 * cells() < 2 * fields(line).count())
    }

    pub(super) fn is_comment(self, line: &str) -> bool {
        line.trim_start().starts_with(['#', '%', '/']) && self.is_words(line)
    }

    /// A line without a comment after it, and without quotes if it is all one string.
    pub(crate) fn row(self, line: &str) -> &str {
        fn inside(line: &str) -> &str {
            unquoted(line.trim_matches([' ', '\t', ',', ';'])).unwrap_or(line).trim_end_matches(' ')
        }
        inside(self.uncommented(inside(line)))
    }

    pub(super) fn uncommented(self, line: &str) -> &str {
        let start = ["//", "%", " # "].iter().filter_map(|mark| line.rfind(mark)).min();
        start.filter(|&at| self.is_words(&line[at..])).map_or(line, |at| &line[..at])
    }

    /// The lines that are neither blank nor comments, each with its number.
    pub(super) fn content(self, text: &str) -> impl Iterator<Item = (usize, &str)> {
        (1..)
            .zip(text.lines())
            .filter(move |(_, line)| !bare(line).is_empty() && !self.is_comment(line))
    }
}
