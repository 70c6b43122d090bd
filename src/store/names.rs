//! What a store's files are called.

use crate::peg::Direction;

/// Says whose store a folder is.
pub const MARKER: &str = "lastpeg-store";
pub const MANIFEST: &str = "manifest";

/// The manifest while it is being written, and while its store is being removed.
pub const NO_MANIFEST_YET: &str = "manifest.tmp";

/// What a writer locks. On Unix it is there only while the store is being changed.
pub const LOCK_FILE: &str = "lastpeg-lock";

/// Ends the name of a file that is still being written.
pub const UNFINISHED: &str = ".tmp";

/// An empty file that marks a store of the cache as built unasked. Its time is that of the last use.
///
/// The name is that of a half-written layer which no game reaches, because every release's writer
/// clears those away. So a search run by a release that knows nothing of marks still claims its store.
pub const UNASKED: &str = "layer-999.tmp";

/// The table of verdicts of a backward search.
pub const VERDICTS: &str = "verdicts";

const BACKWARD: &str = "backward";

/// The files that a depth may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum FileKind {
    Layer,
    Transitions,
    Winning,
    Counts,
    /// While the winning set is sought: positions that the start leads to, and positions that lead
    /// to the goal. Each includes all that win.
    Ahead,
    Behind,
}

impl FileKind {
    pub const ALL: [Self; 6] =
        [Self::Layer, Self::Transitions, Self::Winning, Self::Counts, Self::Ahead, Self::Behind];

    pub fn file_name(self, direction: Direction, depth: usize) -> String {
        let stem = match (self, direction) {
            (Self::Layer, Direction::Forward) => "layer",
            (Self::Layer, Direction::Backward) => BACKWARD,
            (Self::Transitions, _) => "transitions",
            (Self::Winning, _) => "winning",
            (Self::Counts, _) => "counts",
            (Self::Ahead, _) => "ahead",
            (Self::Behind, _) => "behind",
        };
        format!("{stem}-{depth:02}")
    }

    /// Whether `name` is one that [`file_name`](Self::file_name) or [`part_name`] gives.
    pub fn is_file_name(name: &str) -> bool {
        let mut numbers = name.rsplit('-').map(|digits| digits.parse().ok());
        let gives = |depth, kind: Self| Direction::BOTH.map(|d| kind.file_name(d, depth));
        match (numbers.next().flatten(), numbers.next().flatten()) {
            (Some(number), Some(depth)) => name == part_name(depth, number),
            (Some(depth), None) => {
                Self::ALL.iter().any(|&k| gives(depth, k).contains(&name.into()))
            }
            _ => false,
        }
    }
}

/// A part of a checkpoint's layer.
pub fn part_name(depth: usize, number: usize) -> String {
    format!("part-{depth:02}-{number:02}")
}

/// What must follow `lastpeg explore` for it to write the file `name`.
pub fn flag_for(name: &str) -> &'static str {
    match name {
        VERDICTS => " --table",
        _ if name.starts_with(BACKWARD) => " --backward",
        _ => "",
    }
}

/// Whether `name` may be in a folder that counts as empty. NFS leaves a name of its own for a file that
/// was removed while it was open.
pub fn is_negligible(name: &str) -> bool {
    [LOCK_FILE, "lost+found", ".DS_Store"].contains(&name)
        || name.starts_with(".nfs")
        || name.strip_suffix(UNFINISHED) == Some(MARKER)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_names_that_a_search_writes_are_data_files() {
        for name in
            ["layer-00", "backward-31", "transitions-07", "winning-100", "counts-09", "part-20-03"]
        {
            assert!(FileKind::is_file_name(name), "{name}");
        }
        for name in [
            "layer-0",
            "layer-007",
            "layer-+1",
            "layer-01.tmp",
            "notes-01",
            "01",
            "part-01",
            "layer-01-02",
            MANIFEST,
        ] {
            assert!(!FileKind::is_file_name(name), "{name}");
        }
    }
}
