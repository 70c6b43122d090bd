//! The driver's side of a round on tiles: it shares the keys out, and joins the pieces into a file of the store.

use std::sync::Mutex;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::executor::Cluster;
use super::rounds::Rounds;
use super::task::{Assignment, Outcome, ROUND};
use crate::base::{Result, Tick, lock};
use crate::engine::bitset::{BoundLists, Layer};
use crate::engine::search::{Engine, LayerSize, Mirror};
use crate::explore::tile_task::TileTask;
use crate::store::{FileKind, Piece, Table, TableInfo, TileHead, Writer};

/// A set of more blocks gets several tasks for each worker, since its keys differ in their work; and no task has more than
/// about the second number.
const MANY_BLOCKS: u64 = 1 << 20;
const MOST_BLOCKS: u64 = 1 << 28;

/// So many frames stand for a set.
const SAMPLE: usize = 128;

pub struct SharedTiles<'a> {
    pub(super) rounds: Rounds<'a>,
    /// The list of the tiles of each set that this run has made.
    heads: FxHashMap<(FileKind, usize), Piece>,
}

/// A set that has been made.
pub struct Made {
    pub positions: u64,
    pub size: LayerSize,
    pub(super) outcomes: Vec<Outcome>,
}

/// For a set that is one step on from another: the bounds that it is to keep, given a sample of that and all its blocks.
type Bounding<'a> = &'a mut dyn FnMut(&Layer, u64) -> Result<BoundLists>;

impl<'a> SharedTiles<'a> {
    pub fn open(cluster: Cluster<'a>, writer: &Writer) -> Result<Self> {
        Ok(Self { rounds: Rounds::open(cluster, writer)?, heads: FxHashMap::default() })
    }

    /// As [`Rounds::close`].
    pub fn close<T>(self, outcome: Result<T>) -> Result<T> {
        self.rounds.close(outcome)
    }

    /// Has `task` done, from the sets of `table`. Unless the new set is empty, its file is noted in `info`, for `writer` to commit.
    pub fn make(
        &mut self,
        task: TileTask,
        (table, engine): (&Table, &Engine),
        (writer, info): (&Writer, &mut TableInfo),
        bounding: Option<Bounding>,
        tick: Tick,
    ) -> Result<Made> {
        let (made @ (kind, depth), known) = (task.made, &self.heads);
        let shares = |rounds: &mut Rounds, step: &mut Assignment| {
            let set = task.within.or(task.source).unwrap_or(made);
            let heads = match known.get(&set) {
                Some(piece) => piece.heads(&rounds.files)?,
                None => scanned(table, set, tick)?,
            };
            let blocks = heads.iter().map(|head| u64::from(head.1)).sum::<u64>();
            if let (Assignment::Tiles(task), Some(bounding)) = (step, bounding) {
                let frames = table.tiles(set.0, set.1)?.frames();
                let sample = Vec::from_iter((0..frames).step_by(frames.div_ceil(SAMPLE)));
                task.bounds = bounding(&table.load_some(engine, set, &sample, |_| true)?, blocks)?;
            }
            let tasks = rounds.tasks((blocks / MOST_BLOCKS) as usize)?
                * if blocks > MANY_BLOCKS { 3 } else { 1 };
            let keys = keys(&task, heads, table, engine)?;
            Ok(keys.chunks(keys.len().div_ceil(tasks).max(1)).map(<[_]>::to_vec).collect())
        };
        let step = Assignment::Tiles(task.clone());
        let outcomes =
            self.rounds.run((writer, table.direction, &table.info), step, shares, &|share| {
                tick(0.9 * share)
            })?;

        let (files, mut heads) = (&self.rounds.files, Vec::new());
        outcomes
            .iter()
            .flat_map(|it| &it.heads)
            .try_for_each(|piece| piece.heads(files).map(|more| heads.extend(more)))?;
        let (positions, name) =
            (outcomes.iter().map(|it| it.positions).sum(), kind.file_name(table.direction, depth));
        if !heads.is_empty() {
            let pieces = Vec::from_iter(outcomes.iter().flat_map(|it| &it.pieces).cloned());
            let file = writer.join(&name, (files, &pieces), &heads, &|share| tick(0.1 * share))?;
            info.depths.resize_with(info.depths.len().max(depth + 1), Default::default);
            info.depths[depth].note(kind, file, positions);
            // An earlier run may have left one.
            self.rounds.clear(|other| !other.starts_with(&name))?;
            self.heads.insert(made, Piece::of_heads(files, name, &heads)?);
        }
        let (blocks, symmetries) =
            (heads.iter().map(|head| f64::from(head.1)).sum(), engine.slicing().group().len());
        let size = LayerSize {
            kept: positions as f64 / symmetries as f64,
            blocks,
            tiles: heads.len() as f64,
        };
        Ok(Made { positions, size, outcomes })
    }

    /// Removes the rounds, once the store has what they made.
    pub fn clear(&self) -> Result<()> {
        self.rounds.clear(|name| !name.starts_with(ROUND))
    }
}

/// The keys that the tasks go through, in the order of the tiles that they make. `heads` are those of the set that
/// they lie within, or else of the source.
fn keys(task: &TileTask, heads: Vec<TileHead>, table: &Table, engine: &Engine) -> Result<Vec<u64>> {
    let Some((_, depth)) = task.within else {
        let distinct = |mut keys: Vec<u64>| {
            keys.sort();
            keys.dedup();
            keys
        };
        let after = |heads: &[TileHead]| {
            distinct(heads.iter().flat_map(|it| engine.departures(it.0)).map(|way| way.1).collect())
        };
        return Ok(heads
            .par_chunks(1 << 12)
            .map(after)
            .reduce(Vec::new, |a, b| distinct([a, b].concat())));
    };
    let mirror = Mirror::new(table.puzzle(), engine.slicing()).filter(|_| task.is_mirrored);
    let place = |(key, _): TileHead| {
        let made = mirror
            .as_ref()
            .map_or(Ok(key), |it| engine.mirror_key(it, key, table.pegs_at(depth)))?;
        Ok((made, key))
    };
    let mut keys = heads.into_par_iter().map(place).collect::<Result<Vec<_>>>()?;
    keys.par_sort_unstable();
    Ok(keys.into_iter().map(|key| key.1).collect())
}

/// The tiles of a set that this run has not made.
fn scanned(table: &Table, (kind, depth): (FileKind, usize), tick: Tick) -> Result<Vec<TileHead>> {
    let heads = Mutex::new(Vec::new());
    table.each_tile(kind, depth, |tile, _| {
        lock(&heads).push((tile.key, tile.tile().blocks() as u32));
        tick(0.0)
    })?;
    Ok(std::mem::take(&mut lock(&heads)))
}
