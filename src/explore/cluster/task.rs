//! What a task is told and what it reports, and the small files that say so.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::{Error, ErrorKind, Result};
use crate::engine::matrix::{Split, Sums};
use crate::explore::tile_task::TileTask;
use crate::peg::Direction;
use crate::store::{Identity, Piece, TableInfo};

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
