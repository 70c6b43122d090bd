//! The submatrices that a step has at one time, in memory and in files.

use std::collections::BTreeMap;
use std::mem::take;

use rayon::prelude::*;

use super::disk::{Disk, Progress};
use super::slab::Shared;
use super::submatrix::{Coder, Record, Saved, Submatrix};
use crate::base::span::tasks;
use crate::base::{Result, Tick};
use crate::engine::bitset::Compiled;

/// What a step holds. The submatrices that are still to be used are listed by the rank of the next slab that
/// needs them.
pub struct Holdings {
    compiled: Compiled,
    pub ranks: Vec<usize>,
    old: Vec<Vec<Submatrix>>,
    partial: Vec<Vec<Submatrix>>,
    pub complete: Vec<Submatrix>,
    /// The bytes in memory: of all, and of those that no file has.
    pub bytes: usize,
    pub unsaved: usize,
}

impl Holdings {
    /// `ranks` has for each chunk when its slab is made.
    pub fn new(ranks: Vec<usize>, compiled: Compiled) -> Self {
        let [old, partial] = [(); 2].map(|()| vec![Vec::new(); ranks.len()]);
        Self { compiled, ranks, old, partial, complete: Vec::new(), bytes: 0, unsaved: 0 }
    }

    /// Keeps `submatrix` for the first of its slabs that is not among the `made`, or as part of the new layer.
    pub fn keep(&mut self, submatrix: Submatrix, is_new: bool, made: usize) {
        let ranks = [submatrix.lanes, submatrix.rows].map(|chunk| self.ranks[chunk]);
        let list = match (ranks.into_iter().filter(|&rank| rank >= made).min(), is_new) {
            (Some(rank), false) => &mut self.old[rank],
            (Some(rank), true) => &mut self.partial[rank],
            (None, true) if !submatrix.is_partial => &mut self.complete,
            (None, _) => return,
        };
        self.bytes += submatrix.bytes();
        self.unsaved += if submatrix.saved.is_none() { submatrix.bytes() } else { 0 };
        list.push(submatrix);
    }

    /// Whether the slab of that rank has nothing to be made from.
    pub fn is_idle(&self, rank: usize) -> bool {
        self.old[rank].is_empty() && self.partial[rank].is_empty()
    }

    /// Hands over what the slab of `chunk` shares with each other chunk.
    pub fn take(&mut self, chunk: usize, shared: &mut [Shared]) {
        let rank = self.ranks[chunk];
        for (list, is_new) in [(&mut self.old[rank], false), (&mut self.partial[rank], true)] {
            for submatrix in take(list) {
                self.bytes -= submatrix.bytes();
                self.unsaved -= if submatrix.saved.is_none() { submatrix.bytes() } else { 0 };
                let Shared { old, new, .. } = &mut shared[submatrix.other(chunk)];
                *if is_new { new } else { old } = Some(submatrix);
            }
        }
    }

    fn all(&mut self) -> impl Iterator<Item = &mut Submatrix> {
        self.old.iter_mut().chain(&mut self.partial).flatten().chain(&mut self.complete)
    }

    /// Writes what no file has. Those that are used up at about the same time share a file, so that it can go.
    /// One thread writes each file, so none is large.
    pub fn save(&mut self, disk: &mut dyn Disk, progress: Progress, tick: Tick) -> Result<()> {
        const PERIODS: usize = 4;
        const FILE_BYTES: usize = 256 << 20;
        let (mut files, mut sizes) = (BTreeMap::<_, Vec<_>>::new(), [[0; PERIODS]; 3]);
        let old = self.old.iter_mut().flatten().map(|it| (false, false, it));
        let partial = self.partial.iter_mut().flatten().map(|it| (true, false, it));
        let complete = self.complete.iter_mut().map(|it| (true, true, it));
        for (is_new, is_complete, it) in old.chain(partial).chain(complete) {
            let period = PERIODS * self.ranks[it.lanes].max(self.ranks[it.rows]) / self.ranks.len();
            if it.saved.is_none() {
                let size = &mut sizes[usize::from(is_new) + usize::from(is_complete)][period];
                *size += it.bytes();
                files
                    .entry((is_new, is_complete, period, *size / FILE_BYTES))
                    .or_default()
                    .push(it);
            }
        }
        let sort = |(_, file): (_, &mut Vec<&mut Submatrix>)| file.sort_by_cached_key(|it| it.id());
        files.par_iter_mut().for_each(tasks(sort));
        let (mut heads, compiled) = (vec![Vec::new(); files.len()], self.compiled);
        let record = &|it: &&mut Submatrix| {
            tick(0.0).and_then(|()| it.record(&mut Coder::new(compiled), true))
        };
        let contents = files.iter().zip(&mut heads).map(|((&(is_new, ..), submatrices), heads)| {
            let waves = submatrices.chunks(16 * rayon::current_num_threads());
            let records =
                waves.flat_map(move |wave| wave.par_iter().map(tasks(record)).collect::<Vec<_>>());
            let records = records.inspect(|record| {
                let head = |it: &Record| (it.bytes.len() as u32, it.unpacked_bytes, it.crc32);
                heads.extend(record.as_ref().map(head));
            });
            (Box::new(records) as _, is_new)
        });
        let written = disk.write(contents.collect())?;
        for ((submatrices, heads), file) in files.into_values().zip(heads).zip(written) {
            let mut offset = 0;
            for (it, (bytes, unpacked_bytes, crc32)) in submatrices.into_iter().zip(heads) {
                it.saved = Some(Saved { file: file.clone(), offset, bytes, unpacked_bytes, crc32 });
                offset += u64::from(bytes);
            }
        }
        self.unsaved = 0;
        disk.commit(progress)
    }

    /// The same for a checkpoint that the step can do without. After a failure, no file is trusted with what
    /// the memory has too.
    pub fn try_to_save(
        &mut self,
        disk: &mut dyn Disk,
        progress: Progress,
        tick: Tick,
    ) -> Result<()> {
        self.save(disk, progress, tick).or_else(|error| {
            self.all().filter(|it| it.bytes() > 0).for_each(|it| it.saved = None);
            self.unsaved = self.bytes;
            disk.give_up(error)
        })
    }

    /// Frees the memory of all that a file has.
    pub fn evict(&mut self) {
        self.all().for_each(Submatrix::evict);
        self.bytes = self.unsaved;
    }
}
