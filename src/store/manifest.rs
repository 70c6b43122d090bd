//! The marker, which says whose store a folder is, and the manifest, which is the only word on what
//! is finished.

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::frames::FileRecord;
use super::volume::Volume;
use crate::bitset::{Layout, Slicing};
use crate::peg::{Board, Direction, Goal, Lattice, Position, Puzzle, Symmetry};
use crate::search::Width;
use crate::{Count, Error, ErrorKind, Result};

pub const MARKER: &str = "lastpeg-store";
pub const MANIFEST: &str = "manifest";

const VERSION: u32 = 1;
const FIRST_WORDS: &str = "lastpeg store ";
const MOST_BYTES: u64 = 1 << 20;

/// What a store is of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "WrittenIdentity", into = "WrittenIdentity")]
pub struct Identity {
    pub puzzle: Puzzle,
    pub width: Option<Width>,
}

#[derive(Serialize, Deserialize)]
struct WrittenIdentity {
    board: String,
    triangular: bool,
    start: String,
    goal: Option<u64>,
    width: Option<Width>,
}

impl From<Identity> for WrittenIdentity {
    fn from(Identity { puzzle, width }: Identity) -> Self {
        let board = puzzle.board();
        Self {
            board: board.name().to_owned(),
            triangular: board.lattice() == Lattice::Triangular,
            start: board.grid(puzzle.start()),
            goal: puzzle.goal().position().map(Position::number),
            width,
        }
    }
}

impl TryFrom<WrittenIdentity> for Identity {
    type Error = Error;

    fn try_from(written: WrittenIdentity) -> Result<Self> {
        let lattice = if written.triangular { Lattice::Triangular } else { Lattice::Square };
        let (board, start) = Board::from_grid(&written.board, lattice, &written.start)?;
        let goal = written.goal.map_or(Goal::Any, |number| Goal::Position(Position(number)));
        Ok(Self { puzzle: Puzzle::new(board, start)?.with_goal(goal)?, width: written.width })
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.puzzle.fmt(f)?;
        self.width.map_or(Ok(()), |width| write!(f, ", width {} {}", width.positions, width.keep))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    pub identity: Identity,
    pub forward: Option<TableRecord>,
    pub backward: Option<TableRecord>,
}

/// One search, as far as it has got.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableRecord {
    /// The layers are folded by the symmetries that fix all of these; `None` for no folding.
    pub fold: Option<Vec<u64>>,
    pub layout: Layout,
    /// Whether each depth past the first has, or is to get, a transition file.
    pub transitions: bool,
    /// Whether the last run did all that it was asked.
    pub finished: bool,
    /// Whether no step can be made from the last depth.
    pub complete: bool,
    /// The one-peg positions reached.
    pub finals: Vec<u64>,
    /// In decimal, once the winning set is known.
    pub solutions: Option<String>,
    pub depths: Vec<Depth>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Depth {
    pub positions: u64,
    pub transitions: Option<u64>,
    /// Whether a limited width left positions out here.
    pub narrowed: bool,
    pub layer_file: Option<FileRecord>,
    pub transition_file: Option<FileRecord>,
    pub winning: Option<Winning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Winning {
    pub positions: u64,
    pub file: FileRecord,
}

/// The files that a depth may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Layer,
    Transitions,
    Winning,
}

impl FileKind {
    pub const ALL: [Self; 3] = [Self::Layer, Self::Transitions, Self::Winning];

    pub fn file_name(self, direction: Direction, depth: usize) -> String {
        let stem = match (self, direction) {
            (Self::Layer, Direction::Forward) => "layer",
            (Self::Layer, Direction::Backward) => "backward",
            (Self::Transitions, _) => "transitions",
            (Self::Winning, _) => "winning",
        };
        format!("{stem}-{depth:02}")
    }

    /// Whether `name` is one that [`file_name`](Self::file_name) gives.
    pub fn is_file_name(name: &str) -> bool {
        let depth = name.rsplit('-').next().and_then(|digits| digits.parse().ok());
        let gives = |depth, kind: Self| Direction::BOTH.map(|d| kind.file_name(d, depth));
        depth.is_some_and(|depth| Self::ALL.iter().any(|&k| gives(depth, k).contains(&name.into())))
    }
}

impl Depth {
    pub fn file(&self, kind: FileKind) -> Option<FileRecord> {
        match kind {
            FileKind::Layer => self.layer_file,
            FileKind::Transitions => self.transition_file,
            FileKind::Winning => self.winning.map(|winning| winning.file),
        }
    }

    pub fn forget(&mut self, kind: FileKind) {
        match kind {
            FileKind::Layer => self.layer_file = None,
            FileKind::Transitions => self.transition_file = None,
            FileKind::Winning => self.winning = None,
        }
    }
}

impl TableRecord {
    /// The symmetries that `fold` stands for.
    pub fn group(board: &Board, fold: Option<&[u64]>) -> Vec<Symmetry> {
        let fixed: Vec<_> = fold.unwrap_or_default().iter().map(|&n| Position(n)).collect();
        let mut group = Symmetry::group(board, &fixed);
        group.truncate(if fold.is_some() { usize::MAX } else { 1 });
        group
    }

    pub fn slicing(&self, board: &Board) -> Option<Slicing> {
        Slicing::new(board, &Self::group(board, self.fold.as_deref()), self.layout)
    }

    /// Whether `depth`, which has that number, has its layer file and any transition file.
    pub fn has_files(&self, number: usize, depth: &Depth) -> bool {
        let wants_transitions = self.transitions && number > 0;
        depth.layer_file.is_some() && (depth.transition_file.is_some() || !wants_transitions)
    }

    /// Whether nothing was cut off.
    pub fn is_exhaustive(&self) -> bool {
        self.complete && !self.is_narrowed()
    }

    /// Whether a limited width left anything out.
    pub fn is_narrowed(&self) -> bool {
        self.depths.iter().any(|depth| depth.narrowed)
    }

    pub fn solutions(&self) -> Option<Count> {
        self.solutions.as_deref().and_then(Count::parse)
    }

    /// The depth, kind and record of each file.
    pub fn files(&self) -> impl Iterator<Item = (usize, FileKind, FileRecord)> + '_ {
        self.depths.iter().enumerate().flat_map(|(number, depth)| {
            FileKind::ALL
                .into_iter()
                .filter_map(move |kind| Some((number, kind, depth.file(kind)?)))
        })
    }

    /// Whether the numbers are ones that a search could have written, so that readers may trust them.
    fn is_sound(&self, puzzle: &Puzzle, direction: Direction) -> bool {
        let board = puzzle.board();
        let last = direction.pegs_after(direction.first_pegs(puzzle), self.depths.len().max(1) - 1);
        let fits = |of: fn(&Depth) -> u64| {
            self.depths.iter().try_fold(0u64, |sum, depth| sum.checked_add(of(depth))).is_some()
        };
        last.is_some_and(|pegs| (1..=board.holes().len()).contains(&(pegs as usize)))
            && self.fold.iter().flatten().chain(&self.finals).all(|&n| n <= board.full().0)
            && self.solutions.is_some() == self.solutions().is_some()
            && !(self.finished && self.depths.is_empty())
            && fits(|depth| depth.positions)
            && fits(|depth| depth.transitions.unwrap_or(0))
            && fits(|depth| depth.winning.map_or(0, |winning| winning.positions))
    }
}

impl Manifest {
    pub fn new(identity: Identity) -> Self {
        Self { identity, forward: None, backward: None }
    }

    pub fn table(&self, direction: Direction) -> Option<&TableRecord> {
        match direction {
            Direction::Forward => self.forward.as_ref(),
            Direction::Backward => self.backward.as_ref(),
        }
    }

    pub fn set_table(&mut self, direction: Direction, table: TableRecord) {
        match direction {
            Direction::Forward => self.forward = Some(table),
            Direction::Backward => self.backward = Some(table),
        }
    }

    /// The name and record of every file listed.
    pub fn files(&self) -> impl Iterator<Item = (String, FileRecord)> + '_ {
        Direction::BOTH.into_iter().flat_map(|direction| {
            let files = self.table(direction).into_iter().flat_map(TableRecord::files);
            files.map(move |(depth, kind, record)| (kind.file_name(direction, depth), record))
        })
    }

    /// `None` if there is no manifest.
    pub fn read(volume: &Volume) -> Result<Option<Self>> {
        let Some(manifest) = read_sealed::<Self>(volume, MANIFEST)? else { return Ok(None) };
        let sound = |d| manifest.table(d).is_none_or(|t| t.is_sound(&manifest.identity.puzzle, d));
        match Direction::BOTH.into_iter().all(sound) {
            true => Ok(Some(manifest)),
            false => Err(volume.damaged(MANIFEST, "describes an impossible search")),
        }
    }
}

impl Identity {
    /// What the marker says; `None` if there is no marker.
    pub fn read(volume: &Volume) -> Result<Option<Self>> {
        read_sealed(volume, MARKER)
    }
}

fn last_line(text: &[u8]) -> String {
    format!("crc32 {:08x}\n", crc32fast::hash(text))
}

/// Writes three lines: the format version, `value` as JSON, and a checksum of both.
pub fn write_sealed(volume: &Volume, name: &str, value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string(value).map_err(Error::internal)?;
    let mut text = format!("{FIRST_WORDS}{VERSION}\n{json}\n");
    text += &last_line(text.as_bytes());
    let mut file = volume.create(name)?;
    file.write(text.as_bytes())?;
    file.publish()?;
    volume.sync()
}

fn read_sealed<T: DeserializeOwned>(volume: &Volume, name: &str) -> Result<Option<T>> {
    let Some(bytes) = volume.read_small(name, MOST_BYTES)? else { return Ok(None) };
    let (text, last) = bytes.split_at(bytes.len().saturating_sub(last_line(b"").len()));
    let intact = last == last_line(text).as_bytes();
    let text = String::from_utf8_lossy(text);
    let (first, json) = text.split_once('\n').unwrap_or_default();
    let version = first.strip_prefix(FIRST_WORDS).and_then(|digits| digits.parse::<u32>().ok());
    match (intact, version) {
        (true, Some(VERSION)) => serde_json::from_str(json)
            .map(Some)
            .map_err(|cause| volume.damaged(name, format_args!("makes no sense ({cause})"))),
        (true, Some(newer)) if newer > VERSION => Err(Error::new(
            ErrorKind::NewerFormat,
            format_args!(
                "{} has format version {newer}, and this lastpeg reads up to {VERSION}; upgrade it",
                volume.path(name).display()
            ),
        )),
        (_, Some(other)) if other != VERSION => Err(volume.damaged(
            name,
            format_args!("is damaged: it claims format version {other}, not {VERSION}"),
        )),
        _ => Err(volume.damaged(name, "fails its checksum")),
    }
}
