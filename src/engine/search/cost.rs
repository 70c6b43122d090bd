//! What a step is expected to cost in either form. The choice of form and the forecasts both go by
//! these figures, which are core-seconds on a processor of 2023.

use crate::engine::bitset::{Block, Layer, Slicing};
use crate::peg::{Board, Direction};

/// How large a layer is in each form, without images.
#[derive(Clone, Copy, Debug, Default)]
pub struct LayerSize {
    pub kept: f64,
    pub blocks: f64,
    pub tiles: f64,
}

impl LayerSize {
    pub fn of_tiles(layer: &Layer, slicing: &Slicing) -> Self {
        let kept = layer.positions() as f64 / slicing.group().len() as f64;
        Self { kept, blocks: layer.blocks() as f64, tiles: layer.entries().len() as f64 }
    }

    /// The size of a layer with `growth` times the positions. The fuller blocks and tiles are, the
    /// fewer new ones that takes; the exponent is fitted to the named boards.
    pub fn grown(self, growth: f64) -> Self {
        let grown =
            |count: f64| count * growth.powf((count / self.kept.max(1.0)).min(1.0).powf(0.3));
        Self { kept: self.kept * growth, blocks: grown(self.blocks), tiles: grown(self.tiles) }
    }
}

/// The costs of one search.
#[derive(Clone, Copy, Debug)]
pub struct Costs {
    direction: Direction,
    holes: f64,
    jumps: f64,
    symmetries: f64,
    /// The bytes of memory that layers may take.
    memory: f64,
}

impl Costs {
    pub fn new(board: &Board, symmetries: usize, direction: Direction, memory: usize) -> Self {
        let (holes, jumps) = (board.holes().len() as f64, board.jumps().len() as f64);
        Self { direction, holes, jumps, symmetries: symmetries as f64, memory: memory as f64 }
    }

    /// The bytes of a number in a sparse layer.
    pub fn number_bytes(&self) -> f64 {
        if self.holes <= 64.0 { 8.0 } else { 16.0 }
    }

    /// How many steps there are from `kept` positions, if their `pegs` pegs lie at random.
    pub fn steps(&self, kept: f64, pegs: u32) -> f64 {
        let (full, empty) = (f64::from(pegs) / self.holes, 1.0 - f64::from(pegs) / self.holes);
        let middle = if self.direction == Direction::Forward { full } else { empty };
        kept * self.jumps * full * empty * middle
    }

    /// Making that many steps on numbers.
    pub fn on_numbers(&self, steps: f64) -> f64 {
        let spilt = (steps * self.number_bytes() - self.memory).max(0.0);
        steps * (1.2e-8 + 6e-10 * self.symmetries) * self.number_bytes() / 8.0 + 1e-9 * spilt
    }

    /// Making a layer of that size on tiles.
    pub fn on_tiles(&self, size: LayerSize, slicing: &Slicing) -> f64 {
        let packed = 4.0 * size_of::<Block>() as f64 * size.blocks > self.memory;
        let (a_block, a_tile) =
            (if packed { 1.6e-9 } else { 0.8e-9 }, 3e-8 + 1.5e-9 * slicing.words() as f64);
        self.jumps * (a_block * size.blocks + a_tile * size.tiles)
    }

    /// The memory that a layer of that size takes with packed rows, its index included.
    pub fn packed_bytes(size: LayerSize, slicing: &Slicing) -> f64 {
        10.0 * size.blocks + size.tiles * (Layer::INDEX_BYTES + 80 + 10 * slicing.words()) as f64
    }

    /// Whether two layers of that many [packed bytes](Self::packed_bytes) are better made on disk. A window
    /// of a few tiles would not repay their compression.
    pub fn outgrow_memory(&self, bytes: f64) -> bool {
        bytes > self.memory && self.memory >= 4e6
    }

    /// Whether the indexes of two layers of that size fit the memory. Unlike their tiles, they can't go
    /// to disk. A small one always does.
    pub fn can_index(&self, size: LayerSize) -> bool {
        2.0 * Layer::INDEX_BYTES as f64 * size.tiles <= self.memory.max(1e6)
    }

    /// Changing a layer of that size from either form to the other.
    pub fn conversion(&self, size: LayerSize) -> f64 {
        1e-4 + 6e-8 * size.kept + 3e-7 * size.tiles
    }
}
