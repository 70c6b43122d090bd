//! What a manifest says of one search.

use serde::{Deserialize, Serialize};

use super::files::Files;
use super::frames::FileInfo;
use super::names::{FileKind, MANIFEST, VERDICTS, part_name};
use crate::base::{Count, Error, Result};
use crate::engine::bitset::{Layout, Slicing};
use crate::engine::matrix::{Progress, Split};
use crate::peg::{Board, Direction, Position, Puzzle, Symmetry};

/// Where a table keeps each winning position's number of solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Counts {
    None,
    /// In files of their own.
    Apart,
    /// In the winning files, which version 1 wrote.
    #[default]
    Joined,
}

/// One search, as far as it has got.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableInfo {
    /// The layers are folded by the symmetries that fix all of these; `None` for no folding.
    pub fold: Option<Vec<u128>>,
    pub layout: Layout,
    /// Whether each depth past the first has, or is to get, a transition file.
    pub transitions: bool,
    /// Whether those leave out the jumps that are images of others in the same tile.
    #[serde(default)]
    pub folded_transitions: bool,
    /// Whether it has no layers, but only the winning set.
    #[serde(default)]
    pub winning_only: bool,
    #[serde(default)]
    pub counts: Counts,
    /// Whether the last run did all that it was asked.
    pub finished: bool,
    /// The depth at which the last run was to stop, for as long as that run is unfinished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_depth: Option<usize>,
    /// Whether no step can be made from the last depth.
    pub complete: bool,
    /// The one-peg positions reached.
    pub finals: Vec<u128>,
    /// In decimal, once the winning set is known.
    pub solutions: Option<String>,
    pub depths: Vec<Depth>,
    /// In a checkpoint whose layers outgrew the memory: what is still needed of the last depth, unless that
    /// has a layer file, and then what is made of the next.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<PartInfo>,
    /// The key of the last tile of the next depth that has been made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub made_to: Option<u64>,
    /// If the parts have submatrices, and not tiles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matrices: Option<MatrixInfo>,
    /// Whether a backward search has, or is to get, a table of verdicts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub verdicts: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict_file: Option<FileInfo>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatrixInfo {
    pub split: Split,
    pub fingerprint: u32,
    /// Of the step from the last depth.
    pub progress: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartInfo {
    pub depth: usize,
    pub number: usize,
    pub file: FileInfo,
}

impl PartInfo {
    pub fn name(&self) -> String {
        part_name(self.depth, self.number)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Depth {
    pub positions: u64,
    pub transitions: Option<u64>,
    /// In a checkpoint, if they were asked for: its positions up to symmetry.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distinct: Option<u64>,
    /// Whether a limited width left positions out here.
    pub narrowed: bool,
    pub layer_file: Option<FileInfo>,
    pub transition_file: Option<FileInfo>,
    pub winning: Option<Winning>,
    pub counts_file: Option<FileInfo>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ahead_file: Option<FileInfo>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub behind_file: Option<FileInfo>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Winning {
    pub positions: u64,
    pub file: FileInfo,
}

impl Depth {
    pub fn file(&self, kind: FileKind) -> Option<FileInfo> {
        match kind {
            FileKind::Layer => self.layer_file,
            FileKind::Transitions => self.transition_file,
            FileKind::Winning => self.winning.map(|winning| winning.file),
            FileKind::Counts => self.counts_file,
            FileKind::Ahead => self.ahead_file,
            FileKind::Behind => self.behind_file,
        }
    }

    /// Notes the `file` of a set of that `kind`, which has so many `positions`.
    pub fn note(&mut self, kind: FileKind, file: FileInfo, positions: u64) {
        match kind {
            FileKind::Layer => self.layer_file = Some(file),
            FileKind::Transitions => self.transition_file = Some(file),
            FileKind::Winning => self.winning = Some(Winning { positions, file }),
            FileKind::Counts => self.counts_file = Some(file),
            FileKind::Ahead => self.ahead_file = Some(file),
            FileKind::Behind => self.behind_file = Some(file),
        }
    }

    pub fn forget(&mut self, kind: FileKind) {
        match kind {
            FileKind::Layer => self.layer_file = None,
            FileKind::Transitions => self.transition_file = None,
            FileKind::Winning => self.winning = None,
            FileKind::Counts => self.counts_file = None,
            FileKind::Ahead => self.ahead_file = None,
            FileKind::Behind => self.behind_file = None,
        }
    }
}

pub fn impossible_layout(files: &Files) -> Error {
    files.damaged(MANIFEST, "has an impossible layout")
}

impl TableInfo {
    /// The symmetries that `fold` stands for.
    pub fn group(board: &Board, fold: Option<&[u128]>) -> Vec<Symmetry> {
        let fixed: Vec<_> = fold.unwrap_or_default().iter().map(|&n| Position(n)).collect();
        let mut group = Symmetry::group(board, &fixed);
        group.truncate(if fold.is_some() { usize::MAX } else { 1 });
        group
    }

    /// `files` are the store's, to be named if the layout is impossible.
    pub fn slicing(&self, board: &Board, files: &Files) -> Result<Slicing> {
        let slicing = Slicing::new(board, &Self::group(board, self.fold.as_deref()), self.layout);
        slicing.ok_or_else(|| impossible_layout(files))
    }

    /// Whether `depth`, which has that number, has its layer file and any transition file.
    pub fn has_files(&self, number: usize, depth: &Depth) -> bool {
        let wants_transitions = self.transitions && number > 0;
        depth.layer_file.is_some() && (depth.transition_file.is_some() || !wants_transitions)
    }

    /// Whether nothing was cut off.
    pub fn is_exhaustive(&self) -> bool {
        self.is_whole() && !self.is_narrowed()
    }

    /// Whether it goes as deep as there is anything to find.
    pub fn is_whole(&self) -> bool {
        self.complete || self.winning_only
    }

    /// Whether winning positions have their numbers of solutions.
    pub fn has_counts(&self) -> bool {
        self.counts != Counts::None
    }

    /// The files with every position that it knows the start to lead to.
    pub fn reached_kind(&self) -> FileKind {
        if self.winning_only { FileKind::Winning } else { FileKind::Layer }
    }

    /// Whether a limited width left anything out.
    pub fn is_narrowed(&self) -> bool {
        self.depths.iter().any(|depth| depth.narrowed)
    }

    pub fn solutions(&self) -> Option<Count> {
        self.solutions.as_deref().and_then(Count::parse)
    }

    /// Each file, with its depth and kind.
    pub fn files(&self) -> impl Iterator<Item = (usize, FileKind, FileInfo)> + '_ {
        self.depths.iter().enumerate().flat_map(|(number, depth)| {
            FileKind::ALL
                .into_iter()
                .filter_map(move |kind| Some((number, kind, depth.file(kind)?)))
        })
    }

    /// Every file that it lists, with its name.
    pub fn named_files(&self, direction: Direction) -> impl Iterator<Item = (String, FileInfo)> {
        let parts = self.parts.iter().map(|part| (part.name(), part.file));
        let files =
            self.files().map(move |(depth, kind, info)| (kind.file_name(direction, depth), info));
        files.chain(parts).chain(self.verdict_file.map(|info| (VERDICTS.to_owned(), info)))
    }

    /// How many depths it has come to. A search of the winning set alone lists them all from the start,
    /// and has got as far as its last file.
    pub fn depths_reached(&self) -> usize {
        let last_file = || self.files().map(|(depth, ..)| depth + 1).max().unwrap_or(0);
        if self.winning_only { last_file() } else { self.depths.len() }
    }

    /// The size of its files, but for any parts and verdicts.
    pub fn bytes(&self) -> u64 {
        self.files().fold(0, |sum, (.., file)| file.bytes.saturating_add(sum))
    }

    /// The names of those of its files that `later` does not list.
    pub fn dropped_by(&self, later: &Self, direction: Direction) -> Vec<String> {
        let is_listed = |depth: usize, kind| later.depths.get(depth)?.file(kind);
        let files = self.files().filter(|&(depth, kind, _)| is_listed(depth, kind).is_none());
        let parts = self.parts.iter().filter(|part| !later.parts.contains(part));
        let names = files.map(|(depth, kind, _)| kind.file_name(direction, depth));
        names.chain(parts.map(PartInfo::name)).collect()
    }

    /// Whether a depth of the winning set is without the file of counts that it should have.
    fn lacks_counts(&self) -> bool {
        let lacks = |depth: &Depth| depth.winning.is_some() && depth.counts_file.is_none();
        self.counts == Counts::Apart && self.depths.iter().any(lacks)
    }

    /// Whether the numbers are ones that a search could have written, so that readers may trust them.
    pub(super) fn is_sound(&self, puzzle: &Puzzle, direction: Direction) -> bool {
        let board = puzzle.board();
        let last = direction.pegs_after(direction.first_pegs(puzzle), self.depths.len().max(1) - 1);
        let fits = |of: fn(&Depth) -> u64| {
            self.depths.iter().try_fold(0u64, |sum, depth| sum.checked_add(of(depth))).is_some()
        };
        last.is_some_and(|pegs| (1..=board.holes().len()).contains(&(pegs as usize)))
            && self.fold.iter().flatten().chain(&self.finals).all(|&n| n <= board.full().0)
            && self.solutions.is_some() == self.solutions().is_some()
            && !(self.finished && self.depths.is_empty())
            && !(self.winning_only && (direction == Direction::Backward || self.is_narrowed()))
            && !(self.finished && self.lacks_counts())
            && (self.verdict_file.is_none()
                || direction == Direction::Backward && self.is_exhaustive())
            && fits(|depth| depth.positions)
            && fits(|depth| depth.distinct.unwrap_or(0))
            && fits(|depth| depth.transitions.unwrap_or(0))
            && fits(|depth| depth.winning.map_or(0, |winning| winning.positions))
    }
}
