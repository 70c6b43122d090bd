//! The lines of a batch of graphs.

use super::splitter::Subject;
use super::table::Table;

pub(super) struct Graphs;

impl Subject for Graphs {
    fn noun(&self) -> &'static str {
        "graph"
    }

    fn table(&self, _: &str) -> Option<Table> {
        None
    }

    fn is_plainly_whole(&self, line: &str) -> bool {
        !self.asks_nothing(line)
    }

    /// nauty's programs say what they are doing on lines such as `>A geng -c 5`.
    fn asks_nothing(&self, line: &str) -> bool {
        let is_header = ["", ">>graph6<<", ">>sparse6<<"].contains(&line.trim());
        is_header || ["#", ">A ", ">Z "].iter().any(|mark| line.starts_with(mark))
    }

    fn is_title(&self, _: &str) -> bool {
        false
    }
}
