//! Accordion and its relatives.

use lastpeg::Limits;
use lastpeg::accordion::{Dealer, Endgame, Move, Odds, Row, SharedLimits, Solver, Tally};
use lastpeg::coach::Review;
use lastpeg::record::{
    EndgameRecord, OddsRecord, RowHintsRecord, RowSolutionRecord, SimulationRecord,
};
use lastpeg::render::Picture;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::work::{Budget, json, parsed, raised, run, warn};

#[pyclass(frozen, module = "lastpeg._engine")]
pub struct CardRow(Row);

/// Which game is dealt, and how much of it.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Dealing {
    rules: Option<String>,
    last: Option<String>,
    cards: Option<usize>,
}

/// How it is played.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Playing {
    strategy: String,
    play_seed: u64,
    budget: Budget,
}

impl Dealing {
    fn dealer(&self) -> PyResult<Dealer> {
        let dealer = Dealer::named(self.rules.as_deref(), self.last.as_deref());
        Ok(dealer.map_err(raised)?.cards(self.cards))
    }
}

impl Playing {
    fn solver(&self) -> PyResult<Solver> {
        Ok(Solver::new().strategy(parsed(&self.strategy)?).play_seed(self.play_seed))
    }
}

#[pymethods]
impl CardRow {
    #[staticmethod]
    fn read(py: Python, text: &str, dealing: Dealing) -> PyResult<Self> {
        let row = dealing.dealer()?.parse(text).map_err(raised)?;
        warn(py, row.shortfall().filter(|_| dealing.cards.is_none())).map(|()| Self(row))
    }

    #[staticmethod]
    fn seeded(seed: u64, index: u64, dealing: Dealing) -> PyResult<Self> {
        dealing.dealer()?.seeded(seed, index).map(Self).map_err(raised)
    }

    #[staticmethod]
    fn pysol(number: &str, dealing: Dealing) -> PyResult<Self> {
        dealing.dealer()?.pysol(number).map(Self).map_err(raised)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn rules(&self) -> (&'static str, Option<String>) {
        (self.0.rules().name(), self.0.last().map(|card| card.to_string()))
    }

    fn moves(&self) -> Vec<String> {
        self.0.moves().map(|open| open.to_string()).collect()
    }

    fn play(&self, played: &str) -> PyResult<Self> {
        self.0.play(parsed(played)?).map(Self).map_err(raised)
    }

    fn svg(&self, moves: Vec<String>) -> PyResult<String> {
        let moves: Vec<Move> =
            moves.iter().map(|played| parsed(played)).collect::<PyResult<_>>()?;
        Ok(Picture::accordion(&self.0, &moves).map_err(raised)?.svg())
    }

    fn solve(&self, py: Python, playing: Playing) -> PyResult<String> {
        let solver = playing.solver()?;
        let solution = run(py, |link| solver.solve(&self.0, playing.budget.begin(link)))?;
        Ok(json(&RowSolutionRecord::new(&self.0, &solution)))
    }

    fn hints(&self, py: Python, budget: Budget) -> PyResult<String> {
        let hints = run(py, |link| self.0.hints(budget.begin(link)))?;
        Ok(json(&RowHintsRecord::new(&self.0, &hints)))
    }

    fn endgame(&self, py: Python, budget: Budget) -> PyResult<String> {
        let endgame = run(py, |link| Endgame::of(&self.0, budget.begin(link)))?;
        Ok(json(&EndgameRecord::new(&self.0, &endgame)))
    }

    fn review(&self, py: Python, moves: &str, budget: Budget) -> PyResult<String> {
        let (Budget { time, memory }, mut notes) = (budget, Vec::new());
        let review = run(py, |link| {
            Review::of_cards(self.0, moves, time, memory, &mut notes, link.clone())
        })?;
        warn(py, notes).map(|()| json(&review))
    }
}

#[pyfunction]
pub fn odds(py: Python, rules: &str, cards: usize, budget: Budget) -> PyResult<String> {
    let rules = parsed(rules)?;
    let odds = run(py, |link| Odds::of(rules, cards, budget.begin(link)))?;
    Ok(json(&OddsRecord::new(rules, cards, &odds)))
}

/// The confidence interval of a rate.
#[pyfunction]
pub fn interval(won: u64, others: u64) -> (f64, f64) {
    let mut tally = Tally::default();
    (tally.won, tally.lost) = (won, others);
    tally.interval()
}

#[pyfunction]
pub fn solve_rows(py: Python, rows: Vec<Py<CardRow>>, budget: Budget) -> PyResult<Vec<String>> {
    run(py, |link| {
        let (solver, shared) = (Solver::new(), SharedLimits::new(budget.begin(link)));
        let record = |row: &Row| {
            Limits::new(&**link).check()?;
            Ok(json(&RowSolutionRecord::new(row, &solver.in_batch(row, &shared)?)))
        };
        rows.par_iter().map(|row| record(&row.get().0)).collect()
    })
}

#[pyfunction]
pub fn simulate(
    py: Python,
    deals: (u64, u64),
    seed: u64,
    dealing: Dealing,
    playing: Playing,
) -> PyResult<String> {
    let (dealer, solver) = (dealing.dealer()?, playing.solver()?.play_seed(seed));
    let tally = run(py, |link| {
        solver.simulate_with(dealer, seed, deals.0..deals.1, playing.budget.begin(link))
    })?;
    Ok(json(&SimulationRecord::new(parsed(&playing.strategy)?, None, dealer, seed, &tally)))
}
