//! Carrying out the plan, here or on the workers of an executor.

use std::sync::{Arc, OnceLock};

use super::plan::{Known, Task, next_task};
use super::pruning::{self, Pruning};
use super::sets::Sets;
use crate::base::{Count, Error, Result, Tick};
use crate::engine::bitset::{Bounds, Layer, Paths, Pattern, Tile};
use crate::engine::pagoda::Rules;
use crate::engine::search::{Engine, LayerSize, Mirror, Scratch};
use crate::explore::cluster::SharedTiles;
use crate::explore::table_run::Run;
use crate::explore::tile_task::TileTask;
use crate::peg::{Direction, Position, Puzzle};
use crate::store::{Counts, FileKind};

pub struct Meeting<'a, 'b> {
    pub sets: Sets<'a, 'b>,
    pub puzzle: &'a Puzzle,
    pub goals: Vec<Position>,
    /// The goal's depth.
    pub last: usize,
    /// These two are by direction.
    pub engines: [&'a Engine; 2],
    pub prunings: [Option<Pruning<'a>>; 2],
    /// The files of the side that runs from the start.
    pub ahead: FileKind,
    pub mirror: Option<Mirror>,
    pub rules: &'a OnceLock<Rules>,
}

impl<'a> Meeting<'a, '_> {
    /// False if nothing wins.
    pub fn find(&mut self, mut shared: Option<&mut SharedTiles>) -> Result<bool> {
        let Run { sweep, meter, .. } = *self.sets.run;
        let meeting = sweep.explore.meeting.map(|depth| depth.min(self.last));
        while let Some(task) = next_task(&self.known(), self.mirror.is_some(), meeting) {
            let task = self.decided(task, shared.is_some())?;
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
            let (task, mut then) = (self.described(task, (kind, depth)), self.known());
            let has_winning = then.iter().any(|known| known.winning);
            then[depth].ahead |= kind == FileKind::Ahead;
            then[depth].behind |= kind == FileKind::Behind;
            let next = next_task(&then, self.mirror.is_some(), meeting);
            let is_used_up_next = !matches!(next, Some(Task::Extend(..) | Task::ExtendEither(..)));
            let is_empty = match shared.as_deref_mut() {
                Some(shared) => self.have_made(task, shared, &tick)?,
                None => self.make(&task, is_used_up_next, &tick)?,
            };
            if is_empty {
                return if has_winning {
                    Err(Error::internal("a winning set has a gap"))
                } else {
                    Ok(false)
                };
            }
        }
        Ok(true)
    }

    /// Makes a set here, and tells whether it is empty.
    fn make(&mut self, task: &TileTask, is_used_up_next: bool, tick: Tick) -> Result<bool> {
        let layer = self.carry_out(task, tick)?;
        if layer.entries().is_empty() {
            return Ok(true);
        }
        self.sets.put(task.made, layer, is_used_up_next, &|_| tick(0.0))?;
        if task.made.0 == FileKind::Ahead {
            self.learn(task.made.1)?;
        }
        Ok(false)
    }

    /// The same on the workers. Each set then has a file, since they read it.
    fn have_made(&mut self, task: TileTask, shared: &mut SharedTiles, tick: Tick) -> Result<bool> {
        let (made @ (kind, depth), direction) = (task.made, task.direction);
        if task.source.or(task.within).is_none() {
            let first = self.carry_out(&task, tick)?;
            return self.sets.put_in_file(made, first).map(|()| false);
        }
        let (engine, is_side, sweep) =
            (self.engines[direction as usize], task.within.is_none(), self.sets.run.sweep);
        self.sets.run.flush()?;
        let table = self.sets.run.table()?;
        if is_side {
            self.pruning(direction);
        }
        let (pruning, run) = (&mut self.prunings[direction as usize], &mut *self.sets.run);
        let bounding = &mut |part: &Layer, blocks| {
            let pruning = pruning.as_mut().filter(|_| pruning::pays(part, sweep));
            pruning.map_or(Ok(Vec::new()), |it| it.weights(part, blocks, tick))
        };
        let bounding = is_side.then_some(bounding as _);
        let found =
            shared.make(task, (&table, engine), (&run.writer, &mut run.info), bounding, tick)?;
        if kind == FileKind::Winning && found.positions > 0 {
            self.sets.drop_sides(depth);
        }
        let run = &mut *self.sets.run;
        run.commit(&|_| Ok(()))?;
        run.flush()?;
        shared.clear()?;
        if kind == FileKind::Ahead {
            run.outlook.learn(&run.info, depth, found.positions, found.size, None)?;
        }
        Ok(found.positions == 0)
    }

    /// As [`find`](Self::find), for `goals` that have any number of pegs. It works back through the layers, and takes the deepest that
    /// has a goal for the last.
    pub fn find_at_each_depth(&mut self, goals: &Pattern) -> Result<bool> {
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

    /// `task`, with any choice that it leaves made. Sets that are not to be loaded go `by_their_files`.
    fn decided(&mut self, task: Task, by_their_files: bool) -> Result<Task> {
        let Task::ExtendEither(ahead, behind) = task else { return Ok(task) };
        let mut size = |direction, depth| match self.source(direction, depth) {
            Some((kind, at)) if by_their_files => {
                Ok(self.sets.run.info.depths[at].file(kind).map_or(0, |file| file.bytes))
            }
            Some((kind, at)) => self.sets.get(kind, at).map(|layer| layer.blocks()),
            None => Ok(0),
        };
        Ok(match size(Direction::Forward, ahead)? <= size(Direction::Backward, behind)? {
            true => Task::Extend(Direction::Forward, ahead),
            false => Task::Extend(Direction::Backward, behind),
        })
    }

    fn pegs(&self, depth: usize) -> u32 {
        self.puzzle.start().pegs() - depth as u32
    }

    /// What a search in `direction` steps from to reach `depth`, unless it begins there.
    fn source(&self, direction: Direction, depth: usize) -> Option<(FileKind, usize)> {
        let before = match direction {
            Direction::Forward => depth.checked_sub(1)?,
            Direction::Backward => Some(depth + 1).filter(|&after| after <= self.last)?,
        };
        let wins = self.sets.has(FileKind::Winning, before);
        Some((if wins { FileKind::Winning } else { self.side(direction) }, before))
    }

    /// Which sets `task` makes the set `made` from.
    fn described(&self, task: Task, made @ (_, depth): (FileKind, usize)) -> TileTask {
        let (direction, source, origins) = match task {
            Task::Extend(way, _) | Task::Fill(way, _) => {
                let ends = if way == Direction::Forward {
                    &[self.puzzle.start()][..]
                } else {
                    &self.goals
                };
                (way, self.source(way, depth), ends.iter().map(|end| end.0).collect())
            }
            Task::Intersect(_) => (Direction::Forward, Some((self.ahead, depth)), Vec::new()),
            _ => (Direction::Forward, None, Vec::new()),
        };
        let (within, is_mirrored) = match task {
            Task::Extend(..) => (None, false),
            Task::Reflect(_) => (Some((FileKind::Winning, self.last - depth)), true),
            Task::Fill(Direction::Backward, _) => (Some((self.ahead, depth)), false),
            _ if self.sets.has(FileKind::Behind, depth) => (Some((FileKind::Behind, depth)), false),
            _ => (Some((self.ahead, self.last - depth)), true),
        };
        TileTask { source, origins, within, is_mirrored, ..TileTask::new(made, direction) }
    }

    fn carry_out(&mut self, task: &TileTask, tick: Tick) -> Result<Layer> {
        let (engine, depth) = (self.engines[task.direction as usize], task.made.1);
        let source = match task.source {
            Some((kind, at)) => Some(self.sets.get(kind, at)?),
            None => task.first_layer(engine, self.pegs(depth))?.map(Arc::new),
        };
        let Some((kind, at)) = task.within else {
            let source = source.ok_or_else(|| Error::internal("a side has no source"))?;
            return self.extend(task.direction, source, depth, tick);
        };
        let builder = engine.builder(self.pegs(depth), source.as_ref().map_or(0, |it| it.blocks()));
        let mirror = self.mirror.as_ref().filter(|_| task.is_mirrored).zip(Some(self.pegs(at)));
        let add = |tile: &Tile| task.add(engine, source.as_deref(), (tile, mirror), &builder);
        self.sets.tiles(kind, at)?.each(tick, add)?;
        Ok(builder.finish())
    }

    fn extend(
        &mut self,
        direction: Direction,
        source: Arc<Layer>,
        depth: usize,
        tick: Tick,
    ) -> Result<Layer> {
        let engine = self.engines[direction as usize];
        if source.pegs() == self.pegs(depth) {
            return Arc::into_inner(source)
                .ok_or_else(|| Error::internal("a first layer is shared"));
        }
        let sweep = self.sets.run.sweep;
        let bounds = match pruning::pays(&source, sweep) {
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
    pub fn count(
        &mut self,
        goals: Option<&Pattern>,
        shared: Option<&mut SharedTiles>,
    ) -> Result<Count> {
        self.sets.evict(FileKind::Winning);
        if let Some(shared) = shared.filter(|_| self.sets.run.info.counts == Counts::Apart) {
            self.have_counted(shared)?;
        }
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

    /// Has the workers make the counts that are lacking.
    fn have_counted(&mut self, shared: &mut SharedTiles) -> Result<()> {
        for depth in (0..=self.last).rev() {
            let (made, Run { meter, outlook, .. }) = ((FileKind::Counts, depth), &*self.sets.run);
            let tick =
                &meter.stage(format!("counts, depth {depth}"), outlook.forecast.work(depth).counts);
            if self.sets.has(FileKind::Counts, depth) {
                continue;
            } else if depth == self.last {
                let ends = self.sets.get(FileKind::Winning, depth)?;
                self.sets.put_in_file(made, self.engines[0].with_count(&ends, 1)?)?;
            } else {
                let (source, within) =
                    (Some((FileKind::Counts, depth + 1)), Some((FileKind::Winning, depth)));
                let task = TileTask { source, within, ..TileTask::new(made, Direction::Backward) };
                self.have_made(task, shared, tick)?;
            }
        }
        Ok(())
    }

    /// The goals that win, by rising number.
    pub fn ends(&mut self) -> Result<Vec<Position>> {
        let layer = self.sets.get(FileKind::Winning, self.last)?;
        self.engines[0].all_positions(&layer)
    }
}
