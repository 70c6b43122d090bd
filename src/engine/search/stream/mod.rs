//! From one layer to the next, where the two don't fit in memory.
//!
//! The new tiles are made a batch at a time and written in order, compressed, as the *parts* of their
//! layer. Meanwhile the batch before is written, and the sources of the next are read, in the order of
//! their files. A part of the old layer is given back once no tile that is still to come pulls from it.

mod aside;
mod order;
mod spool;
#[cfg(test)]
mod tests;
mod window;

use aside::aside;
use order::{Rank, last_uses, rank, split_into_parts};
use rayon::prelude::*;
pub use spool::{Begun, Scratch, Spool};
use window::{Batch, Planner};

use super::engine::Engine;
use crate::base::{Result, Tick};
use crate::engine::bitset::{Bounds, Head, Layer, Part, Records};

/// Takes the records of one batch after another.
struct Output<'a> {
    spool: &'a mut dyn Spool,
    parts: Vec<Part>,
    /// Of the part that is being written.
    heads: Vec<Head>,
}

/// A batch that is ready to be written.
#[derive(Default)]
struct Made {
    records: Vec<Records>,
    /// If it ends a part: its last key, and the source's parts that no later tile needs.
    end: Option<(u64, Vec<usize>)>,
}

impl Output<'_> {
    fn write(&mut self, Made { records, end }: Made) -> Result<()> {
        for records in records.iter().filter(|records| !records.heads.is_empty()) {
            self.spool.append(records)?;
            self.heads.extend(&records.heads);
        }
        let Some((last_key, used_up)) = end else { return Ok(()) };
        let (file, heads) = (self.spool.seal(last_key, &used_up)?, std::mem::take(&mut self.heads));
        self.parts.extend(file.map(|file| Part { file, heads }));
        Ok(())
    }
}

impl Engine {
    /// What [`expand_within`](Self::expand_within) does, onto `spool`. It goes on from what is `begun`,
    /// whose transitions are not counted.
    pub fn stream(
        &self,
        mut source: Layer,
        (count, bounds): (bool, &Bounds),
        (spool, begun): (&mut dyn Spool, Option<Begun>),
        tick: Tick,
    ) -> Result<(Layer, u64)> {
        let (mut keys, pegs) = (self.next_keys(&source, tick)?, self.pegs_after(&source));
        keys.retain(|&key| begun.as_ref().is_none_or(|begun| rank(key) > rank(begun.last_key)));
        keys.par_sort_unstable_by_key(|&key| rank(key));
        let last_uses = last_uses(self, &source);
        let parts = split_into_parts(&keys, &source);
        let mut planner = Planner::new(self, &mut source, parts);
        let parts = begun.map(|begun| begun.parts).unwrap_or_default();
        let mut output = Output { spool, parts, heads: Vec::new() };

        let (mut next, mut made, mut transitions) = (planner.next(&source)?, Made::default(), 0);
        while let Some(Batch { keys: batch, ends_part, evicted, fetched }) = next {
            if let Some(parts) = source.parts_mut() {
                parts.move_window(&evicted, &fetched)?;
            }
            drop(fetched);
            let tick = |tiles: usize| tick(tiles as f64 / keys.len() as f64);
            let make = || self.records(&source, batch, (count, bounds), tick);
            let (read, (written, records)) =
                aside(|| planner.next(&source), || aside(|| output.write(made), make))
                    .and_then(|(read, rest)| Ok((read, rest?)))?;
            written?;
            self.fit_index(output.parts.iter().map(|part| part.heads.len()).sum())?;
            let (records, counts): (_, Vec<u64>) = records?.into_iter().unzip();
            (next, transitions) = (read?, transitions + counts.iter().sum::<u64>());

            let last_key = batch[batch.len() - 1];
            let done = if next.is_some() { rank(last_key) } else { Rank::LAST };
            let used_up = (0..last_uses.len()).filter(|&part| last_uses[part] <= done);
            made = Made { records, end: ends_part.then(|| (last_key, used_up.collect())) };
            if let (Some(parts), Some((_, used_up))) = (source.parts_mut(), &made.end) {
                used_up.iter().for_each(|&part| parts.give_back(part));
            }
        }
        drop((planner, source));
        output.write(made)?;
        output.spool.finish()?;
        Ok((Layer::of_parts(self.slicing.clone(), pegs, output.parts), transitions))
    }

    /// Makes the tiles `keys` on all threads, in runs, each with its number of transitions.
    fn records(
        &self,
        source: &Layer,
        keys: &[u64],
        (count, bounds): (bool, &Bounds),
        tick: impl Fn(usize) -> Result<()> + Sync,
    ) -> Result<Vec<(Records, u64)>> {
        let run = |keys: &[u64]| {
            self.with_workspace(|workspace| {
                let (mut records, mut transitions) = (Records::default(), 0);
                for &key in keys {
                    if let Some(made) = self.sum_within(source, key, count, bounds, workspace)?
                        && let Some((tile, positions)) =
                            self.collect(key, self.pegs_after(source), true, workspace)
                    {
                        let images = self.slicing.unfoldings(key).count() as u64;
                        records.add(&tile, positions * images)?;
                        transitions += made * images;
                    }
                }
                tick(keys.len())?;
                Ok((records, transitions))
            })
        };
        let len = (keys.len() / (32 * rayon::current_num_threads())).clamp(1, 16);
        keys.par_chunks(len).with_max_len(1).map(run).collect()
    }
}
