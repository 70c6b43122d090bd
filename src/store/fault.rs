//! What can be wrong with a store.

use std::path::PathBuf;

use super::manifest::described;
use super::names::MARKER;
use crate::base::{Error, ErrorKind, Size};
use crate::engine::search::Keep;
use crate::peg::{Position, Puzzle};

/// What can be wrong with a store, or with the folder that was named for one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreFault {
    /// A file is missing, cut or altered. The search that wrote it can rebuild it.
    #[error("{} {damage}", file.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        file: PathBuf,
        /// What is wrong with it.
        damage: Damage,
        /// Whether the backward search wrote it.
        backward: bool,
    },
    /// A file breaks the rules of the game, though its checksums hold.
    #[error("{} contradicts the rules at position {position}", file.display())]
    #[non_exhaustive]
    Contradiction {
        /// The file.
        file: PathBuf,
        /// A position that it has wrong.
        position: Position,
    },
    /// The manifest disagrees with the files, though its checksum holds.
    #[error("{} misstates {claim}", file.display())]
    #[non_exhaustive]
    Misstated {
        /// The manifest.
        file: PathBuf,
        /// What it has wrong.
        claim: Claim,
    },
    /// A later release wrote the store.
    #[error(
        "{} has format version {found}, and this lastpeg reads up to {latest}; upgrade it",
        file.display()
    )]
    #[non_exhaustive]
    NewerFormat {
        /// The marker or the manifest.
        file: PathBuf,
        /// The latest version that this release reads.
        latest: u32,
        /// The file's version.
        found: u32,
    },
    /// The search was stopped part of the way. Running it again resumes it.
    #[error("the store {} ({}) is unfinished", folder.display(), described(puzzle, *width))]
    #[non_exhaustive]
    Unfinished {
        /// The store.
        folder: PathBuf,
        /// What it is the store of.
        puzzle: Box<Puzzle>,
        /// Its limit on width, if it has one.
        width: Option<(u64, Keep)>,
    },
    /// A folder that was to be read is missing or empty.
    #[error("there is no store in {}", folder.display())]
    #[non_exhaustive]
    NoStore {
        /// The folder.
        folder: PathBuf,
    },
    /// Something else has the name that was given for a store's folder.
    #[error("{} is not a folder", path.display())]
    #[non_exhaustive]
    NotAFolder {
        /// The name.
        path: PathBuf,
    },
    /// A folder has other things in it.
    #[error("{} is not empty and is not a lastpeg store", folder.display())]
    #[non_exhaustive]
    NotAStore {
        /// The folder.
        folder: PathBuf,
    },
    /// A folder that was to be written holds another search.
    #[error(
        "{} is the store of another puzzle or width ({}); choose another folder",
        folder.display(), described(puzzle, *width)
    )]
    #[non_exhaustive]
    Occupied {
        /// The folder.
        folder: PathBuf,
        /// What it is the store of.
        puzzle: Box<Puzzle>,
        /// Its limit on width, if it has one.
        width: Option<(u64, Keep)>,
    },
    /// A folder that was to be written holds a search of this puzzle that the one asked for can
    /// neither use nor go on from.
    #[error(
        "{} holds {} of this puzzle; choose another folder",
        folder.display(),
        if *winning_only { "only the winning positions" } else { "part of a search of all positions" }
    )]
    #[non_exhaustive]
    OtherKind {
        /// The folder.
        folder: PathBuf,
        /// Whether its search is [of the winning set alone](crate::explore::Explore::winning_only).
        winning_only: bool,
    },
    /// A store that was to be read has another board or start than the question.
    #[error("{} is the store of {found}, not of {expected}", folder.display())]
    #[non_exhaustive]
    OtherPuzzle {
        /// The store.
        folder: PathBuf,
        /// The puzzle that was asked about.
        expected: Box<Puzzle>,
        /// The store's puzzle.
        found: Box<Puzzle>,
    },
    /// The cache has no store with that name.
    #[error("{} has no store named '{name}'", cache.display())]
    #[non_exhaustive]
    NotInCache {
        /// The cache's folder.
        cache: PathBuf,
        /// The name that was given.
        name: String,
    },
    /// A store of the cache cannot be removed while it is being written.
    #[error("another program is writing the store {name}")]
    #[non_exhaustive]
    BeingWritten {
        /// Its name in the cache.
        name: String,
    },
    /// A table that nobody asked for would take the cache past its limit.
    #[error("the table does not fit the cache's limit of {limit}{}", beside(*kept))]
    #[non_exhaustive]
    PastLimit {
        /// The limit.
        limit: Size,
        /// What the stores that are never evicted take of it.
        kept: Size,
    },
}

/// What is wrong with a damaged file. It prints as the words that follow the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// It is not there.
    #[error("is missing")]
    Missing,
    /// It ended while it was being read.
    #[error("is cut short")]
    CutShort,
    /// It has another length than the manifest gives.
    #[error("has {found} bytes, not {expected}")]
    #[non_exhaustive]
    Length {
        /// The manifest's length, in bytes.
        expected: u64,
        /// The file's.
        found: u64,
    },
    /// The marker or the manifest does not end with its own checksum.
    #[error("fails its checksum")]
    Checksum,
    /// The marker or the manifest gives a version that it cannot have.
    #[error("is damaged: it claims format version {found}, not {expected}")]
    #[non_exhaustive]
    Version {
        /// The version that this release writes.
        expected: u32,
        /// The file's.
        found: u32,
    },
    /// The marker or the manifest does not have the fields of its version.
    #[error("makes no sense ({cause})")]
    #[non_exhaustive]
    Fields {
        /// What the reader of JSON found.
        cause: String,
    },
    /// The manifest is of another search than the marker.
    #[error("disagrees with {MARKER}")]
    OtherMarker,
    /// Neither the marker nor the manifest says whose store this is.
    #[error("and the manifest are both damaged, so delete the folder first")]
    Unidentified,
    /// The manifest has numbers that no search writes.
    #[error("describes an impossible search")]
    ImpossibleSearch,
    /// The manifest's colours or jumps are not those of its board.
    #[error("has rules that are not its board's")]
    OtherRules,
    /// The manifest's sets of holes do not suit its board.
    #[error("has an impossible layout")]
    ImpossibleLayout,
    /// The search must have this file, and the manifest does not list it.
    #[error("is not in the manifest")]
    Unlisted,
    /// A data file's index is not the one that the manifest vouches for.
    #[error("has an index that fails its checksum")]
    IndexChecksum,
    /// A data file's index does not describe its frames.
    #[error("has an index that does not fit it")]
    IndexMisfit,
    /// A frame is not the one that the index vouches for.
    #[error("fails its checksum in frame {frame}")]
    #[non_exhaustive]
    FrameChecksum {
        /// The frame, counted from 0.
        frame: usize,
        /// The index's CRC-32.
        expected: u32,
        /// The frame's.
        found: u32,
    },
    /// A frame does not decompress to the length that the index gives.
    #[error("cannot be decompressed in frame {frame}")]
    #[non_exhaustive]
    Compression {
        /// The frame, counted from 0.
        frame: usize,
    },
    /// A frame does not hold tiles of its layer.
    #[error("makes no sense in frame {frame}")]
    #[non_exhaustive]
    Tiles {
        /// The frame, counted from 0.
        frame: usize,
    },
    /// A frame of a file of counts does not match that of its winning file.
    #[error("does not fit its winning positions in frame {frame}")]
    #[non_exhaustive]
    Counts {
        /// The frame, counted from 0.
        frame: usize,
    },
    /// A frame of a transition file does not match that of its layer file.
    #[error("does not fit its layer in frame {frame}")]
    #[non_exhaustive]
    Transitions {
        /// The frame, counted from 0.
        frame: usize,
    },
    /// A transition file has fewer frames than its layer file.
    #[error("has too few frames")]
    TooFewFrames,
}

/// Something that a manifest says of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Claim {
    /// The number of positions, transitions or winning positions at a depth.
    #[error("a total for depth {depth}")]
    #[non_exhaustive]
    Total {
        /// The depth.
        depth: usize,
    },
    /// Whether it has counted its transitions.
    #[error("its transitions")]
    Transitions,
    /// How the search ended.
    #[error("the finals or the number of solutions")]
    Outcome,
}

fn beside(kept: Size) -> String {
    if kept.0 == 0 { String::new() } else { format!(", beside {kept} of stores that are kept") }
}

impl From<StoreFault> for Error {
    fn from(fault: StoreFault) -> Self {
        use StoreFault::*;
        let kind = match fault {
            Damaged { .. } | Contradiction { .. } | Misstated { .. } => ErrorKind::Damaged,
            NewerFormat { .. } => ErrorKind::NewerFormat,
            Unfinished { .. } => ErrorKind::Undecided(crate::base::Limit::Time),
            PastLimit { .. } => ErrorKind::Undecided(crate::base::Limit::Disk),
            BeingWritten { .. } => ErrorKind::Io,
            NoStore { .. }
            | NotAFolder { .. }
            | NotAStore { .. }
            | Occupied { .. }
            | OtherKind { .. }
            | OtherPuzzle { .. }
            | NotInCache { .. } => ErrorKind::Input,
        };
        let advice = remedy(&fault);
        Self::of(kind, fault).with_advice(advice)
    }
}

fn remedy(fault: &StoreFault) -> Option<String> {
    Some(match fault {
        StoreFault::Damaged { backward, .. } => {
            let flag = if *backward { " --backward" } else { "" };
            format!("rebuild it with the same `lastpeg explore{flag}`, or delete the store")
        }
        StoreFault::Contradiction { .. } | StoreFault::Misstated { .. } => {
            "delete the store and explore again".into()
        }
        StoreFault::Unfinished { .. } => "run the same `lastpeg explore` again to resume".into(),
        StoreFault::NoStore { .. } => "`lastpeg explore` makes one with the same flags".into(),
        _ => return None,
    })
}
