//! One depth after another: what stored and counted searches share.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::search::{Destination, Explore};
use crate::base::kernel::Kernel;
use crate::base::memory::Budget;
use crate::base::platform::{IS_NATIVE, scratch_folders};
use crate::base::{Error, Result, Size, Tick};
use crate::engine::bitset::{Density, Pool, Slicing};
use crate::engine::matrix::{Matrices, ScratchDisk, Split};
use crate::engine::search::{Engine, Forms, Frontier, Mirror, Plan, Scratch, Search};
use crate::peg::{Board, Direction, Position};
use crate::store::{Counts, Depth, Files, Table, TableInfo, Writer, impossible_layout};

pub struct Sweep<'a> {
    pub explore: &'a Explore,
    pub search: Search,
    pub memory: Size,
    /// What the budget leaves for layers.
    pub pool: Arc<Pool>,
    pub kernel: Kernel,
    fold: Option<Vec<u128>>,
    split: OnceLock<Option<Split>>,
}

impl<'a> Sweep<'a> {
    /// Slices positions as `earlier` did, or as suits the puzzle.
    pub fn new(explore: &'a Explore, earlier: Option<&TableInfo>) -> Result<Self> {
        explore.check()?;
        let kernel = explore.overrides.kernel.map_or_else(Kernel::selected, Ok)?;
        let budget @ Budget(memory) = Budget::of(explore.memory);
        let folder = match &explore.destination {
            Destination::Folder(folder) => folder,
            _ => explore.cache.root(),
        };
        let pool = pool(explore.overrides.layer_memory.unwrap_or(budget.for_layers()), folder);

        let (puzzle, board) = (explore.puzzle(), explore.puzzle().board());
        let fold = earlier.map_or_else(|| fold(explore), |info| info.fold.clone());
        let (group, direction) = (TableInfo::group(board, fold.as_deref()), explore.direction);
        let slicing = match earlier {
            Some(info) => Some(info.slicing(board, &explore.files())?),
            None if board.holes().len() > Board::MAX_TABLE_HOLES => None,
            None => {
                let most_pegs = match direction {
                    _ if explore.identity.width.is_some() => 0,
                    Direction::Forward => puzzle.start().pegs(),
                    Direction::Backward => board.full().pegs(),
                };
                let wider = if explore.winning_only {
                    Mirror::group(puzzle, &group)
                } else {
                    group.clone()
                };
                Some(Slicing::plan_within(board, &group, &wider, most_pegs, density(explore)))
            }
        };
        let engine = slicing.map(|s| Engine::new(Arc::new(s), direction, kernel, pool.clone()));
        let stored = explore.destination != Destination::Nowhere;
        let forms = if stored { Forms::CheaperToStore } else { Forms::Cheaper };
        let forms = explore.overrides.forms.unwrap_or(forms);
        let plan = Plan { board, group, direction, width: explore.identity.width, forms };
        let search = Search::new(plan, engine, kernel, pool.clone());
        let sweep = Self { explore, search, memory, pool, kernel, fold, split: OnceLock::new() };
        if stored {
            sweep.engine()?;
        }
        Ok(sweep)
    }

    /// What makes the tiles that a store is made of.
    pub fn engine(&self) -> Result<&Engine> {
        let (holes, most) = (self.explore.puzzle().board().holes().len(), Board::MAX_TABLE_HOLES);
        self.search.engine().ok_or_else(|| {
            Error::input(format_args!(
                "the board has {holes} holes; the largest that a table can be made of has {most}"
            ))
            .advise("`explore --count-only` and `solve` need no table")
        })
    }

    /// What the manifest says of a search that has not begun.
    pub fn new_info(&self) -> TableInfo {
        let layout = self.search.engine().map(|engine| engine.slicing().layout());
        TableInfo {
            fold: self.fold.clone(),
            layout: layout.unwrap_or_default(),
            transitions: self.explore.writes_transitions(),
            folded_transitions: true,
            winning_only: self.explore.winning_only,
            counts: if self.explore.writes_counts() { Counts::Apart } else { Counts::None },
            max_depth: self.explore.depth_limit(),
            verdicts: self.explore.verdicts,
            ..TableInfo::default()
        }
    }

    /// The table that `writer` has of this search, as far as `info` lists it.
    pub fn table(
        &self,
        Writer { files, manifest, .. }: &Writer,
        info: &TableInfo,
    ) -> Result<Table> {
        let (direction, slicing) = (self.explore.direction, self.engine()?.slicing().clone());
        Ok(Table::with_slicing(files, &manifest.identity, direction, info, slicing))
    }

    /// An engine that takes jumps back, in the same memory.
    pub fn reversed(&self) -> Result<Engine> {
        let slicing = self.engine()?.slicing().clone();
        Ok(Engine::new(slicing, Direction::Backward, self.kernel, self.pool.clone()))
    }

    /// The same search, kept from running on matrices.
    pub fn without_matrices(self) -> Self {
        Self { split: None.into(), ..self }
    }

    /// How the holes would be split, if the search may run on matrices.
    pub fn split(&self) -> Option<Split> {
        let explore = self.explore;
        let is_count =
            explore.destination == Destination::Nowhere && explore.identity.width.is_none();
        let most = explore.overrides.matrices.map_or(Split::MOST_HOLES, |(_, most)| most);
        let find = || Split::find(explore.puzzle().board(), self.search.group(), most);
        *self
            .split
            .get_or_init(|| (IS_NATIVE && is_count && self.search.engine().is_some()).then(find))
    }

    /// This search on matrices, unless `split` does not suit it.
    pub fn matrices(&self, split: Split) -> Option<Arc<Matrices>> {
        let (board, direction) = (self.explore.puzzle().board(), self.explore.direction);
        let (layout, origins) = ((board, self.search.group(), split), self.origins());
        Matrices::new(layout, (direction, &origins), self.kernel, self.pool.clone()).map(Arc::new)
    }

    /// The matrices that have the `layout` which some `files` state.
    pub fn matrices_of(&self, layout: (Split, u32), files: &Files) -> Result<Arc<Matrices>> {
        let matrices = self.matrices(layout.0).filter(|it| it.layout() == layout);
        matrices.ok_or_else(|| impossible_layout(files))
    }

    /// `layer` as matrices, if those are `wanted` and can be had.
    pub fn reformed(&self, layer: Frontier, wanted: bool, tick: Tick) -> Result<Frontier> {
        let split = (IS_NATIVE && wanted && layer.as_matrices().is_none()).then(|| self.split());
        match split.flatten().and_then(|split| self.matrices(split)) {
            Some(matrices) => self.search.to_matrices(layer, matrices, tick),
            None => Ok(layer),
        }
    }

    /// The positions at depth 0.
    pub fn origins(&self) -> Vec<Position> {
        self.explore.direction.origins(self.explore.puzzle())
    }

    /// The layer after `before`, or the first. Counts the transitions into it if `count`, unless a
    /// limited width has cut some off.
    pub fn next(
        &self,
        before: Option<&Frontier>,
        count: bool,
        tick: Tick,
    ) -> Result<(Frontier, Depth)> {
        let (layer, transitions) = match before {
            Some(before) => self.search.next(before, count, tick)?,
            None => {
                let layer = self.search.first(&self.origins())?;
                let transitions = (count && !layer.is_narrowed()).then_some(0);
                (layer, transitions)
            }
        };
        Ok(with_facts((layer, transitions)))
    }

    /// The same for a run that has no more use for `before`. Where the two layers outgrow the memory, it
    /// is taken and used up.
    pub fn advance(
        &self,
        before: &mut Option<Frontier>,
        count: bool,
        tick: Tick,
    ) -> Result<(Frontier, Depth)> {
        if let Some(source) = before.take_if(|layer| IS_NATIVE && layer.as_matrices().is_some()) {
            return Ok(with_facts((
                source.step_on_matrices(&mut ScratchDisk(&self.pool), tick)?,
                None,
            )));
        }
        match before.take_if(|layer| self.search.outgrows_memory(layer)) {
            Some(source) => {
                let onto = (&mut Scratch::new(&self.pool) as _, None);
                self.search.stream(source, count, onto, tick).map(with_facts)
            }
            None => self.next(before.as_ref(), count, tick),
        }
    }

    /// Notes in `info` what its newest layer shows.
    pub fn observe(&self, layer: &Frontier, info: &mut TableInfo) -> Result<()> {
        info.complete = !self.search.can_go_on(layer)?;
        if layer.pegs() == 1 && self.explore.direction == Direction::Forward {
            info.finals =
                self.search.find(layer, |_| true)?.iter().map(|p| p.wide_number()).collect();
        }
        Ok(())
    }
}

/// A pool of that many bytes, whose scratch files go to `folder` if they can.
pub fn pool(bytes: u64, folder: &Path) -> Arc<Pool> {
    Pool::new(bytes, scratch_folders(folder))
}

/// A layer, with what the manifest says of it.
pub fn with_facts((layer, transitions): (Frontier, Option<u64>)) -> (Frontier, Depth) {
    let (positions, narrowed) = (layer.positions(), layer.is_narrowed());
    (layer, Depth { positions, transitions, narrowed, ..Depth::default() })
}

/// Layers fill up only past the middle of a game. A store may be deepened later.
fn density(explore: &Explore) -> Density {
    let holes = explore.puzzle().board().holes().len();
    let stops_early = explore.destination == Destination::Nowhere && explore.max_depth < holes / 2;
    if explore.winning_only || stops_early { Density::Scattered } else { Density::Full }
}

/// The positions that the symmetries must fix. The winning set is folded like the layers, so a
/// stored forward search heeds its goal too. Ties in a limited width break every symmetry.
fn fold(explore: &Explore) -> Option<Vec<u128>> {
    let (start, goal) = (vec![explore.puzzle().start()], explore.puzzle().goal().fixed());
    let fixed = match (explore.direction, &explore.destination) {
        (Direction::Backward, _) => goal,
        (Direction::Forward, Destination::Nowhere) => start,
        (Direction::Forward, _) => [start, goal].concat(),
    };
    let numbers = fixed.into_iter().map(Position::wide_number);
    explore.identity.width.is_none().then(|| numbers.collect())
}
