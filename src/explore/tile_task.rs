//! One step on tiles, described so that it can be made here or by the workers of an executor.

use serde::{Deserialize, Serialize};

use crate::base::Result;
use crate::engine::bitset::{BoundLists, Layer, Tile};
use crate::engine::search::{Engine, LayerBuilder, Mirror};
use crate::peg::{Direction, Position};
use crate::store::FileKind;

/// A set of tiles that is to be made. On a cluster, each task has its own list of keys: those of `within`, or else those to make.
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
