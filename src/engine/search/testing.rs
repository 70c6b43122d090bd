//! Engines for tests, and a plain search to hold them to.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Engine;
use crate::base::kernel::Kernel;
use crate::engine::bitset::{Layer, Pool, Slicing, Tile};
use crate::peg::{Board, Direction, Position, Puzzle, Symmetry};
use crate::plain::peg as plain;

/// Positions, each with a count.
pub type Counted = BTreeMap<Position, u128>;

/// Small games with two symmetries and with eight, on both lattices.
pub fn puzzles() -> [Puzzle; 2] {
    let english = Puzzle::default();
    let plus = english.board().patterns().into_iter().find(|(name, _)| *name == "plus").unwrap().1;
    [Puzzle::named("triangle15").unwrap(), english.with_start(plus)]
}

/// An engine for each kernel, folded by the symmetries of the start if `folded`.
pub fn engines(puzzle: &Puzzle, direction: Direction, folded: bool) -> Vec<Engine> {
    let (board, start) = (puzzle.board(), puzzle.start());
    let group = Symmetry::group(board, &[start]);
    let group = if folded { &group } else { &group[..1] };
    let slicing = Arc::new(Slicing::plan(board, group, start.pegs()));
    let engine =
        |kernel| Engine::new(slicing.clone(), direction, kernel, Pool::new(1 << 26, vec![]));
    Kernel::available().into_iter().map(engine).collect()
}

/// The positions one step on from `layer`, each with the number of steps into it.
pub fn plain_step(board: &Board, layer: &Counted, direction: Direction) -> Counted {
    counted(plain::step(board, layer.keys(), direction == Direction::Backward))
}

/// Every layer of the forward search.
pub fn plain_layers(puzzle: &Puzzle) -> Vec<Counted> {
    plain::layers(puzzle, false, |all| all).map(counted).collect()
}

fn counted(layer: plain::Layer) -> Counted {
    layer.into_iter().map(|(position, steps)| (position, steps.into())).collect()
}

impl Engine {
    /// The layer one step on from `source`, with no bounds.
    pub fn expand(
        &self,
        source: &Layer,
        count: bool,
        tick: crate::base::Tick,
    ) -> crate::base::Result<(Layer, u64)> {
        self.expand_within(source, count, &Default::default(), tick)
    }

    /// The positions that `tile` stands for: its own and their images.
    pub fn unfolded(&self, tile: &Tile) -> crate::base::Result<Vec<Position>> {
        let kept = self.positions(tile)?;
        let symmetries =
            self.slicing.unfoldings(tile.key).map(|index| &self.slicing.group()[index]);
        Ok(symmetries.flat_map(|s| kept.iter().map(|&position| s.position(position))).collect())
    }

    pub fn plain_to_layer(&self, plain: &Counted) -> Layer {
        let positions: Vec<_> = plain.keys().copied().collect();
        self.layer_of(positions[0].pegs(), &positions).unwrap()
    }

    #[track_caller]
    pub fn assert_holds<'a>(&self, layer: &Layer, plain: impl IntoIterator<Item = &'a Position>) {
        let unfolded = |entry| self.unfolded(&layer.hold(entry).unwrap().tile()).unwrap();
        let mut found: Vec<_> = layer.entries().iter().flat_map(unfolded).collect();
        found.sort_unstable();
        assert_eq!(found, plain.into_iter().copied().collect::<Vec<_>>());
        assert_eq!(layer.positions(), found.len() as u64);
    }
}
