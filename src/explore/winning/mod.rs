//! Finding the winning set, and then its counts: within a store's layers, or without any.

mod matrices;
mod plan;
mod pruning;
mod sets;

use std::sync::{Arc, OnceLock};

use matrices::{MatrixSides, Place};
use plan::{Known, Task, next_task};
pub use pruning::{BLOCKS_A_TRIAL, Pruning};
use sets::Sets;

use super::model::{Model, Seen};
use super::table_run::Run;
use crate::base::platform::IS_NATIVE;
use crate::base::{Count, Error, ErrorKind, Result, Tick};
use crate::engine::bitset::{Bounds, Layer, Paths, Tile};
use crate::engine::matrix::MatrixLayer;
use crate::engine::pagoda::Rules;
use crate::engine::search::{Engine, LayerSize, Mirror, Scratch};
use crate::peg::{Classes, Direction, Position, Puzzle};
use crate::store::{Counts, Depth, FileKind};

/// The sides grow about this much at the depths where they are large.
const GROWTH: f64 = 1.5;

/// Writes what `run` lacks of the winning set. `layers` are those of its layers that are in memory.
pub fn write(run: &mut Run, layers: Vec<(usize, Layer)>) -> Result<()> {
    let (sweep, puzzle) = (run.sweep, run.sweep.explore.puzzle());
    let jumps = puzzle.start().pegs().checked_sub(puzzle.goal().pegs()).map(|jumps| jumps as usize);
    let goals = Classes::new(puzzle.board()).goals_of(puzzle, puzzle.start());
    let is_deep_enough = |&last: &usize| run.info.winning_only || last < run.info.depths.len();
    let Some(last) = jumps.filter(is_deep_enough).filter(|_| !goals.is_empty()) else {
        let settled = run.info.is_whole() || jumps.is_none_or(|last| last < run.info.depths.len());
        run.info.solutions = settled.then(|| Count::default().to_string());
        run.info.depths.resize(run.info.depths.len().max(1), Depth::default());
        return Ok(());
    };
    run.info.depths.resize(run.info.depths.len().max(last + 1), Depth::default());
    let (forward, backward, rules) = (run.engine, &sweep.reversed()?, &OnceLock::new());
    let mirror = Mirror::new(puzzle, forward.slicing()).filter(|_| !run.info.is_narrowed());
    let ahead = if run.info.winning_only { FileKind::Ahead } else { FileKind::Layer };
    let (sets, prunings) = (Sets::new(run, layers), [None, None]);
    let (engines, matrices, seen) = ([forward, backward], None, Seen::default());
    let mut meeting = Meeting {
        sets,
        puzzle,
        goals,
        last,
        engines,
        ahead,
        mirror,
        rules,
        prunings,
        matrices,
        seen,
    };
    let is_won = meeting.find()?;
    (0..=last).for_each(|depth| meeting.sets.drop_sides(depth));
    let solutions = match is_won {
        true if meeting.sets.run.info.counts == Counts::None => None,
        true => Some(meeting.count()?),
        false => Some(Count::default()),
    };
    if meeting.sets.run.info.winning_only {
        let ends = is_won.then(|| meeting.ends()).transpose()?.unwrap_or_default();
        run.info.finals = ends.iter().filter(|end| end.pegs() == 1).map(|end| end.0).collect();
        run.info.depths.truncate(if is_won { last + 1 } else { 1 });
    }
    run.info.solutions = solutions.map(|count| count.to_string());
    Ok(())
}

struct Meeting<'a, 'b> {
    sets: Sets<'a, 'b>,
    puzzle: &'a Puzzle,
    goals: Vec<Position>,
    /// The goal's depth.
    last: usize,
    /// These two are by direction.
    engines: [&'a Engine; 2],
    prunings: [Option<Pruning<'a>>; 2],
    /// The files of the side that runs from the start.
    ahead: FileKind,
    mirror: Option<Mirror>,
    rules: &'a OnceLock<Rules>,
    /// The sides, if they are not tiles.
    matrices: Option<MatrixSides>,
    /// The side ahead, while it is tiles.
    seen: Seen,
}

impl<'a> Meeting<'a, '_> {
    /// False if nothing wins.
    fn find(&mut self) -> Result<bool> {
        let Run { sweep, meter, .. } = *self.sets.run;
        let meeting = sweep.explore.meeting.map(|depth| depth.min(self.last));
        if IS_NATIVE && self.sets.run.info.matrices.is_some() {
            self.turn_to_matrices()?;
        }
        while let Some(task) = next_task(&self.known(), self.mirror.is_some(), meeting) {
            let task = self.decided(task)?;
            let (Task::Extend(_, depth)
            | Task::ExtendEither(depth, _)
            | Task::Fill(_, depth)
            | Task::Intersect(depth)
            | Task::Reflect(depth)) = task;
            let work = self.sets.run.outlook.forecast.work(depth);
            self.sets.run.outlook.begin_depth(true);
            let (kind, label, work) = match task {
                Task::Extend(way, _) => (self.side(way), "", work.expand + work.write),
                _ => (FileKind::Winning, "winning set, ", work.winning),
            };
            let tick = meter.stage(format!("{label}depth {depth}"), work);
            let layer = match self.matrices.take().filter(|_| IS_NATIVE) {
                Some(mut sides) => {
                    let layer = self.on_matrices(&mut sides, task, depth, &tick)?;
                    self.matrices = Some(sides);
                    layer
                }
                None => Some(self.carry_out(task, depth, &tick)?),
            };
            let (Some(layer), mut then) = (layer, self.known()) else { continue };
            if layer.entries().is_empty() {
                if then.iter().any(|known| known.winning) {
                    return Err(Error::internal("a winning set has a gap"));
                }
                return Ok(false);
            }
            then[depth].ahead |= kind == FileKind::Ahead;
            then[depth].behind |= kind == FileKind::Behind;
            let next = next_task(&then, self.mirror.is_some(), meeting);
            let is_used_up_next = !matches!(next, Some(Task::Extend(..) | Task::ExtendEither(..)));
            self.sets.put((kind, depth), layer, is_used_up_next, &|_| tick(0.0))?;
            if let Some(sides) = &mut self.matrices {
                sides.retain(|depth| self.sets.has(FileKind::Winning, depth.min(self.last)));
            } else if kind == FileKind::Ahead && self.learn(depth)? && IS_NATIVE {
                self.turn_to_matrices()?;
            }
        }
        self.matrices = None;
        Ok(true)
    }

    /// Has the forecast learn from the side ahead, whose last depth is `depth`. Tells whether the sides are
    /// better made on matrices.
    fn learn(&mut self, depth: usize) -> Result<bool> {
        let layer = self.sets.get(FileKind::Ahead, depth)?;
        let Run { sweep, outlook, info, engine, .. } = &mut *self.sets.run;
        let size = LayerSize::of_tiles(&layer, engine.slicing());
        outlook.learn(info, depth, layer.positions(), size, Some(&layer))?;
        if let Some((first, _)) = sweep.explore.overrides.matrices {
            return Ok(depth >= first);
        }
        // A run that has resumed knows only the last depths, which are all that count.
        self.seen.positions.resize(depth, layer.positions() as f64);
        self.seen.positions.push(layer.positions() as f64);
        self.seen.earlier_size = self.seen.size.replace(size);
        let winning = || info.depths.iter().map(|depth| depth.winning.map(|it| it.positions));
        let last = winning().position(|it| it.is_some()).unwrap_or(self.last);
        let kept = winning().flatten().max().unwrap_or(0) / sweep.search.symmetries() as u64;
        Ok(Model::new(sweep).sides_pay_on_matrices(&self.seen, last, kept as f64))
    }

    /// Goes on with the sides that the store has as matrices, or else begins them anew in that form.
    fn turn_to_matrices(&mut self) -> Result<()> {
        let Run { sweep, meter, .. } = *self.sets.run;
        let sides = match MatrixSides::new(self.sets.run, &|_| meter.limits.check()) {
            Err(error) if error.kind() == ErrorKind::Damaged => {
                meter.limits.reporter().note(&format!("{error}; making it anew"));
                None
            }
            sides => sides?,
        };
        if sides.is_some() != self.sets.run.info.matrices.is_some() {
            (0..=self.last).for_each(|depth| self.sets.drop_sides(depth));
            self.sets.run.commit()?;
            self.sets.run.writer.flush()?;
        }
        self.mirror.take_if(|_| sides.is_some() && !sweep.meets_its_complement());
        self.matrices = sides;
        Ok(())
    }

    fn known(&self) -> Vec<Known> {
        let has = |way: Direction, depth| match &self.matrices {
            Some(sides) => sides.get((depth, way as usize)).is_some(),
            None => self.sets.has(self.side(way), depth),
        };
        let known = |depth| Known {
            ahead: has(Direction::Forward, depth),
            behind: has(Direction::Backward, depth),
            winning: self.sets.has(FileKind::Winning, depth),
        };
        (0..=self.last).map(known).collect()
    }

    fn side(&self, direction: Direction) -> FileKind {
        if direction == Direction::Forward { self.ahead } else { FileKind::Behind }
    }

    /// `task`, with any choice that it leaves made.
    fn decided(&mut self, task: Task) -> Result<Task> {
        let Task::ExtendEither(ahead, behind) = task else { return Ok(task) };
        let mut size = |direction, depth| match &self.matrices {
            Some(sides) => {
                let before = self.before(direction, depth).0;
                let layer = before.and_then(|before| sides.get((before, direction as usize)));
                Ok(layer.map_or(0, MatrixLayer::plain_bytes) as u64)
            }
            None => self.source(direction, depth).map(|layer| layer.blocks()),
        };
        Ok(match size(Direction::Forward, ahead)? <= size(Direction::Backward, behind)? {
            true => Task::Extend(Direction::Forward, ahead),
            false => Task::Extend(Direction::Backward, behind),
        })
    }

    fn pegs(&self, depth: usize) -> u32 {
        self.puzzle.start().pegs() - depth as u32
    }

    /// The depth from which a search in `direction` comes to `depth`, if any, and the positions that it begins with.
    fn before(&self, direction: Direction, depth: usize) -> (Option<usize>, Vec<Position>) {
        match direction {
            Direction::Forward => (depth.checked_sub(1), vec![self.puzzle.start()]),
            Direction::Backward => {
                (Some(depth + 1).filter(|&after| after <= self.last), self.goals.clone())
            }
        }
    }

    /// Where the side that runs against `direction` has `depth`, and whether that is as its mirror.
    fn opposite(&self, direction: Direction, depth: usize, has_behind: bool) -> (Place, bool) {
        match direction {
            Direction::Backward => ((depth, Direction::Forward as usize), false),
            Direction::Forward if has_behind => ((depth, Direction::Backward as usize), false),
            Direction::Forward => ((self.last - depth, Direction::Forward as usize), true),
        }
    }

    /// What a search in `direction` steps from to reach `depth`; at its first depth, what it begins with.
    fn source(&mut self, direction: Direction, depth: usize) -> Result<Arc<Layer>> {
        let (before, origins) = self.before(direction, depth);
        match before {
            Some(before) if self.sets.has(FileKind::Winning, before) => {
                self.sets.get(FileKind::Winning, before)
            }
            Some(before) => self.sets.get(self.side(direction), before),
            None => Ok(self.engines[0].layer_of(self.pegs(depth), &origins)?.into()),
        }
    }

    fn carry_out(&mut self, task: Task, depth: usize, tick: Tick) -> Result<Layer> {
        let (source, direction) = match task {
            Task::Extend(direction, _) => return self.extend(direction, depth, tick),
            Task::Fill(direction, _) => (Some(self.source(direction, depth)?), direction),
            Task::Intersect(_) => (Some(self.sets.get(self.ahead, depth)?), Direction::Forward),
            _ => (None, Direction::Forward),
        };
        let engine = self.engines[direction as usize];
        let has_behind = source.is_some() && self.sets.has(FileKind::Behind, depth);
        let ((at, side), is_mirrored) = self.opposite(direction, depth, has_behind);
        let kind =
            if source.is_some() { self.side(Direction::BOTH[side]) } else { FileKind::Winning };
        let blocks = source.as_ref().map_or(0, |source| source.blocks());
        let builder = engine.builder(self.pegs(depth), blocks);
        let add = |tile: &Tile| match &source {
            Some(source) => engine.add_within(source, tile, &builder),
            None => builder.add(tile),
        };
        let (mirror, pegs) = (self.mirror.as_ref().filter(|_| is_mirrored), self.pegs(at));
        self.sets.tiles(kind, at)?.each(tick, |tile| match mirror {
            Some(mirror) => engine.with_mirror(mirror, tile, pegs, add),
            None => add(tile),
        })?;
        Ok(builder.finish())
    }

    /// Does `task` with the `sides` as matrices. Gives what it finds of the winning set as tiles, and an empty
    /// layer if a side has died out.
    fn on_matrices(
        &mut self,
        sides: &mut MatrixSides,
        task: Task,
        depth: usize,
        tick: Tick,
    ) -> Result<Option<Layer>> {
        let (idle, lost) = (&|_| tick(0.0), || Error::internal("a side has a gap"));
        let ahead = sides.get((depth, Direction::Forward as usize)).cloned();
        let (layer, direction) = match task {
            Task::Extend(way, _) => {
                let layer = self.stepped(sides, way, depth, tick)?;
                if layer.positions == 0 {
                    return self.engines[0].layer_of(layer.pegs, &[]).map(Some);
                }
                return sides.put(self.sets.run, (depth, way as usize), layer, idle).map(|()| None);
            }
            Task::Fill(way, _) => (self.stepped(sides, way, depth, tick)?, way),
            Task::Intersect(_) => (ahead.ok_or_else(lost)?, Direction::Forward),
            _ => {
                // Where the sides have met, the winning set goes on from this depth too.
                if let Some((ahead, mirror)) = ahead.zip(sides.winning.get(&(self.last - depth))) {
                    let winning = sides.ways[0].within(&ahead, (mirror, true), idle)?;
                    sides.winning.insert(depth, winning);
                }
                return self.carry_out(task, depth, tick).map(Some);
            }
        };
        let has_behind = sides.get((depth, Direction::Backward as usize)).is_some();
        let (place, is_mirrored) = self.opposite(direction, depth, has_behind);
        let mask = (sides.get(place).ok_or_else(lost)?, is_mirrored);
        let winning = sides.ways[0].within(&{ layer }, mask, idle)?;
        let tiles = self.sets.run.sweep.search.to_tiles(&sides.ways[0], &winning, idle)?;
        sides.winning.insert(depth, winning);
        Ok(Some(tiles))
    }

    /// What a search in `direction` on matrices reaches at `depth`.
    fn stepped(
        &mut self,
        sides: &MatrixSides,
        direction: Direction,
        depth: usize,
        tick: Tick,
    ) -> Result<MatrixLayer> {
        let (matrices, search) = (&sides.ways[0], &self.sets.run.sweep.search);
        let (before, origins) = self.before(direction, depth);
        let Some(before) = before else {
            return matrices.layer_of(self.pegs(depth), &origins, tick);
        };
        let source = match sides.get((before, direction as usize)).or(sides.winning.get(&before)) {
            Some(source) => source.clone(),
            None => {
                let tiles = self.sets.load(FileKind::Winning, before)?;
                search.to_matrices(tiles.into(), matrices, tick)?
            }
        };
        sides.step(self.sets.run, (source, direction), GROWTH, tick)
    }

    fn extend(&mut self, direction: Direction, depth: usize, tick: Tick) -> Result<Layer> {
        let (engine, source) = (self.engines[direction as usize], self.source(direction, depth)?);
        if source.pegs() == self.pegs(depth) {
            return Arc::into_inner(source)
                .ok_or_else(|| Error::internal("a first layer is shared"));
        }
        let sweep = self.sets.run.sweep;
        let pays = pruning::pays(&source, engine.slicing().group().len());
        let bounds = match pays || sweep.explore.overrides.always_prune {
            true => self.pruning(direction).bounds(&source, tick)?,
            false => Bounds::default(),
        };
        let source = match sweep.search.outgrow_memory(&source, GROWTH) {
            true => {
                self.sets.evict(self.side(direction));
                Arc::try_unwrap(source)
            }
            false => Err(source),
        };
        let made = match source {
            Ok(source) => engine.stream(
                source,
                (false, &bounds),
                (&mut Scratch::new(&sweep.pool), None),
                tick,
            ),
            Err(source) => engine.expand_within(&source, false, &bounds, tick),
        };
        Ok(made?.0)
    }

    fn pruning(&mut self, direction: Direction) -> &mut Pruning<'a> {
        let (engine, sweep) = (self.engines[direction as usize], self.sets.run.sweep);
        self.prunings[direction as usize].get_or_insert_with(|| {
            let rules = self.rules.get_or_init(|| Rules::new(self.puzzle.board(), sweep.kernel));
            let ends = match direction {
                Direction::Forward => self.goals.clone(),
                Direction::Backward => vec![self.puzzle.start()],
            };
            Pruning::new(engine, direction, rules, ends)
        })
    }

    /// Works back from the goal, through the winning set. Tells the start's count.
    fn count(&mut self) -> Result<Count> {
        self.sets.evict(FileKind::Winning);
        let engine = self.engines[Direction::Backward as usize];
        let lacks = |&depth: &usize| !self.sets.has(FileKind::Counts, depth);
        let is_apart = self.sets.run.info.counts == Counts::Apart;
        let (mut depth, mut layer) = match (0..=self.last).rfind(lacks).filter(|_| is_apart) {
            Some(depth) if depth == self.last => {
                (depth, engine.with_count(&*self.sets.get(FileKind::Winning, depth)?, 1)?)
            }
            lacking => {
                let depth = lacking.map_or(0, |depth| depth + 1);
                (depth, self.sets.load(FileKind::Counts, depth)?)
            }
        };
        while let Some(before) = depth.checked_sub(1) {
            let work = self.sets.run.outlook.forecast.work(before).counts;
            let tick = self.sets.run.meter.stage(format!("counts, depth {before}"), work);
            let tiles = self.sets.tiles(FileKind::Winning, before)?;
            let builder = engine.builder(self.pegs(before), 0);
            let add = || tiles.each(&tick, |tile| engine.add_paths(&layer, tile, &builder));
            self.sets.put_counts(depth, &layer, &|_| tick(0.0), add)?;
            (depth, layer) = (before, builder.finish());
        }
        if is_apart {
            self.sets.put_counts(0, &layer, &|_| Ok(()), || Ok(()))?;
        }
        let held = layer.hold(&layer.entries()[0])?;
        let Paths { limbs, counts, .. } = held.tile().paths;
        let bytes: Vec<_> = counts[..limbs].iter().flat_map(|limb| limb.to_le_bytes()).collect();
        Ok(Count::from_bytes(&bytes))
    }

    /// The goals that win, by rising number.
    fn ends(&mut self) -> Result<Vec<Position>> {
        let layer = self.sets.get(FileKind::Winning, self.last)?;
        self.engines[0].all_positions(&layer)
    }
}
