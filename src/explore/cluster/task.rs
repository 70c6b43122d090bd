//! What a task is told and what it reports, and the small files that say so.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::{Error, ErrorKind, Result};
use crate::engine::bitset::{BoundLists, Layer, Tile};
use crate::engine::matrix::{Split, Sums};
use crate::engine::search::{Engine, LayerBuilder, Mirror};
use crate::peg::{Direction, Position};
use crate::store::{FileKind, Identity, Piece, TableInfo};

/// The file that all the tasks of a round read. It is written last.
pub const ROUND: &str = "round";

/// The search that a round is part of, and what its tasks have in common.
#[derive(Serialize, Deserialize)]
pub struct Round {
    pub version: String,
    pub store: PathBuf,
    pub identity: Identity,
    pub direction: Direction,
    pub info: TableInfo,
    pub step: Assignment,
}

#[derive(Serialize, Deserialize)]
pub enum Assignment {
    Tiles(TileTask),
    Slabs(SlabTask),
}

/// A set of tiles that is to be made. Each task has its own list of keys: those of `within`, or else those to make.
#[derive(Clone, Serialize, Deserialize)]
pub struct TileTask {
    /// What it is, and its depth.
    pub made: (FileKind, usize),
    pub direction: Direction,
    /// What it is one step on from, or has the depth of: a set of the store, or else these positions. Without either it is all of
    /// `within`.
    pub source: Option<(FileKind, usize)>,
    pub origins: Vec<u128>,
    /// The set that it must lie in, or in whose mirror.
    pub within: Option<(FileKind, usize)>,
    pub is_mirrored: bool,
    /// For each goal, pagoda functions with the least that they must weigh.
    pub bounds: BoundLists,
}

impl TileTask {
    /// With nothing yet to make it from.
    pub fn new(made: (FileKind, usize), direction: Direction) -> Self {
        let (source, origins, within, is_mirrored, bounds) = Default::default();
        Self { made, direction, source, origins, within, is_mirrored, bounds }
    }

    /// The layer of its `origins`, which have so many `pegs`, if it has any.
    pub fn first_layer(&self, engine: &Engine, pegs: u32) -> Result<Option<Layer>> {
        let origins = Vec::from_iter(self.origins.iter().copied().map(Position));
        (!origins.is_empty()).then(|| engine.layer_of(pegs, &origins)).transpose()
    }

    /// Adds to `into` what it makes from `source` and one `tile` of `within`. Where that is mirrored, `mirror` comes with its pegs.
    pub fn add(
        &self,
        engine: &Engine,
        source: Option<&Layer>,
        (tile, mirror): (&Tile, Option<(&Mirror, u32)>),
        into: &LayerBuilder,
    ) -> Result<()> {
        let add = |tile: &Tile| match source {
            Some(source) if self.made.0 == FileKind::Counts => {
                engine.add_paths(source, tile, None, into)
            }
            Some(source) => engine.add_within(source, tile, None, into),
            None => into.add(tile),
        };
        match mirror {
            Some((mirror, pegs)) => engine.with_mirror(mirror, tile, pegs, add),
            None => add(tile),
        }
    }
}

/// A step on matrices. Each task has its own list of chunks.
#[derive(Clone, Serialize, Deserialize)]
pub struct SlabTask {
    pub layout: (Split, u32),
    /// The old layer.
    pub pegs: u32,
    pub pieces: Vec<Piece>,
    /// Whether the new layer is wanted, or only the old one's counts.
    pub makes: bool,
    pub is_compressed: bool,
}

/// What a task has made. Its files are named from the folder that has the rounds.
#[derive(Default, Serialize, Deserialize)]
pub struct Outcome {
    pub pieces: Vec<Piece>,
    /// For tiles, a list of those in each piece.
    pub heads: Vec<Piece>,
    /// Of new tiles.
    pub positions: u64,
    pub distinct: u64,
    /// As [`step_share`](crate::engine::matrix::Matrices::step_share) gives them.
    pub sums: [Sums; 2],
    /// Of new tiles, or of old matrices: whether a step can be made from any, and the one-peg positions.
    pub can_go_on: bool,
    pub finals: Vec<u128>,
}

/// An outcome, or an error's kind and message.
pub type Report = Result<Outcome, (ErrorKind, String)>;

/// Writes a small file whole, or not at all. Several may write it at once.
pub fn put(path: &Path, value: &impl Serialize) -> Result<()> {
    let write = || {
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
        file.write_all(&serde_json::to_vec(value)?)?;
        Ok(file.persist(path).map(drop)?)
    };
    write().map_err(|cause| Error::io("write", path, cause))
}

/// `None` if there is no such file, or if a power cut has left only part of it.
pub fn get<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    match std::fs::read(path) {
        Ok(bytes) => Ok(serde_json::from_slice(&bytes).ok()),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::io("read", path, cause)),
    }
}
