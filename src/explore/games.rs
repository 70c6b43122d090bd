//! Every game from a start, counted: the jump sequences to each position, and where they end.

use super::forecast::Forecast;
use super::meter::Meter;
use super::sweep::Sweep;
use super::{Explore, distinct};
use crate::base::{Count, Limits, Result, Size};
use crate::engine::bitset::Layer;
use crate::engine::layered::{self, Search};
use crate::engine::search::{Engine, Frontier, Totals};
use crate::peg::{Board, Jump, Orbits, Position, Puzzle};

/// The games after so many jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct CensusDepth {
    /// The number of jumps.
    pub depth: usize,
    /// The positions that they reach.
    pub positions: u64,
    /// Those up to the symmetries of the start.
    pub distinct: Option<u64>,
    /// Those with no jump left, wins included.
    pub dead_ends: u64,
    /// The jump sequences of that length.
    pub sequences: Count,
}

/// All the games from one start.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Games {
    pub layers: Vec<CensusDepth>,
    /// Those that are played until no jump is left.
    pub complete: Count,
    /// The jumps of a shortest of them, to the position with the least number.
    pub quickest: Option<Vec<Jump>>,
}

/// The least that a position of the largest layer takes, with its count and the copies of it that are merged.
const BYTES_A_POSITION: f64 = 3.0 * size_of::<(Position, Count)>() as f64;

/// A forecast is not too high by more than this factor.
const MOST_OVERESTIMATE: f64 = 30.0;

impl Games {
    /// The games from the start of `explore`, which only counts.
    pub fn of(explore: &Explore, limits: &Limits) -> Result<Self> {
        let sweep = Sweep::new(explore, None)?.without_matrices();
        if let Some(engine) = sweep.search.engine() {
            return Self::on_tiles(&sweep, engine, limits);
        }
        let largest = Forecast::rough(&sweep)?.kept().fold(0.0, f64::max);
        limits.fit(
            "a census of this game",
            Size((largest * BYTES_A_POSITION / MOST_OVERESTIMATE) as u64),
        )?;
        Self::one_by_one(explore.puzzle(), limits)
    }

    fn on_tiles(sweep: &Sweep, engine: &Engine, limits: &Limits) -> Result<Self> {
        let shares = Forecast::whole(sweep, limits)?.admit_games(sweep)?;
        let (meter, mut games) = (Meter::new(limits, 1.0), Self::default());
        let orbits = Orbits::new(engine.slicing().board(), &[sweep.explore.puzzle().start()]);
        // Layers stay until the first dead end has been traced back through them.
        let (mut layers, mut before): (Vec<Layer>, Option<Frontier>) = (Vec::new(), None);
        loop {
            let depth = games.layers.len();
            let share = shares.get(depth).copied().unwrap_or(0.0);
            let stage = |part: f64| meter.stage(format!("depth {depth}"), part * share);
            let frontier = sweep.next(before.take().as_ref(), false, &stage(0.1))?.0;
            let bits = sweep.search.tiles(&frontier, &stage(0.0))?;
            let counted = match layers.last() {
                _ if bits.positions() == 0 => return Ok(games),
                None => engine.with_count(bits, 1)?,
                Some(counted) => {
                    let builder = engine.builder(bits.pegs(), 0);
                    bits.each_tile(stage(0.8), |tile| {
                        engine.add_paths(counted, tile, None, &builder)
                    })?;
                    builder.finish().shrunk()
                }
            };
            let (totals, distinct) = (
                engine.totals(&counted, &stage(0.1))?,
                distinct::in_layer(engine, bits, &orbits, limits)?,
            );
            let has = |depth: usize, position| engine.contains(&layers[depth], position);
            if let Some(end) = totals.least_dead_end.filter(|_| games.quickest.is_none()) {
                games.quickest = Some(engine.slicing().board().line_to(end, depth, has)?);
            }
            games.add(bits.positions(), distinct, totals)?;
            if games.quickest.is_some() {
                layers.clear();
            }
            layers.push(counted);
            before = Some(frontier);
        }
    }

    /// For boards too large for tiles, on which only a start with few pegs has few enough games.
    pub(crate) fn one_by_one(puzzle: &Puzzle, limits: &Limits) -> Result<Self> {
        let (board, start) = (puzzle.board(), puzzle.start());
        let (orbits, meter) =
            (Orbits::new(board, &[start]), Meter::new(limits, start.pegs().into()));
        let mut search =
            Sequences { board, orbits, meter, games: Self::default(), first_dead_end: None };
        let first = search.keep(vec![(start, 1.into())])?;
        let layers = layered::run(&mut search, first, start.pegs(), limits)?.past;
        let has = |depth: usize, position| Ok(layers[depth].contains(&position));
        let quickest = search.first_dead_end.map(|(end, depth)| board.line_to(end, depth, has));
        Ok(Self { quickest: quickest.transpose()?, ..search.games })
    }

    /// Takes in the next depth.
    fn add(&mut self, positions: u64, distinct: u64, totals: Totals) -> Result<()> {
        self.complete = self.complete.plus(totals.dead_paths)?;
        let Totals { dead_ends, paths: sequences, .. } = totals;
        self.layers.push(CensusDepth {
            depth: self.layers.len(),
            positions,
            distinct: Some(distinct),
            dead_ends,
            sequences,
        });
        Ok(())
    }
}

/// Counts the jump sequences to each position.
struct Sequences<'a> {
    board: &'a Board,
    orbits: Orbits,
    meter: Meter<'a>,
    games: Games,
    /// The least of the first depth that has one, and that depth.
    first_dead_end: Option<(Position, usize)>,
}

impl Search for Sequences<'_> {
    type State = Position;
    type Value = Count;
    type Past = Position;

    fn successors(
        &self,
        parents: &[(Position, Count)],
        _: usize,
    ) -> Result<Vec<(Position, Count)>> {
        let after = |&(position, paths): &(Position, Count)| {
            self.board.successors(position).map(move |step| (step.1, paths))
        };
        Ok(parents.iter().flat_map(after).collect())
    }

    fn merge(&self, kept: &mut Count, other: &Count) -> Result<()> {
        *kept = kept.plus(*other)?;
        Ok(())
    }

    fn keep(&mut self, layer: Vec<(Position, Count)>) -> Result<Vec<(Position, Count)>> {
        if layer.is_empty() {
            return Ok(layer);
        }
        let depth = self.games.layers.len();
        let tick = self.meter.stage(format!("depth {depth}"), 1.0);
        let (mut totals, mut distinct) = (Totals::default(), 0);
        for (index, &(position, paths)) in layer.iter().enumerate() {
            if index % 64 == 0 {
                tick(64.0 / layer.len().next_multiple_of(64) as f64)?;
            }
            distinct += u64::from(self.orbits.is_canonical(position));
            totals.paths = totals.paths.plus(paths)?;
            if self.board.successors(position).next().is_none() {
                totals.dead_ends += 1;
                totals.dead_paths = totals.dead_paths.plus(paths)?;
                totals.least_dead_end = totals.least_dead_end.into_iter().chain([position]).min();
            }
        }
        self.first_dead_end = self.first_dead_end.or(totals.least_dead_end.map(|end| (end, depth)));
        self.games.add(layer.len() as u64, distinct, totals)?;
        Ok(layer)
    }

    fn past((position, _): (Position, Count)) -> Position {
        position
    }
}
