//! Finding the winning set, and then its counts: within a store's layers, or without any.

mod plan;
mod pruning;
mod sets;

use std::sync::{Arc, OnceLock};

use plan::{Known, Task, next_task};
pub use pruning::{BLOCKS_A_TRIAL, Pruning};
use sets::Sets;

use super::table_run::Run;
use crate::base::{Count, Error, Result, Tick};
use crate::engine::bitset::{Bounds, Layer, Paths, Pattern, Tile};
use crate::engine::pagoda::Rules;
use crate::engine::search::{Engine, LayerSize, Mirror, Scratch};
use crate::peg::{Classes, Direction, Position, Puzzle};
use crate::store::{Counts, Depth, FileKind};

/// Writes what `run` lacks of the winning set. `layers` are those of its layers that are in memory.
pub fn write(run: &mut Run, layers: Vec<(usize, Arc<Layer>)>) -> Result<()> {
    let (sweep, puzzle) = (run.sweep, run.sweep.explore.puzzle());
    let jumps = puzzle.start().pegs().checked_sub(puzzle.goal().pegs()).map(|jumps| jumps as usize);
    let goals = Classes::new(puzzle.board()).goals_of(puzzle, puzzle.start());
    // A partial goal may be met at any depth, so it needs all the layers that a game can have.
    let (goal, deepest) = (puzzle.goal(), run.info.depths.len().saturating_sub(1));
    let is_short = goal.is_partial() && run.info.complete;
    let jumps = jumps.map(|jumps| if is_short { jumps.min(deepest) } else { jumps });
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
    let engines = [forward, backward];
    let holes = puzzle.board().complement(goal.free()).0;
    let pattern =
        &goal.is_partial().then(|| Pattern::new(forward.slicing(), holes, goal.required().0));
    let (pattern, mut meeting) = (
        pattern.as_ref(),
        Meeting { sets, puzzle, goals, last, engines, ahead, mirror, rules, prunings },
    );
    let is_won = match pattern {
        Some(pattern) => meeting.find_at_each_depth(pattern)?,
        None => meeting.find()?,
    };
    (0..=last).for_each(|depth| meeting.sets.drop_sides(depth));
    let solutions = match is_won {
        true if meeting.sets.run.info.counts == Counts::None => None,
        true => Some(meeting.count(pattern)?),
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
}

impl<'a> Meeting<'a, '_> {
    /// False if nothing wins.
    fn find(&mut self) -> Result<bool> {
        let Run { sweep, meter, .. } = *self.sets.run;
        let meeting = sweep.explore.meeting.map(|depth| depth.min(self.last));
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
            let layer = self.carry_out(task, depth, &tick)?;
            let mut then = self.known();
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
            if kind == FileKind::Ahead {
                self.learn(depth)?;
            }
        }
        Ok(true)
    }

    /// The same for `goals` that have any number of pegs. It works back through the layers, and takes the deepest that
    /// has a goal for the last.
    fn find_at_each_depth(&mut self, goals: &Pattern) -> Result<bool> {
        let (engine, mut last) = (self.engines[Direction::Backward as usize], None);
        for depth in (0..=self.last).rev() {
            if !self.sets.has(FileKind::Winning, depth) {
                let after = match last {
                    Some(_) => self.sets.get(FileKind::Winning, depth + 1)?,
                    None => engine.layer_of(self.pegs(depth) - 1, &[])?.into(),
                };
                let work = self.sets.run.outlook.forecast.work(depth).winning;
                let tick = self.sets.run.meter.stage(format!("winning set, depth {depth}"), work);
                let builder = engine.builder(self.pegs(depth), after.blocks());
                let add = |tile: &Tile| engine.add_within(&after, tile, Some(goals), &builder);
                self.sets.tiles(FileKind::Layer, depth)?.each(&tick, add)?;
                let layer = builder.finish();
                if layer.entries().is_empty() {
                    continue;
                }
                self.sets.put((FileKind::Winning, depth), layer, true, &|_| tick(0.0))?;
            }
            last.get_or_insert(depth);
        }
        self.last = last.unwrap_or(self.last);
        Ok(last.is_some())
    }

    /// Has the forecast learn from the side ahead, whose last depth is `depth`.
    fn learn(&mut self, depth: usize) -> Result<()> {
        let layer = self.sets.get(FileKind::Ahead, depth)?;
        let Run { outlook, info, engine, .. } = &mut *self.sets.run;
        let size = LayerSize::of_tiles(&layer, engine.slicing());
        outlook.learn(info, depth, layer.positions(), size, Some(&layer))
    }

    fn known(&self) -> Vec<Known> {
        let known = |depth| Known {
            ahead: self.sets.has(self.ahead, depth),
            behind: self.sets.has(FileKind::Behind, depth),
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
        let forward = self.source(Direction::Forward, ahead)?.blocks();
        Ok(match forward <= self.source(Direction::Backward, behind)?.blocks() {
            true => Task::Extend(Direction::Forward, ahead),
            false => Task::Extend(Direction::Backward, behind),
        })
    }

    fn pegs(&self, depth: usize) -> u32 {
        self.puzzle.start().pegs() - depth as u32
    }

    /// What a search in `direction` steps from to reach `depth`; at its first depth, what it begins with.
    fn source(&mut self, direction: Direction, depth: usize) -> Result<Arc<Layer>> {
        let (before, origins) = match direction {
            Direction::Forward => (depth.checked_sub(1), &[self.puzzle.start()][..]),
            Direction::Backward => {
                (Some(depth + 1).filter(|&after| after <= self.last), &self.goals[..])
            }
        };
        match before {
            Some(before) if self.sets.has(FileKind::Winning, before) => {
                self.sets.get(FileKind::Winning, before)
            }
            Some(before) => self.sets.get(self.side(direction), before),
            None => Ok(self.engines[0].layer_of(self.pegs(depth), origins)?.into()),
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
        let (kind, at) = match direction {
            _ if source.is_none() => (FileKind::Winning, self.last - depth),
            Direction::Backward => (self.ahead, depth),
            Direction::Forward if self.sets.has(FileKind::Behind, depth) => {
                (FileKind::Behind, depth)
            }
            Direction::Forward => (self.ahead, self.last - depth),
        };
        let is_mirrored = direction == Direction::Forward && kind != FileKind::Behind;
        let blocks = source.as_ref().map_or(0, |source| source.blocks());
        let builder = engine.builder(self.pegs(depth), blocks);
        let add = |tile: &Tile| match &source {
            Some(source) => engine.add_within(source, tile, None, &builder),
            None => builder.add(tile),
        };
        let (mirror, pegs) = (self.mirror.as_ref().filter(|_| is_mirrored), self.pegs(at));
        self.sets.tiles(kind, at)?.each(tick, |tile| match mirror {
            Some(mirror) => engine.with_mirror(mirror, tile, pegs, add),
            None => add(tile),
        })?;
        Ok(builder.finish())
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
        // The sides grow about this much at the depths where they are large.
        let source = match sweep.search.outgrow_memory(&source, 1.5) {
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
    fn count(&mut self, goals: Option<&Pattern>) -> Result<Count> {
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
            let add = |after: &Layer| {
                tiles.each(&tick, |tile| engine.add_paths(after, tile, goals, &builder))
            };
            self.sets.put_counts(depth, layer, &|_| tick(0.0), add)?;
            (depth, layer) = (before, builder.finish());
        }
        let held = layer.hold(&layer.entries()[0])?;
        let Paths { limbs, counts, .. } = held.tile().paths;
        let bytes: Vec<_> = counts[..limbs].iter().flat_map(|limb| limb.to_le_bytes()).collect();
        drop(held);
        if is_apart {
            self.sets.put_counts(0, layer, &|_| Ok(()), |_| Ok(()))?;
        }
        Ok(Count::from_bytes(&bytes))
    }

    /// The goals that win, by rising number.
    fn ends(&mut self) -> Result<Vec<Position>> {
        let layer = self.sets.get(FileKind::Winning, self.last)?;
        self.engines[0].all_positions(&layer)
    }
}
