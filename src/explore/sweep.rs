//! One depth after another: what stored and counted searches share.

use std::sync::Arc;

use super::{Destination, Explore, ExploreFault};
use crate::bitset::{Layer, Pool, Slicing};
use crate::kernel::Kernel;
use crate::peg::{Board, Direction, Position};
use crate::search::{Engine, Tick};
use crate::store::{Depth, TableInfo};
use crate::{Result, Size};

/// The least that a search takes: the program, and what each thread works in.
const LEAST_MEMORY: Size = Size(8 << 20);
const MEMORY_A_THREAD: u64 = 4 << 20;

pub struct Sweep<'a> {
    pub explore: &'a Explore,
    pub engine: Engine,
    pub memory: Size,
    /// What the budget leaves for layers.
    pub pool: Arc<Pool>,
    kernel: Kernel,
    fold: Option<Vec<u128>>,
}

impl<'a> Sweep<'a> {
    /// Slices positions as `earlier` did, or as suits the puzzle.
    pub fn new(explore: &'a Explore, earlier: Option<&TableInfo>) -> Result<Self> {
        let kernel = explore.overrides.kernel.map_or_else(Kernel::selected, Ok)?;
        let memory = explore.memory.unwrap_or_else(Size::safe_share);
        if memory < LEAST_MEMORY {
            return Err(
                ExploreFault::TooLittleMemory { allowed: memory, least: LEAST_MEMORY }.into()
            );
        }
        let overhead = LEAST_MEMORY.0 + MEMORY_A_THREAD * rayon::current_num_threads() as u64;
        let for_layers = memory.0.saturating_sub(overhead + memory.0 / 32);
        let first_choice = match &explore.destination {
            Destination::Folder(folder) => folder.clone(),
            _ => explore.cache.root().to_owned(),
        };
        let folders = vec![first_choice, std::env::temp_dir()];
        let pool = Pool::new(explore.overrides.layer_memory.unwrap_or(for_layers), folders);

        let (puzzle, board) = (explore.puzzle(), explore.puzzle().board());
        let holes = board.holes().len();
        if holes > Board::MAX_TABLE_HOLES {
            return Err(ExploreFault::TooManyHoles { holes, most: Board::MAX_TABLE_HOLES }.into());
        }
        let fold = earlier.map_or_else(|| fold(explore), |info| info.fold.clone());
        let slicing = match earlier {
            Some(info) => info.slicing(board, &explore.files())?,
            None => {
                let most_pegs = match explore.direction {
                    _ if explore.identity.width.is_some() => 0,
                    Direction::Forward => puzzle.start().pegs(),
                    Direction::Backward => board.full().pegs(),
                };
                Slicing::plan(board, &TableInfo::group(board, fold.as_deref()), most_pegs)
            }
        };
        let engine = Engine::new(Arc::new(slicing), explore.direction, kernel, pool.clone());
        Ok(Self { explore, engine, memory, pool, kernel, fold })
    }

    /// This sweep, or one that slices positions as `earlier` did if that differs.
    pub fn following(self, earlier: Option<&TableInfo>) -> Result<Self> {
        let layout = self.engine.slicing().layout();
        match earlier.filter(|info| (&info.fold, info.layout) != (&self.fold, layout)) {
            Some(info) => Self::new(self.explore, Some(info)),
            None => Ok(self),
        }
    }

    /// What the manifest says of a search that has not begun.
    pub fn new_info(&self) -> TableInfo {
        TableInfo {
            fold: self.fold.clone(),
            layout: self.engine.slicing().layout(),
            transitions: false,
            finished: false,
            complete: false,
            finals: Vec::new(),
            solutions: None,
            depths: Vec::new(),
        }
    }

    /// An engine that takes jumps back, in the same memory.
    pub fn reversed(&self) -> Engine {
        Engine::new(
            self.engine.slicing().clone(),
            Direction::Backward,
            self.kernel,
            self.pool.clone(),
        )
    }

    /// The positions at depth 0.
    pub fn origins(&self) -> Vec<Position> {
        self.explore.direction.origins(self.explore.puzzle())
    }

    /// The layer after `before`, or the first. Counts the transitions into it if `count`, unless a
    /// limited width has cut some off.
    pub fn next(&self, before: Option<&Layer>, count: bool, tick: Tick) -> Result<(Layer, Depth)> {
        let (mut layer, transitions) = match before {
            Some(before) => self.engine.expand(before, count, tick)?,
            None => (self.engine.layer_of(self.origins()[0].pegs(), &self.origins())?, 0),
        };
        let width = self.explore.identity.width.filter(|width| layer.positions() > width.positions);
        if let Some(width) = width {
            layer = self.engine.narrowed(before, &layer, width, self.memory)?;
        }
        let depth = Depth {
            positions: layer.positions(),
            transitions: (count && width.is_none()).then_some(transitions),
            narrowed: width.is_some(),
            ..Depth::default()
        };
        Ok((layer, depth))
    }

    /// Notes in `info` what its newest layer shows.
    pub fn observe(&self, layer: &Layer, info: &mut TableInfo) -> Result<()> {
        info.complete = !self.engine.can_go_on(layer)?;
        if layer.pegs() == 1 && self.explore.direction == Direction::Forward {
            info.finals =
                self.engine.all_positions(layer)?.iter().map(|p| p.wide_number()).collect();
            info.finals.sort_unstable();
        }
        Ok(())
    }
}

/// The positions that the symmetries must fix. The winning set is folded like the layers, so a
/// stored forward search heeds its goal too. Ties in a limited width break every symmetry.
fn fold(explore: &Explore) -> Option<Vec<u128>> {
    let (start, goal) = (explore.puzzle().start(), explore.puzzle().goal().position());
    let fixed = match (explore.direction, &explore.destination) {
        (Direction::Backward, _) => [None, goal],
        (Direction::Forward, Destination::Nowhere) => [Some(start), None],
        (Direction::Forward, _) => [Some(start), goal],
    };
    explore
        .identity
        .width
        .is_none()
        .then(|| fixed.iter().flatten().map(|p| p.wide_number()).collect())
}
