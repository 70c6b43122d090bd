//! Every game from a start, counted: the jump sequences to each position, and where they end.

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::forecast::Forecast;
use super::meter::Meter;
use super::sweep::Sweep;
use super::{Explore, ExploreFault};
use crate::base::{Count, Error, Limits, Result, Size};
use crate::engine::bitset::Layer;
use crate::engine::search::{Engine, Frontier, Totals};
use crate::peg::{Board, Jump, Position, Symmetry};

/// The games after so many jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusDepth {
    /// The positions that they reach.
    pub positions: u64,
    /// Those up to the symmetries of the start.
    /// Unknown on a board of lines with more than twelve symmetries.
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

/// What a position takes in a hash table of counts, with the room that the table needs to grow.
const BYTES_A_POSITION: u64 = 320;

impl Games {
    /// The games from the start of `explore`, which only counts.
    pub fn of(explore: &Explore, limits: &Limits) -> Result<Self> {
        let sweep = Sweep::new(explore, None)?;
        match sweep.search.engine() {
            Some(engine) => Self::on_tiles(&sweep, engine, limits),
            None => Self::one_by_one(explore, limits),
        }
    }

    fn on_tiles(sweep: &Sweep, engine: &Engine, limits: &Limits) -> Result<Self> {
        let shares = Forecast::of(sweep)?.admit_games(sweep)?;
        let (meter, mut games) = (Meter::new(limits, 1.0), Self::default());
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
                    bits.each_tile(stage(0.8), |tile| engine.add_paths(counted, tile, &builder))?;
                    builder.finish().shrunk()
                }
            };
            let (totals, distinct) =
                (engine.totals(&counted, &stage(0.1))?, engine.distinct(bits)?);
            let has = |depth: usize, position| engine.contains(&layers[depth], position);
            games.add(engine.slicing().board(), (bits.positions(), distinct), totals, has)?;
            if games.quickest.is_some() {
                layers.clear();
            }
            layers.push(counted);
            before = Some(frontier);
        }
    }

    /// For boards too large for tiles, on which only a start with few pegs has few enough games.
    pub(crate) fn one_by_one(explore: &Explore, limits: &Limits) -> Result<Self> {
        let (board, start) = (explore.puzzle().board(), explore.puzzle().start());
        let (Budget(allowed), group) =
            (Budget::new(explore.memory)?, Symmetry::group(board, &[start]));
        let mut layers = vec![FxHashMap::from_iter([(start, Count::from(1))])];
        let (meter, mut games) = (Meter::new(limits, start.pegs().into()), Self::default());
        while let Some(layer) = layers.last().filter(|layer| !layer.is_empty()) {
            let tick = meter.stage(format!("depth {}", games.layers.len()), 1.0);
            let held: usize = layers.iter().map(FxHashMap::len).sum();
            let (mut next, mut totals, mut distinct) = (FxHashMap::default(), Totals::default(), 0);
            for (&position, &paths) in layer {
                let needed = Size((held + next.len()) as u64 * BYTES_A_POSITION);
                if needed > allowed {
                    return Err(ExploreFault::PastMemory { needed, allowed }.into());
                }
                tick(1.0 / layer.len() as f64)?;
                distinct += u64::from(group.iter().all(|turn| turn.position(position) >= position));
                totals.paths = totals.paths.plus(paths)?;
                let mut steps = board.successors(position).peekable();
                if steps.peek().is_none() {
                    totals.dead_ends += 1;
                    totals.dead_paths = totals.dead_paths.plus(paths)?;
                    totals.least_dead_end =
                        totals.least_dead_end.into_iter().chain([position]).min();
                }
                for (_, after) in steps {
                    let sum: &mut Count = next.entry(after).or_default();
                    *sum = sum.plus(paths)?;
                }
            }
            let has = |depth: usize, position| Ok(layers[depth].contains_key(&position));
            games.add(board, (layer.len() as u64, distinct), totals, has)?;
            if games.quickest.is_some() {
                layers.clear();
            }
            layers.push(next);
        }
        Ok(games)
    }

    /// Takes in the next depth. Until the first dead end, `has` knows all the depths before.
    fn add(
        &mut self,
        board: &Board,
        (positions, distinct): (u64, u64),
        totals: Totals,
        has: impl Fn(usize, Position) -> Result<bool>,
    ) -> Result<()> {
        if let Some(mut position) = totals.least_dead_end.filter(|_| self.quickest.is_none()) {
            let mut line = Vec::new();
            for depth in (0..self.layers.len()).rev() {
                let mut steps = board.predecessors(position).map(|(jump, before)| {
                    Ok::<_, Error>(has(depth, before)?.then_some((jump, before)))
                });
                let step = steps.find_map(Result::transpose).transpose()?;
                let (jump, before) =
                    step.ok_or_else(|| Error::internal("a dead end has no past"))?;
                line.insert(0, jump);
                position = before;
            }
            self.quickest = Some(line);
        }
        self.complete = self.complete.plus(totals.dead_paths)?;
        let Totals { dead_ends, paths: sequences, .. } = totals;
        let distinct = board.has_all_symmetries().then_some(distinct);
        self.layers.push(CensusDepth { positions, distinct, dead_ends, sequences });
        Ok(())
    }
}
