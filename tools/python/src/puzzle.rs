//! A peg puzzle: its rules, its pictures, its enumeration and its levels.

use std::path::PathBuf;
use std::sync::OnceLock;

use lastpeg::explore::Cluster;
use lastpeg::formats::names;
use lastpeg::peg::{LegalJumps, Position, Puzzle, Setup};
use lastpeg::record::{LevelRecord, ProblemRecord, StepRecord, SummaryRecord};
use lastpeg::render::{Figure, Picture, board_text};
use lastpeg::solver::Supply;
use lastpeg::{Cache, Census, Explore, Levels, Problems};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList};

use crate::executor::Tasks;
use crate::positions::{Reader, array, filled};
use crate::work::{Budget, json, parsed, raised, reading, run, run_with};

type Drawn = (Vec<(PegPuzzle, String)>, Option<bool>);

#[pyclass(frozen, module = "lastpeg._engine")]
pub struct PegPuzzle {
    pub puzzle: Puzzle,
    pub reader: Reader,
    legal: OnceLock<LegalJumps>,
}

/// The keywords of `explore`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Search {
    store: Option<PathBuf>,
    cache: Option<PathBuf>,
    count_only: bool,
    winning_only: bool,
    counts: bool,
    transitions: bool,
    backward: bool,
    table: bool,
    distinct: bool,
    max_depth: Option<usize>,
    width: Option<u64>,
    keep: String,
    scratch: Option<PathBuf>,
    compress: bool,
}

/// The keywords of `levels`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Wanted {
    pegs: (u32, u32),
    count: u64,
    seed: u64,
    unique: bool,
    difficulty: Option<String>,
}

/// The keywords of `problems`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Survey {
    all: bool,
    shortest: bool,
    count: bool,
    of_vacancy: bool,
    cache: Option<PathBuf>,
    /// Indexes among the pairs.
    only: Option<Vec<usize>>,
}

impl PegPuzzle {
    fn survey(&self, wanted: Survey) -> PyResult<Problems> {
        let board = self.puzzle.board();
        let problems = Problems::new(board.clone()).shortest(wanted.shortest).counts(wanted.count);
        let problems =
            problems.all(wanted.all).cache(wanted.cache.map_or_else(Cache::default, Cache::at));
        let vacancy = self.puzzle.vacancy().filter(|_| wanted.of_vacancy);
        if wanted.of_vacancy && vacancy.is_none() {
            return Err(PyValueError::new_err("a problem starts with one hole empty"));
        }
        let problems = problems.vacating(vacancy);
        let Some(only) = wanted.only else { return Ok(problems) };
        let pairs = problems.pairs().map_err(raised)?;
        Ok(problems
            .only(only.iter().filter_map(|&at| pairs.get(at)).map(|it| (it.0, it.1)).collect()))
    }

    fn like_this(&self, puzzle: Puzzle) -> Self {
        Self { puzzle, reader: self.reader.clone(), legal: OnceLock::new() }
    }
}

#[pymethods]
impl PegPuzzle {
    #[new]
    fn new(py: Python, setup: &str, store: Option<PathBuf>) -> PyResult<Self> {
        let setup: Setup = serde_json::from_str(setup)
            .map_err(|cause| PyValueError::new_err(cause.to_string()))?;
        let stored = store.map(|folder| run(py, |link| lastpeg::Store::open(folder, &**link)));
        let stored = stored.transpose()?;
        let stored = stored.as_ref().map(lastpeg::Store::puzzle);
        let puzzle = reading(py, |notes| setup.resolve_with_files(stored, notes))?;
        let notation = setup.notation().map_err(raised)?;
        Ok(Self {
            reader: Reader { board: puzzle.board().clone(), notation },
            puzzle,
            legal: OnceLock::new(),
        })
    }

    fn __str__(&self) -> String {
        self.puzzle.to_string()
    }

    fn setup(&self) -> String {
        json(&self.puzzle.setup())
    }

    fn fields(&self) -> String {
        json(&self.puzzle)
    }

    fn holes(&self) -> Vec<String> {
        names(self.puzzle.board().holes())
    }

    /// Its columns and its rows.
    fn extent(&self) -> (usize, usize) {
        self.puzzle.board().extent()
    }

    fn jumps(&self) -> Vec<String> {
        names(self.puzzle.board().jumps())
    }

    fn position(&self, position: &Bound<PyAny>) -> PyResult<u128> {
        Ok(self.reader.one(position)?.wide_number())
    }

    fn grid(&self, position: &Bound<PyAny>) -> PyResult<String> {
        Ok(self.puzzle.board().grid(self.reader.one(position)?))
    }

    fn step(&self, position: &Bound<PyAny>) -> PyResult<String> {
        Ok(json(&StepRecord::new(self.puzzle.board(), self.reader.one(position)?)))
    }

    /// A byte for each hole of each position.
    fn pegs<'py>(&self, positions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyByteArray>> {
        let (py, holes, positions) =
            (positions.py(), self.puzzle.board().holes(), self.reader.many(positions)?);
        filled(py, (positions.len() * holes.len()) as u64, |bytes| {
            for (row, position) in bytes.chunks_mut(holes.len()).zip(positions) {
                row.iter_mut()
                    .zip(holes)
                    .for_each(|(byte, &hole)| *byte = position.has_peg(hole).into());
            }
            Ok(())
        })
    }

    /// A byte for each jump of each position.
    fn legal<'py>(&self, positions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyByteArray>> {
        let (py, board, positions) =
            (positions.py(), self.puzzle.board(), self.reader.many(positions)?);
        let (legal, jumps) =
            (self.legal.get_or_init(|| LegalJumps::new(board)), board.jumps().len());
        filled(py, (positions.len() * jumps) as u64, |bytes| {
            for (row, position) in bytes.chunks_mut(jumps.max(1)).zip(positions) {
                legal.at(position).for_each(|jump| row[jump] = 1);
            }
            Ok(())
        })
    }

    /// Each position after its jump. `jumps` has their indexes as `int64`, and `first` positions came before these.
    fn play<'py>(
        &self,
        positions: &Bound<'py, PyAny>,
        jumps: &[u8],
        first: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, board, positions) =
            (positions.py(), self.puzzle.board(), self.reader.many(positions)?);
        let after = |(nth, (position, &index)): (usize, (Position, &[u8; 8]))| {
            let (index, all) = (i64::from_ne_bytes(index), board.jumps());
            let wrong =
                |cause: String| PyValueError::new_err(format!("entry {}: {cause}", first + nth));
            let jump = usize::try_from(index).ok().and_then(|index| all.get(index));
            let jump = jump.ok_or_else(|| {
                wrong(format!("{index} is not the index of one of the {} jumps", all.len()))
            })?;
            position.after(*jump).ok_or_else(|| {
                wrong(format!("jump {index}, {jump}, is not legal in position {position}"))
            })
        };
        let after = positions.into_iter().zip(jumps.as_chunks().0).enumerate().map(after);
        let after = after.collect::<PyResult<Vec<_>>>()?.into_iter();
        Ok(match board.holes().len() <= 64 {
            true => array(py, after.map(|position| position.number().to_ne_bytes()))?.into_any(),
            false => PyList::new(py, after.map(Position::wide_number))?.into_any(),
        })
    }

    fn problems(&self, py: Python, wanted: Survey, budget: Budget) -> PyResult<Vec<String>> {
        let (board, mut records) = (self.puzzle.board(), Vec::new());
        let problems = self.survey(wanted)?.memory(budget.memory).time_limit(budget.time);
        run(py, |link| {
            problems.reporter(link.clone()).run(|problem| {
                records.push(json(&ProblemRecord::new(board, &problem)));
                Ok(())
            })
        })?;
        Ok(records)
    }

    /// For each problem, the index of the first that shares its work.
    fn problem_groups(&self, wanted: Survey) -> PyResult<Vec<usize>> {
        Ok(self.survey(wanted)?.pairs().map_err(raised)?.iter().map(|pair| pair.2).collect())
    }

    fn census(&self, py: Python, budget: Budget) -> PyResult<String> {
        Ok(json(&run(py, |link| Census::take(&self.puzzle, budget.begin(link)))?))
    }

    fn starting_at(&self, position: &Bound<PyAny>) -> PyResult<Self> {
        let puzzle = Puzzle::new(self.puzzle.board().clone(), self.reader.one(position)?);
        let puzzle = puzzle.and_then(|puzzle| puzzle.with_goal(self.puzzle.goal()));
        Ok(self.like_this(puzzle.map_err(raised)?))
    }

    fn text(&self) -> String {
        board_text(self.puzzle.board(), self.puzzle.start(), None, false)
    }

    /// Of the start, or of `jumps` from there.
    fn svg(&self, jumps: Option<Vec<String>>) -> PyResult<String> {
        let (board, start) = (self.puzzle.board(), self.puzzle.start());
        let Some(jumps) = jumps else { return Ok(Picture::puzzle(&self.puzzle).svg()) };
        let jumps: lastpeg::Result<Vec<_>> = jumps.iter().map(|jump| board.jump(jump)).collect();
        let figure = jumps.and_then(|jumps| Figure::line(board, start, &jumps));
        Ok(figure.map_err(raised)?.sheet().svg())
    }

    fn explore(&self, search: Search, tasks: &Bound<PyAny>, budget: Budget) -> PyResult<String> {
        let mut explore = Explore::new(self.puzzle.clone())
            .cache(search.cache.map_or_else(Cache::default, Cache::at))
            .winning_only(search.winning_only)
            .counts(search.counts)
            .transitions(search.transitions)
            .distinct(search.distinct);
        explore = match (search.store, search.count_only) {
            (Some(_), true) => {
                return Err(PyValueError::new_err("count_only stores nothing; leave out store"));
            }
            (Some(folder), false) => explore.store(folder),
            (None, true) => explore.count_only(),
            (None, false) => explore,
        };
        explore = if search.backward { explore.backward() } else { explore };
        explore = if search.table { explore.table() } else { explore };
        explore = search.max_depth.into_iter().fold(explore, Explore::max_depth);
        if let Some(width) = search.width {
            explore = explore.width(width, parsed(&search.keep)?);
        }
        let is_local = tasks.is_none();
        let summary = run_with(tasks, |link| {
            let executor = Tasks(link);
            let cluster = Cluster::new(&executor).compress(search.compress);
            let cluster = search.scratch.as_deref().into_iter().fold(cluster, Cluster::scratch);
            if is_local {
                explore.run(budget.begin(link))
            } else {
                explore.run_on(cluster, budget.begin(link))
            }
        });
        Ok(json(&SummaryRecord::from(&summary?)))
    }

    /// Each level with its record, and whether there are no others, if they are fewer than were asked for.
    fn levels(&self, py: Python, wanted: Wanted, budget: Budget) -> PyResult<Drawn> {
        let Wanted { pegs, count, seed, unique, difficulty } = wanted;
        let levels = Levels::new(&self.puzzle, pegs.0).up_to(pegs.1).seed(seed).unique(unique);
        let difficulty = difficulty.as_deref().map(parsed).transpose()?;
        let levels = difficulty.into_iter().fold(levels, Levels::difficulty);
        let (levels, supply) = run(py, |link| levels.take(count, budget.begin(link)))?;
        let described = |level: &lastpeg::solver::Level| {
            (self.like_this(level.puzzle.clone()), json(&LevelRecord::from(level)))
        };
        Ok((
            levels.iter().map(described).collect(),
            (supply != Supply::Enough).then_some(supply == Supply::NoMore),
        ))
    }
}
