//! Sets that are made and wait for their files. A small one has too few frames to keep many threads busy, so
//! several depths are written side by side.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use crate::base::span::{join, tasks};
use crate::base::{Result, Tick};
use crate::engine::bitset::{Layer, Tile};
use crate::engine::search::Engine;
use crate::peg::Direction;
use crate::store::{FileInfo, FileKind, TableInfo, Writer};

pub struct Unwritten {
    pub kind: FileKind,
    pub depth: usize,
    pub layer: Arc<Layer>,
    /// The layer before, if the transitions from it are still to be found.
    pub before: Option<Arc<Layer>>,
}

/// A set's file, and its transitions: how many there are, and their file if the table keeps them.
type Written = (FileInfo, Option<(u64, Option<FileInfo>)>);

/// The table that the files are of.
#[derive(Clone, Copy)]
pub struct TableWriter<'a> {
    pub writer: &'a Writer,
    pub engine: &'a Engine,
    pub direction: Direction,
}

impl Unwritten {
    /// The memory that it holds on to.
    pub fn bytes(&self) -> u64 {
        self.layer.bytes() + self.before.as_ref().map_or(0, |before| before.bytes())
    }

    fn write(&self, into: TableWriter, info: &TableInfo, tick: Tick) -> Result<Written> {
        let TableWriter { writer, engine, direction } = into;
        let name = |kind: FileKind| kind.file_name(direction, self.depth);
        let own = |tick: Tick| match self.kind {
            FileKind::Counts => writer.write_counts(&name(self.kind), &self.layer, tick),
            _ => writer.write_layer(&name(self.kind), engine, &self.layer, tick),
        };
        let Some(before) = &self.before else { return Ok((own(tick)?, None)) };
        let total = AtomicU64::new(0);
        let body = |tile: &Tile, out: &mut Vec<u8>| {
            let found = engine.append_transitions(before, (tile, info.folded_transitions), out)?;
            total.fetch_add(found, Relaxed);
            Ok(())
        };
        let transitions = || match info.transitions {
            true => (writer)
                .write_tiles(&name(FileKind::Transitions), &self.layer, tick, |_, tile, out| {
                    body(tile, out)
                })
                .map(Some),
            false => self.layer.each_tile(tick, |tile| body(tile, &mut Vec::new())).map(|()| None),
        };
        // The transitions take far longer, so progress goes by them.
        let (transitions, file) = join(transitions, || own(&|_| tick(0.0)));
        Ok((file?, Some((total.into_inner(), transitions?))))
    }
}

/// Writes all `sets` and notes their files in `info`.
pub fn write(
    sets: &[Unwritten],
    into: TableWriter,
    info: &mut TableInfo,
    tick: Tick,
) -> Result<()> {
    let tick = &|share| tick(share / sets.len() as f64);
    let each = sets.par_iter().with_max_len(1);
    let written = each.map(tasks(|set: &Unwritten| set.write(into, info, tick)));
    for (set, (file, transitions)) in sets.iter().zip(written.collect::<Result<Vec<_>>>()?) {
        let facts = &mut info.depths[set.depth];
        facts.note(set.kind, file, set.layer.positions());
        if let Some((count, file)) = transitions {
            (facts.transitions, facts.transition_file) = (Some(count), file);
        }
    }
    Ok(())
}
