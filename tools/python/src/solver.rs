//! Questions about the positions of a peg puzzle.

use std::io::{self, Write};
use std::path::PathBuf;

use lastpeg::coach::Review;
use lastpeg::peg::Position;
use lastpeg::record::{HintsRecord, ShortestRecord};
use lastpeg::store::{Draw, Export, Format};
use lastpeg::{Cache, Limits, Solver, Store};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::positions::{Reader, array, counts, filled, integer, numbers};
use crate::puzzle::PegPuzzle;
use crate::work::{Budget, json, parsed, run, warn};

/// Samples are drawn so many at a time, between which the limits are looked at.
const WAVE: u64 = 200_000;

/// The most bytes that come before the rows of a `.npy` file.
const LONGEST_HEADER: u64 = 256;

#[pyclass(frozen, module = "lastpeg._engine")]
pub struct PegSolver {
    solver: Solver,
    reader: Reader,
    budget: Budget,
}

impl PegSolver {
    fn ask<T: Send>(
        &self,
        py: Python,
        question: impl FnOnce(&Solver, Limits) -> lastpeg::Result<T> + Send,
    ) -> PyResult<T> {
        run(py, |link| {
            question(&self.solver.clone().with_reporter(link.clone()), self.budget.begin(link))
        })
    }

    /// What `question` makes of one position, in any form.
    fn about<T: Send>(
        &self,
        position: &Bound<PyAny>,
        question: impl FnOnce(&Solver, Position) -> lastpeg::Result<T> + Send,
    ) -> PyResult<T> {
        let (py, position) = (position.py(), self.reader.one(position)?);
        self.ask(py, |solver, _| question(solver, position))
    }

    fn each<'py>(
        &self,
        positions: &Bound<'py, PyAny>,
        bulk: Bulk,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        match numbers(positions) {
            Some(numbers) => self.answers(positions.py(), numbers, bulk),
            None => self.answers(positions.py(), &self.reader.many(positions)?, bulk),
        }
    }

    fn answers<'py>(
        &self,
        py: Python<'py>,
        positions: &[impl Copy + Into<u128> + Sync],
        bulk: Bulk,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let each = if let Bulk::WinningJumps = bulk { self.reader.board.jumps().len() } else { 1 };
        filled(py, (positions.len() * each) as u64, |bytes| {
            self.ask(py, |solver, _| match bulk {
                Bulk::Solvable => solver
                    .solvable_each(positions)
                    .map(|won| bytes.copy_from_slice(bytemuck::cast_slice(&won))),
                Bulk::Verdicts => solver.verdicts(positions, bytemuck::cast_slice_mut(bytes)),
                Bulk::WinningJumps => {
                    solver.winning_jumps(positions, bytemuck::cast_slice_mut(bytes))
                }
            })
        })
    }
}

/// The questions that give a byte for each position, or for each of its jumps.
#[derive(Clone, Copy)]
enum Bulk {
    Solvable,
    Verdicts,
    WinningJumps,
}

/// Takes bytes for as long as the limits allow.
struct Limited<'a>(&'a mut [u8], Limits<'a>);

impl Write for Limited<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check().map_err(io::Error::other)?;
        self.0.write(bytes)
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
        budget: Budget,
    ) -> PyResult<Self> {
        let solver =
            Solver::new(puzzle.puzzle.clone(), cache.map_or_else(Cache::default, Cache::at));
        let solver = budget.memory.into_iter().fold(solver, Solver::with_memory);
        let mut solver = solver.with_time_limit(budget.time);
        if let Some(folder) = store {
            solver = run(py, |link| solver.with_store(Store::open(folder, &**link)?))?;
        }
        Ok(Self { solver, reader: puzzle.reader.clone(), budget })
    }

    fn solvable(&self, position: &Bound<PyAny>) -> PyResult<bool> {
        self.about(position, Solver::solvable)
    }

    fn solvable_each<'py>(
        &self,
        positions: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        self.each(positions, Bulk::Solvable)
    }

    fn verdicts<'py>(&self, positions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyByteArray>> {
        self.each(positions, Bulk::Verdicts)
    }

    fn winning_jumps<'py>(
        &self,
        positions: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        self.each(positions, Bulk::WinningJumps)
    }

    fn reachable(&self, position: &Bound<PyAny>) -> PyResult<Option<bool>> {
        self.about(position, Solver::reachable)
    }

    fn count<'py>(&self, position: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        integer(position.py(), self.about(position, Solver::count)?)
    }

    fn count_each<'py>(&self, positions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, positions) = (positions.py(), self.reader.many(positions)?);
        counts(py, &self.ask(py, |solver, _| solver.count_each(&positions))?)
    }

    fn solve(&self, position: &Bound<PyAny>) -> PyResult<String> {
        Ok(json(&self.about(position, Solver::solve)?))
    }

    fn hints(&self, position: &Bound<PyAny>, counts: bool) -> PyResult<String> {
        let record = if counts { HintsRecord::new } else { HintsRecord::without_counts };
        Ok(json(&self.about(position, record)?))
    }

    fn shortest(&self, position: &Bound<PyAny>, width: Option<u64>) -> PyResult<String> {
        Ok(json(&self.about(position, |solver, at| ShortestRecord::new(solver, at, width))?))
    }

    fn sweep(&self, position: &Bound<PyAny>) -> PyResult<String> {
        Ok(json(&self.about(position, Solver::sweep)?))
    }

    fn fool(&self, position: &Bound<PyAny>) -> PyResult<String> {
        Ok(json(&self.about(position, Solver::fool)?))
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
        let mut is_won = false;
        let jumps = filled(py, count.saturating_mul(2 * u64::from(length)), |mut bytes| {
            self.ask(py, |solver, limits| {
                let Some(sampler) = solver.sampler(position, method, seed)? else { return Ok(()) };
                is_won = true;
                for first in (0..count).step_by(WAVE as usize) {
                    limits.check()?;
                    let paths = sampler.joined_paths(first..count.min(first + WAVE))?;
                    let wave =
                        bytes.split_off_mut(..2 * paths.len()).expect("all paths are as long");
                    wave.copy_from_slice(bytemuck::cast_slice(&paths));
                }
                Ok(())
            })
        })?;
        Ok((is_won.then_some(jumps), length))
    }

    /// A `.npy` file with some room after it, the length of its header, and that of its rows.
    fn export<'py>(
        &self,
        py: Python<'py>,
        what: &str,
        depth: usize,
    ) -> PyResult<(Bound<'py, PyByteArray>, usize, u64)> {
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
        let (length, mut header) = (rows.saturating_mul(row), 0);
        let file = filled(py, length.saturating_add(LONGEST_HEADER), |bytes| {
            let written = self.ask(py, |_, limits| {
                let mut out = Limited(bytes, limits);
                let written = store.export(what, depth, Format::Npy, &mut out)?;
                if written.is_err() {
                    limits.check()?;
                }
                Ok(written.map(|()| LONGEST_HEADER as usize - out.0.len()))
            });
            header = written??;
            Ok(())
        })?;
        Ok((file, header, length))
    }

    fn labelled<'py>(
        &self,
        py: Python<'py>,
        depth: usize,
        count: u64,
        seed: u64,
        balanced: bool,
        all_images: bool,
    ) -> PyResult<(Bound<'py, PyByteArray>, Bound<'py, PyAny>)> {
        let draw = Draw { depth, count, seed, balanced, all_images };
        let sample =
            self.ask(py, |solver, limits| solver.store(|search| search)?.labelled(draw, limits))?;
        let numbers = sample.positions.iter().map(|position| position.number().to_ne_bytes());
        Ok((array(py, numbers)?, counts(py, &sample.solutions)?))
    }
}
