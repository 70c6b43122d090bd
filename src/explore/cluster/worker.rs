//! One task, on a worker.
//!
//! Each run of it writes into a new folder of its own and changes nothing else, so it may be killed or run again at any
//! time. The first to end leaves its outcome for the others.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::task::{self, Assignment, Outcome, ROUND, Report, Round, SlabTask};
use crate::base::memory::Budget;
use crate::base::{Error, ErrorKind, Limits, Result, VERSION};
use crate::engine::bitset::{Bounds, Layer};
use crate::engine::matrix::{Matrices, MatrixLayer, RecordStream, Share, Submatrix};
use crate::engine::search::{Engine, Frontier, Mirror};
use crate::explore::search::Explore;
use crate::explore::sweep::Sweep;
use crate::explore::tile_task::TileTask;
use crate::store::{FileKind, Files, Piece, Table, TableInfo, TileFile};

/// A task that took longer waits until its files are on the disk. A shorter one is sooner done again after a power cut.
const WORTH_A_SYNC: Duration = Duration::from_secs(20);

/// Runs the tasks of an [`Executor`](super::Executor), one after another. Between them it keeps the tables and the buffers
/// of a count on matrices, and nothing that a task needs.
#[derive(Default)]
pub struct Worker {
    /// With the store that they are for.
    matrices: Option<(PathBuf, Arc<Matrices>)>,
}

impl Worker {
    /// Runs the task with that `number` of the round in `folder`, on the current thread pool. The text, which also tells of
    /// any failure, is for [`Executor::results`](super::Executor::results).
    pub fn run<'a>(
        &mut self,
        folder: &Path,
        number: usize,
        limits: impl Into<Limits<'a>>,
    ) -> String {
        let limits = &limits.into();
        let outcome = Budget::of(limits.given_memory()).run(|| run(self, folder, number, limits));
        let report: Report = outcome.map_err(|error| (error.kind(), error.to_string()));
        serde_json::to_string(&report).expect("a report's keys are text")
    }
}

fn run(worker: &mut Worker, folder: &Path, number: usize, limits: &Limits) -> Result<Outcome> {
    let done = folder.join(format!("done-{number}"));
    if let Some(outcome) = task::get(&done)? {
        return Ok(outcome);
    }
    let missing = || {
        Error::new(
            ErrorKind::Damaged,
            format_args!(
                "{} has no task {number} that lastpeg {VERSION} can read",
                folder.display()
            ),
        )
    };
    let (_, round): (usize, Round) = task::get(&folder.join(ROUND))?.ok_or_else(missing)?;
    let share: Vec<u64> = task::get(&folder.join(format!("task-{number}")))?.ok_or_else(missing)?;
    if round.version != VERSION {
        return Err(Error::input(format_args!(
            "this is lastpeg {VERSION}, but the driver has {}",
            round.version
        )));
    }
    let failed = |cause| Error::io("write in", folder, cause);
    let own = tempfile::Builder::new()
        .prefix(&format!("run-{number}-"))
        .tempdir_in(folder)
        .map_err(failed)?;
    let explore =
        Explore::new(round.identity.puzzle.clone()).store(own.path()).memory(limits.memory());
    let explore = Explore { direction: round.direction, ..explore };
    let sweep = &Sweep::new(&explore, Some(&round.info))?;
    sweep.pool.expect(f64::INFINITY);
    let rounds = folder.parent().unwrap_or(folder);
    let (files, place) =
        (Files::in_folder(rounds), own.path().strip_prefix(rounds).map_err(Error::internal)?);
    let mut work = Attempt { sweep, files, place, limits, outcome: Outcome::default() };
    let kept = worker.matrices.take();
    match &round.step {
        Assignment::Slabs(slabs) => {
            let is_of_use = |(store, it): &(PathBuf, Arc<Matrices>)| {
                *store == round.store && it.layout() == slabs.layout
            };
            let laid_out = || sweep.matrices_of(slabs.layout, &work.files);
            let matrices = kept.filter(is_of_use).map_or_else(laid_out, |it| Ok(it.1))?;
            work.slabs(
                &matrices,
                slabs,
                &Vec::from_iter(share.iter().map(|&chunk| chunk as usize)),
            )?;
            worker.matrices = Some((round.store, matrices));
        }
        Assignment::Tiles(tiles) => {
            let (store, slicing) =
                (Files::in_folder(&round.store), sweep.engine()?.slicing().clone());
            let Round { identity, direction, info, .. } = &round;
            let table = Table::with_slicing(&store, identity, *direction, info, slicing);
            work.tiles(tiles, &table, &share)?;
        }
    }
    let Attempt { files, outcome, .. } = work;
    for piece in
        outcome.pieces.iter().chain(&outcome.heads).filter(|_| limits.elapsed() > WORTH_A_SYNC)
    {
        File::options()
            .write(true)
            .open(files.path(&piece.name))
            .and_then(|file| file.sync_all())
            .map_err(failed)?;
    }
    task::put(&done, &outcome)?;
    drop(own.keep());
    Ok(outcome)
}

struct Attempt<'a> {
    sweep: &'a Sweep<'a>,
    /// The folder of the rounds, and this run's own from there.
    files: Files,
    place: &'a Path,
    limits: &'a Limits<'a>,
    outcome: Outcome,
}

/// The frames of one set that a batch of tiles needs, and the tiles that it needs of them.
#[derive(Default)]
struct Needs {
    frames: FxHashSet<usize>,
    keys: FxHashSet<u64>,
    bytes: usize,
}

impl Needs {
    fn add(&mut self, file: Option<&TileFile>, key: u64) {
        let Some(file) = file.filter(|_| self.keys.insert(key)) else { return };
        let frame = file.file.frame_of(key).filter(|&frame| self.frames.insert(frame));
        self.bytes += Layer::INDEX_BYTES + frame.map_or(0, |frame| file.unpacked_bytes(frame));
    }

    fn load(self, table: &Table, engine: &Engine, set: (FileKind, usize)) -> Result<Layer> {
        table.load_some(engine, set, &Vec::from_iter(self.frames), |key| self.keys.contains(&key))
    }
}

impl Attempt<'_> {
    fn name(&self, kind: &str) -> String {
        format!("{}/{kind}-{}", self.place.display(), self.outcome.pieces.len())
    }

    /// Notes what a part of a layer shows.
    fn observe(
        sweep: &Sweep,
        part: &Frontier,
        (can_go_on, finals): (&mut bool, &mut Vec<u128>),
    ) -> Result<()> {
        if !*can_go_on {
            let mut info = TableInfo::default();
            sweep.observe(part, &mut info)?;
            *can_go_on = !info.complete;
            finals.extend(info.finals);
        }
        Ok(())
    }

    fn slabs(&mut self, matrices: &Arc<Matrices>, task: &SlabTask, chunks: &[usize]) -> Result<()> {
        let (&SlabTask { pegs, ref pieces, makes, is_compressed, .. }, mut old) =
            (task, Vec::new());
        for piece in pieces {
            let all = piece.submatrices(&self.files)?.into_iter();
            old.extend(all.filter(|it| chunks.contains(&it.lanes) || chunks.contains(&it.rows)));
        }
        let (sweep, limits, (mut can_go_on, mut finals)) =
            (self.sweep, self.limits, Default::default());
        let see = &mut |whole: &Submatrix| {
            let part =
                MatrixLayer { pegs, submatrices: vec![whole.clone()], ..MatrixLayer::default() };
            Self::observe(
                sweep,
                &Frontier::of_matrices(matrices.clone(), part),
                (&mut can_go_on, &mut finals),
            )
        };
        let write = &mut |records: RecordStream| {
            let piece = Piece::of_submatrices(&self.files, self.name("submatrices"), records)?;
            self.outcome.pieces.push(piece);
            Ok(())
        };
        let sums = matrices.step_share(
            &old,
            Share { chunks, pegs, makes, is_compressed, see, write },
            &|_| limits.check(),
        )?;
        (self.outcome.sums, self.outcome.can_go_on, self.outcome.finals) =
            (sums, can_go_on, finals);
        Ok(())
    }

    /// Makes its tiles in batches, each with as much of the sets that it is made from as fits the memory.
    fn tiles(&mut self, task: &TileTask, table: &Table, mut keys: &[u64]) -> Result<()> {
        let (sweep, tick) = (self.sweep, &|_| self.limits.check());
        let reversed = (task.direction != table.direction).then(|| sweep.reversed()).transpose()?;
        let (engine, pegs) =
            (reversed.as_ref().map_or(sweep.engine(), Ok)?, table.pegs_at(task.made.1));
        let mirror = Mirror::new(table.puzzle(), engine.slicing()).filter(|_| task.is_mirrored);
        let [source, within] = [task.source, task.within]
            .map(|set| set.map(|(kind, depth)| table.tiles(kind, depth)).transpose());
        let (source_file, within_file, bounds) =
            (source?, within?, Bounds::of(engine.slicing(), &task.bounds));
        let (is_step, is_counted) =
            (task.source.is_some_and(|it| it.1 != task.made.1), task.made.0 == FileKind::Counts);
        let within_pegs = table.pegs_at(task.within.map_or(0, |it| it.1));
        while !keys.is_empty() {
            let ([mut sources, mut allowed], mut len) = (<[Needs; 2]>::default(), 0);
            while len < keys.len()
                && (len == 0 || sources.bytes + allowed.bytes < sweep.pool.limit() / 5)
            {
                let key = mirror
                    .as_ref()
                    .map_or(Ok(keys[len]), |it| engine.mirror_key(it, keys[len], within_pegs))?;
                allowed.add(within_file.as_ref(), keys[len]);
                match is_step {
                    true => engine
                        .origins(key)
                        .for_each(|(.., origin)| sources.add(source_file.as_ref(), origin)),
                    false => sources.add(source_file.as_ref(), key),
                }
                len += 1;
            }
            let batch = keys.split_off(..len).unwrap_or_default();
            let source = match task.source {
                Some(set) => Some(sources.load(table, engine, set)?),
                None => task.first_layer(engine, pegs)?,
            };
            let made = match (task.within, &source) {
                (None, Some(source)) => engine.expand_to(batch, source, (false, &bounds), tick)?.0,
                (set, _) => {
                    let allowed = allowed.load(
                        table,
                        engine,
                        set.ok_or_else(|| Error::internal("a task has no input"))?,
                    )?;
                    let builder =
                        engine.builder(pegs, if is_counted { 0 } else { allowed.blocks() });
                    let mirror = mirror.as_ref().zip(Some(within_pegs));
                    allowed.each_tile(tick, |tile| {
                        task.add(engine, source.as_ref(), (tile, mirror), &builder)
                    })?;
                    builder.finish()
                }
            };
            drop(source);
            if !made.entries().is_empty() {
                self.hand_over(made, task.made.0, engine)?;
            }
        }
        Ok(())
    }

    fn hand_over(&mut self, made: Layer, kind: FileKind, engine: &Engine) -> Result<()> {
        let heads = Vec::from_iter(made.entries().iter().map(|entry| (entry.key, entry.blocks)));
        self.outcome.heads.push(Piece::of_heads(&self.files, self.name("heads"), &heads)?);
        let positions_by = Some(engine).filter(|_| kind != FileKind::Counts);
        let piece = Piece::of_tiles(&self.files, self.name("tiles"), &made, positions_by, &|_| {
            self.limits.check()
        })?;
        let Outcome { pieces, positions, distinct, can_go_on, finals, .. } = &mut self.outcome;
        pieces.push(piece);
        *positions += made.positions();
        if kind == FileKind::Layer {
            *distinct += engine.distinct(&made)?;
            Self::observe(self.sweep, &made.into(), (can_go_on, finals))?;
        }
        Ok(())
    }
}
