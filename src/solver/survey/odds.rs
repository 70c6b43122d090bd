//! What the winning set tells of a game: the chance that random play wins, and its longest sweep.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::kernel::Kernel;
use crate::base::{Limits, Result};
use crate::engine::bitset::{Layer, Pool};
use crate::engine::search::{Approach, Engine, Limit, Mover};
use crate::explore::Meter;
use crate::peg::{Direction, Hole, LegalJumps, Position};
use crate::solver::beam::WinningSet;
use crate::store::{FileKind, Table};

#[derive(Clone, Copy, Debug)]
pub struct Odds {
    pub random_win: f64,
    /// The most jumps in one move of a solution.
    pub longest_sweep: u32,
}

impl Odds {
    /// From the start of `set`, which can be won.
    pub fn in_set(set: &WinningSet) -> Self {
        // Each position's chance, and the longest run that each of its pegs can begin.
        let mut known = FxHashMap::<Position, (f64, Vec<(Hole, u32)>)>::default();
        for &position in &set.positions {
            let (mut sum, mut runs) = (0.0, Vec::new());
            for (jump, next, _) in set.steps(position) {
                let (chance, onward) = &known[&next];
                let onward = onward.iter().filter(|run| run.0 == jump.to()).map(|run| run.1);
                runs.push((jump.from(), 1 + onward.max().unwrap_or(0)));
                sum += chance;
            }
            let choices = set.board.successors(position).count() as f64;
            known.insert(position, (if runs.is_empty() { 1.0 } else { sum / choices }, runs));
        }
        let runs = known.values().flat_map(|known| &known.1);
        Self {
            random_win: known[&set.start].0,
            longest_sweep: runs.map(|run| run.1).max().unwrap_or(0),
        }
    }

    /// From the start of `table`, which can be won.
    pub fn in_table(table: &Table, pool: &Arc<Pool>, limits: &Limits) -> Result<Self> {
        let (puzzle, kernel) = (table.puzzle(), Kernel::selected()?);
        let engine = Engine::new(table.slicing.clone(), Direction::Backward, kernel, pool.clone());
        let mover = Mover::new(engine, |_| None);
        let (engine, legal) = (&mover.engine, LegalJumps::new(puzzle.board()));
        let last = (puzzle.start().pegs() - puzzle.goal().pegs()) as usize;
        let size =
            |depth: usize| table.info.depths[depth].winning.map_or(0, |w| w.positions) as f64;
        let meter = Meter::new(limits, (0..last).map(size).sum());

        let mut after = table.load(engine, FileKind::Winning, last, &|_| limits.check())?;
        let mut chances = engine.with_count(&after, 1f64.to_bits())?;
        // By their lengths, the runs that have been taken back as far as the newest depth.
        let (mut runs, mut longest_sweep) = (Vec::new(), 0);
        for depth in (0..last).rev() {
            let stage = |part: f64| meter.stage("odds and sweeps".to_owned(), part * size(depth));
            let layer = table.load(engine, FileKind::Winning, depth, &stage(0.0))?;
            let builder = engine.builder(layer.pegs(), 0);
            layer.each_tile(stage(1.0), |tile| {
                let choices = |at| legal.words(at).map(|(_, jumps)| jumps.count_ones()).sum();
                let choices: Vec<_> = engine.positions(tile)?.into_iter().map(choices).collect();
                engine.add_chances(&chances, tile, &choices, &builder)
            })?;
            chances = builder.finish();

            let (nothing, limit) =
                (engine.layer_of(after.pegs(), &[])?, Limit::Within(vec![&layer]));
            runs.insert(0, mover.no_landings());
            for (jumps, landings) in (1..).zip(&mut runs) {
                let same: &Layer = if jumps == 1 { &after } else { &nothing };
                let from =
                    Approach { same, cheaper: None, landings, late: None, known: Vec::new() };
                let (_, landed, onward) = mover.advance(&from, &limit, &stage(0.0))?;
                longest_sweep = longest_sweep.max(if landed.positions() > 0 { jumps } else { 0 });
                *landings = onward;
            }
            runs.truncate(longest_sweep as usize);
            after = layer;
        }
        let start = chances.hold(&chances.entries()[0])?;
        Ok(Self { random_win: f64::from_bits(start.tile().paths.counts[0]), longest_sweep })
    }
}
