//! Questions about the positions of a peg puzzle.

use std::io::{self, Write};
use std::path::PathBuf;

use lastpeg::coach::Review;
use lastpeg::record::{FinishRecord, HintsRecord, ShortestRecord};
use lastpeg::store::{Export, Format};
use lastpeg::{Cache, Reporter, Solver, Store};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::positions::{Reader, array, counts, integer};
use crate::puzzle::PegPuzzle;
use crate::work::{Link, duration, json, parsed, run, size, warn};

/// Samples are drawn so many at a time, between which Ctrl-C is heard.
const WAVE: u64 = 200_000;

#[pyclass(frozen, module = "lastpeg._engine")]
pub struct PegSolver {
    solver: Solver,
    reader: Reader,
}

impl PegSolver {
    fn ask<T: Send>(
        &self,
        py: Python,
        question: impl FnOnce(&Solver, &Link) -> lastpeg::Result<T> + Send,
    ) -> PyResult<T> {
        run(py, |link| question(&self.solver.clone().with_reporter(link.clone()), link))
    }
}

/// Room for so many items, unless the system refuses it.
fn room<T>(items: u64) -> PyResult<Vec<T>> {
    let (mut room, refused) =
        (Vec::new(), || PyMemoryError::new_err("the array would not fit the memory"));
    room.try_reserve_exact(items.try_into().map_err(|_| refused())?).map_err(|_| refused())?;
    Ok(room)
}

/// Takes bytes until the work is stopped.
struct Stoppable<'a>(&'a mut Vec<u8>, &'a Link);

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1.should_stop() { Ok(0) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[pymethods]
impl PegSolver {
    #[new]
    fn new(
        py: Python,
        puzzle: &PegPuzzle,
        store: Option<PathBuf>,
        cache: Option<PathBuf>,
        time_limit: Option<f64>,
        memory: Option<&str>,
    ) -> PyResult<Self> {
        let solver =
            Solver::new(puzzle.puzzle.clone(), cache.map_or_else(Cache::default, Cache::at));
        let solver = size(memory)?.into_iter().fold(solver, Solver::with_memory);
        let mut solver = duration(time_limit)?.into_iter().fold(solver, Solver::with_time_limit);
        if let Some(folder) = store {
            solver = run(py, |link| solver.with_store(Store::open(folder, &**link)?))?;
        }
        Ok(Self { solver, reader: puzzle.reader.clone() })
    }

    fn solvable(&self, position: &Bound<PyAny>) -> PyResult<bool> {
        let (py, position) = (position.py(), self.reader.one(position)?);
        self.ask(py, |solver, _| solver.solvable(position))
    }

    fn solvable_each<'py>(
        &self,
        positions: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let (py, positions) = (positions.py(), self.reader.many(positions)?);
        Ok(array(py, &self.ask(py, |solver, _| solver.solvable_each(&positions))?))
    }

    fn reachable(&self, position: &Bound<PyAny>) -> PyResult<Option<bool>> {
        let (py, position) = (position.py(), self.reader.one(position)?);
        self.ask(py, |solver, _| solver.reachable(position))
    }

    fn count<'py>(&self, position: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, position) = (position.py(), self.reader.one(position)?);
        integer(py, self.ask(py, |solver, _| solver.count(position))?)
    }

    fn count_each<'py>(&self, positions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, positions) = (positions.py(), self.reader.many(positions)?);
        counts(py, &self.ask(py, |solver, _| solver.count_each(&positions))?)
    }

    fn solve(&self, position: &Bound<PyAny>) -> PyResult<String> {
        let (py, position) = (position.py(), self.reader.one(position)?);
        Ok(json(&self.ask(py, |solver, _| FinishRecord::new(solver, position))?))
    }

    fn hints(&self, position: &Bound<PyAny>, counts: bool) -> PyResult<String> {
        let (py, position) = (position.py(), self.reader.one(position)?);
        let record = if counts { HintsRecord::new } else { HintsRecord::without_counts };
        Ok(json(&self.ask(py, |solver, _| record(solver, position))?))
    }

    fn shortest(&self, position: &Bound<PyAny>, width: Option<u64>) -> PyResult<String> {
        let (py, position) = (position.py(), self.reader.one(position)?);
        Ok(json(&self.ask(py, |solver, _| match width {
            Some(width) => ShortestRecord::within_width(solver, position, width),
            None => ShortestRecord::new(solver, position),
        })?))
    }

    fn review(&self, position: &Bound<PyAny>, moves: &str) -> PyResult<String> {
        let (py, start, mut notes) = (position.py(), self.reader.one(position)?, Vec::new());
        let review =
            run(py, |link| Review::of_pegs(&self.solver, start, moves, &mut notes, link.clone()))?;
        warn(py, notes).map(|()| json(&review))
    }

    /// The indexes of the jumps of each path, as `uint16`, and how many jumps one has; `None` if there is no
    /// solution.
    fn sample<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        count: u64,
        seed: u64,
        method: &str,
    ) -> PyResult<(Option<Bound<'py, PyByteArray>>, u32)> {
        let (py, position, method) = (position.py(), self.reader.one(position)?, parsed(method)?);
        let length = position.pegs().saturating_sub(self.solver.puzzle().goal().pegs());
        let mut jumps = room(count.saturating_mul(length.into()))?;
        let is_won = self.ask(py, |solver, link| {
            let Some(sampler) = solver.sampler(position, method, seed)? else { return Ok(false) };
            for first in (0..count).step_by(WAVE as usize).take_while(|_| !link.should_stop()) {
                jumps.extend(sampler.joined_paths(first..count.min(first + WAVE))?);
            }
            Ok(true)
        })?;
        Ok((is_won.then(|| array(py, &jumps)), length))
    }

    /// A `.npy` file, and the length of its header.
    fn export<'py>(
        &self,
        py: Python<'py>,
        what: &str,
        depth: usize,
    ) -> PyResult<(Bound<'py, PyByteArray>, usize)> {
        let (what, row) = match what {
            "winning" => (Export::Winning, 8),
            "transitions" => (Export::Transitions, 16),
            _ => (Export::States, 8),
        };
        let (store, rows) = self.ask(py, |solver, _| {
            let store = solver.store(|search| match what {
                Export::Winning => search.winning_only(true).counts(false),
                _ => search.max_depth(depth),
            })?;
            store.export_rows(what, depth).map(|rows| (store, rows))
        })?;
        let mut file = room(rows.saturating_mul(row).saturating_add(256))?;
        self.ask(py, |_, link| {
            store.export(what, depth, Format::Npy, Stoppable(&mut file, link))
        })??;
        Ok((array(py, &file), file.len() - (rows * row) as usize))
    }

    fn labelled<'py>(
        &self,
        py: Python<'py>,
        depth: usize,
        count: u64,
        seed: u64,
        balanced: bool,
    ) -> PyResult<(Bound<'py, PyByteArray>, Bound<'py, PyAny>)> {
        let sample = self.ask(py, |solver, link| {
            solver.store(|search| search)?.labelled(
                lastpeg::store::Draw { depth, count, seed, balanced, all_images: true },
                link,
            )
        })?;
        let numbers: Vec<_> = sample.positions.iter().map(|position| position.number()).collect();
        Ok((array(py, &numbers), counts(py, &sample.solutions)?))
    }
}
