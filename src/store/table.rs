//! One search's files, read a frame at a time.

use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;

use super::codec::{self, Body, Frame, StoredTile};
use super::files::Files;
use super::frame_cache::{FrameCache, Lazy};
use super::frames::{FrameFile, MISFIT};
use super::identity::Identity;
use super::names::{FileKind, MANIFEST};
use super::table_info::{Counts, TableInfo};
use super::tile_file::TileFile;
use crate::base::kernel::Kernel;
use crate::base::span::tasks;
use crate::base::{Error, ErrorKind, Result, Size, Tick};
use crate::engine::bitset::{Layer, Pool, Slicing};
use crate::engine::search::{Engine, LayerBuilder, Transitions};
use crate::peg::{Direction, Position, Puzzle};

pub struct Table {
    pub files: Files,
    pub identity: Identity,
    pub direction: Direction,
    pub info: TableInfo,
    pub slicing: Arc<Slicing>,
    /// What frames are parsed with.
    pub(super) kernel: Kernel,
    engine: Lazy<Engine>,
    pub(super) frame_cache: FrameCache,
}

impl Table {
    pub fn open(
        files: &Files,
        identity: &Identity,
        direction: Direction,
        info: &TableInfo,
    ) -> Result<Self> {
        let slicing = info.slicing(identity.puzzle.board(), files)?;
        Ok(Self::with_slicing(files, identity, direction, info, Arc::new(slicing)))
    }

    pub fn with_slicing(
        files: &Files,
        identity: &Identity,
        direction: Direction,
        info: &TableInfo,
        slicing: Arc<Slicing>,
    ) -> Self {
        Self {
            files: files.clone(),
            identity: identity.clone(),
            direction,
            info: info.clone(),
            slicing,
            kernel: Kernel::selected().unwrap_or(Kernel::Portable),
            engine: Lazy::default(),
            frame_cache: FrameCache::of(info),
        }
    }

    /// This table, able to go on if its store is removed.
    pub fn pinned(self) -> Result<Self> {
        let names = self.info.named_files(self.direction).map(|(name, _)| name);
        Ok(Self { files: self.files.pinned(names)?, ..self })
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.identity.puzzle
    }

    /// The depth at which positions have `pegs` pegs, whether or not the search got that far.
    pub fn depth_with(&self, pegs: u32) -> Option<usize> {
        let first = self.direction.first_pegs(self.puzzle());
        let steps = match self.direction {
            Direction::Forward => first.checked_sub(pegs),
            Direction::Backward => pegs.checked_sub(first),
        };
        steps.map(|steps| steps as usize)
    }

    pub fn pegs_at(&self, depth: usize) -> u32 {
        self.direction.pegs_after(self.direction.first_pegs(self.puzzle()), depth).unwrap_or(0)
    }

    /// Keeps the unpacked frames to half of a `budget`.
    pub fn keep_within(&self, budget: Size) {
        self.frame_cache.limit(budget.0 / 2);
    }

    /// What it takes to make sense of transition files.
    pub fn engine(&self) -> Result<&Engine> {
        let make = || {
            let pool = Pool::new(0, Vec::new());
            Ok(Engine::new(self.slicing.clone(), self.direction, Kernel::selected()?, pool))
        };
        self.engine.get(make)
    }

    /// `None` if the manifest lists no such file.
    pub fn file(&self, kind: FileKind, depth: usize) -> Result<Option<FrameFile>> {
        let info = self.info.depths.get(depth).and_then(|depth| depth.file(kind));
        let open = |info| FrameFile::open(&self.files, kind.file_name(self.direction, depth), info);
        info.map(open).transpose()
    }

    /// A file that the table must have.
    pub fn required_file(&self, kind: FileKind, depth: usize) -> Result<FrameFile> {
        self.file(kind, depth)?.ok_or_else(|| self.unlisted(kind, depth))
    }

    fn unlisted(&self, kind: FileKind, depth: usize) -> Error {
        self.files.damaged(&kind.file_name(self.direction, depth), "is not in the manifest")
    }

    /// The error for a file that breaks the rules at `position`, though its checksums hold.
    pub fn contradiction(&self, kind: FileKind, position: Position) -> Error {
        let is_joined = kind == FileKind::Counts && self.info.counts == Counts::Joined;
        let kind = if is_joined { FileKind::Winning } else { kind };
        let name = kind.file_name(self.direction, self.depth_with(position.pegs()).unwrap_or(0));
        self.untrue(&name, format_args!("contradicts the rules at position {position}"))
    }

    /// The error for a manifest that has `claim` wrong, though its checksum holds.
    pub fn misstated(&self, claim: impl fmt::Display) -> Error {
        self.untrue(MANIFEST, format_args!("misstates {claim}"))
    }

    /// The same for one of the totals of `depth`.
    pub fn miscounted(&self, depth: usize) -> Error {
        self.misstated(format_args!("a total for depth {depth}"))
    }

    /// No search would rebuild such a file.
    pub(super) fn untrue(&self, name: &str, fault: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Damaged, format_args!("{} {fault}", self.files.path(name).display()))
            .advise("delete the store and explore again")
    }

    /// The files that hold the positions from which the goal can be reached.
    pub fn winning_kind(&self) -> FileKind {
        if self.direction == Direction::Forward { FileKind::Winning } else { FileKind::Layer }
    }

    /// The positions of a depth, if it has that kind. [`FileKind::Counts`] gives the winning set with its
    /// counts.
    pub(super) fn tile_file(&self, kind: FileKind, depth: usize) -> Result<Option<TileFile>> {
        let of_positions = if kind == FileKind::Counts { FileKind::Winning } else { kind };
        let Some(file) = self.file(of_positions, depth)? else { return Ok(None) };
        let body = match of_positions {
            FileKind::Winning if self.info.counts == Counts::Joined => Body::Joined,
            FileKind::Winning => Body::Numbered,
            _ => Body::Bits,
        };
        let is_apart = kind == FileKind::Counts && body != Body::Joined;
        let counts = is_apart.then(|| self.required_file(kind, depth)).transpose()?;
        if let Some(counts) = counts.as_ref().filter(|c| c.first_keys() != file.first_keys()) {
            return Err(counts.damaged(MISFIT));
        }
        let (pegs, slicing, kernel) = (self.pegs_at(depth), self.slicing.clone(), self.kernel);
        Ok(Some(TileFile { file, counts, body, pegs, slicing, kernel }))
    }

    /// Positions that the table must have.
    pub fn tiles(&self, kind: FileKind, depth: usize) -> Result<TileFile> {
        self.tile_file(kind, depth)?.ok_or_else(|| self.unlisted(kind, depth))
    }

    /// The transitions into the tiles of `layer`, which is the layer file's frame with that index.
    pub fn transitions(
        &self,
        file: &FrameFile,
        index: usize,
        layer: &Frame,
    ) -> Result<Vec<Transitions>> {
        let misfit = || file.damaged(format_args!("does not fit its layer in frame {index}"));
        if file.first_keys().get(index) != layer.keys.first() {
            return Err(misfit());
        }
        let (engine, bytes) = (self.engine()?, file.unpacked(index)?);
        let is_folded = self.info.folded_transitions;
        let parse = |(tile, body): (&StoredTile, _)| {
            Transitions::new(engine, &tile.tile(), is_folded, body)?.ok_or_else(misfit)
        };
        layer.tiles.iter().zip(layer.bodies(&bytes).ok_or_else(misfit)?).map(parse).collect()
    }

    /// Calls `visit` on every tile of a file, from all threads, with the share of the file that the
    /// tile is.
    pub fn each_tile(
        &self,
        kind: FileKind,
        depth: usize,
        visit: impl Fn(&StoredTile, f64) -> Result<()> + Sync,
    ) -> Result<()> {
        let file = self.tiles(kind, depth)?;
        let frames = file.frames();
        (0..frames).into_par_iter().with_max_len(4).try_for_each(tasks(|index| {
            let tiles = file.frame(index)?.tiles;
            tiles.iter().try_for_each(|tile| visit(tile, 1.0 / (frames * tiles.len()) as f64))
        }))
    }

    /// Reads a depth back for a search to go on from.
    pub fn load(&self, engine: &Engine, kind: FileKind, depth: usize, tick: Tick) -> Result<Layer> {
        let frames = self.tiles(kind, depth)?.frames();
        let builder =
            engine.builder(self.pegs_at(depth), frames as u64 * u64::from(2 * codec::FRAME_BLOCKS));
        let add = |tile: &StoredTile, _| tick(0.0).and_then(|()| add(engine, kind, tile, &builder));
        self.each_tile(kind, depth, add).map(|()| builder.finish())
    }

    /// The same for the tiles that are `wanted` of some `frames`.
    pub fn load_some(
        &self,
        engine: &Engine,
        (kind, depth): (FileKind, usize),
        frames: &[usize],
        wanted: impl Fn(u64) -> bool + Sync,
    ) -> Result<Layer> {
        let file = self.tiles(kind, depth)?;
        let builder = engine
            .builder(self.pegs_at(depth), frames.len() as u64 * u64::from(2 * codec::FRAME_BLOCKS));
        frames.par_iter().try_for_each(|&frame| {
            let tiles = file.frame(frame)?.tiles;
            tiles
                .iter()
                .filter(|tile| wanted(tile.key))
                .try_for_each(|tile| add(engine, kind, tile, &builder))
        })?;
        Ok(builder.finish())
    }
}

fn add(engine: &Engine, kind: FileKind, tile: &StoredTile, builder: &LayerBuilder) -> Result<()> {
    if kind != FileKind::Counts {
        return builder.add(&tile.tile());
    }
    let (counts, limbs) = tile.count_words();
    engine.add_counted(&tile.tile(), limbs, counts, builder)
}
