//! The checkpoint of a count on matrices. Its parts are the search's working files too.

use std::sync::{Arc, Weak};

use rayon::prelude::*;
use web_time::Instant;

use super::saver::Saver;
use crate::base::span::tasks;
use crate::base::{Error, Result, Tick};
use crate::engine::bitset::PartFile;
use crate::engine::matrix::{Contents, Disk, MatrixLayer, Progress, ScratchDisk, Split};
use crate::engine::search::Frontier;
use crate::explore::sweep::Sweep;
use crate::store::{
    FileKind, MatrixInfo, PartInfo, Table, TableInfo, open_submatrices, write_submatrices,
};

/// The parts that have been written. Each is listed for as long as the search holds it.
#[derive(Default)]
pub struct MatrixParts {
    held: Vec<(PartInfo, Weak<dyn PartFile>)>,
    /// No number is used twice, since a part that is no longer listed may not have been removed yet.
    next_number: usize,
}

impl MatrixParts {
    /// The last layer of `table`, with what was made of the next.
    pub fn resume(
        &mut self,
        sweep: &Sweep,
        table: &Table,
        info: MatrixInfo,
        tick: Tick,
    ) -> Result<Frontier> {
        let matrices = sweep.matrices_of((info.split, info.fingerprint), &table.files)?;
        let (depth, facts) = (table.info.depths.len() - 1, &table.info.depths);
        let (positions, distinct) = (facts[depth].positions, facts[depth].distinct.unwrap_or(0));
        let (pegs, begun) = (table.pegs_at(depth), (info.progress, Vec::new()));
        let mut layer = MatrixLayer { pegs, positions, distinct, submatrices: Vec::new(), begun };
        for &part in &table.info.parts {
            let (file, submatrices) = open_submatrices(table, part, tick)?;
            self.held.push((part, Arc::downgrade(&file)));
            if part.depth == depth { &mut layer.submatrices } else { &mut layer.begun.1 }
                .extend(submatrices);
        }
        Ok(Frontier::of_matrices(matrices, layer))
    }
}

/// The disk of the step after the last depth of `info`.
pub struct Shelf<'a, 'b> {
    pub saver: &'a mut Saver<'b>,
    pub parts: &'a mut MatrixParts,
    pub sweep: &'a Sweep<'a>,
    pub layout: (Split, u32),
    pub info: &'a mut TableInfo,
}

impl Disk for Shelf<'_, '_> {
    /// A checkpoint is due when the work at risk is many times what it costs, or is half of the time limit.
    fn is_due(&self, bytes: usize) -> bool {
        const SECONDS_A_BYTE: f64 = 2e-9;
        let (saver, cost) = (&self.saver, SECONDS_A_BYTE * bytes as f64);
        let longest = saver.limits.time().map_or(f64::MAX, |limit| limit.as_secs_f64() / 4.0);
        saver.saved.is_some() && saver.explore.overrides.always_checkpoint
            || saver.at_risk().is_some_and(|it| it.as_secs_f64() > (16.0 * cost + 0.5).min(longest))
    }

    fn write(&mut self, files: Vec<Contents>) -> Result<Vec<Arc<dyn PartFile>>> {
        let opened = self.saver.saved.map(|_| self.saver.open(self.sweep).map(drop));
        opened.map(|opened| self.saver.unless_failed(opened)).transpose()?;
        let Some(writer) = self.saver.writer.as_ref().filter(|_| self.saver.saved.is_some()) else {
            return ScratchDisk(&self.sweep.pool).write(files);
        };
        let listed = writer.manifest.tables().flat_map(|(_, table)| &table.parts);
        let first = listed.map(|part| part.number + 1).fold(self.parts.next_number, usize::max);
        self.parts.next_number = first + files.len();
        let depth = self.info.depths.len() - 1;
        let write = |(nth, (records, are_new)): (usize, Contents)| {
            write_submatrices(writer, (depth + usize::from(are_new), first + nth), records)
        };
        let written = files.into_par_iter().enumerate().with_max_len(1).map(tasks(write));
        let written = written.collect::<Result<Vec<_>>>()?;
        self.parts.held.extend(written.iter().map(|(part, file)| (*part, Arc::downgrade(file))));
        Ok(written.into_iter().map(|(_, file)| file).collect())
    }

    fn commit(&mut self, progress: Progress) -> Result<()> {
        let Self { saver, parts, layout, info, .. } = self;
        let Some(writer) = saver.writer.as_mut().filter(|_| saver.saved.is_some()) else {
            return Ok(());
        };
        parts.held.retain(|(_, file)| file.strong_count() > 0);
        info.depths.iter_mut().for_each(|depth| depth.forget(FileKind::Layer));
        let (split, fingerprint) = *layout;
        info.parts = parts.held.iter().map(|&(part, _)| part).collect();
        info.matrices = Some(MatrixInfo { split, fingerprint, progress });
        saver.saved = Some(Instant::now());
        writer.commit(saver.explore.direction, info)
    }

    fn give_up(&mut self, error: Error) -> Result<()> {
        self.saver.unless_failed(Err::<(), _>(error)).map(drop)
    }
}
