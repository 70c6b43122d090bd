//! The memory that slabs are made in. It lasts from step to step, because fresh pages are slow to come by.

use std::sync::{Mutex, MutexGuard};

use super::squares::SquareWriter;
use super::submatrix::Coder;
use crate::base::memory::Zeroed;
use crate::base::{Error, Result, lock};
use crate::engine::bitset::{Block, Compiled, MOST_ROWS};

pub struct Workshop {
    /// The old slab, with each key's rows in order.
    pub rows: Buffer,
    /// First the old submatrices that had to be decoded, and then the squares of the new slab.
    pub squares: Buffer,
    pub benches: Benches,
}

/// What one thread works in.
pub struct Bench {
    matrix: Buffer,
    pub partial: Vec<Block>,
    pub writer: SquareWriter,
    pub coder: Coder,
}

/// One for each thread.
pub struct Benches(Vec<Mutex<Bench>>);

#[derive(Default)]
pub struct Buffer(Option<Zeroed<Block>>);

impl Workshop {
    pub fn new(compiled: Compiled) -> Self {
        let bench = |_| {
            let ((matrix, partial, writer), coder) = (Default::default(), Coder::new(compiled));
            Mutex::new(Bench { matrix, partial, writer, coder })
        };
        let benches = Benches((0..rayon::current_num_threads()).map(bench).collect());
        Self { rows: Buffer::default(), squares: Buffer::default(), benches }
    }

    pub fn bytes(&self) -> usize {
        (self.rows.len() + self.squares.len()) * size_of::<Block>()
    }
}

impl Benches {
    /// That of this thread, which must not wait for other tasks while it has it.
    pub fn own(&self) -> MutexGuard<'_, Bench> {
        lock(&self.0[rayon::current_thread_index().unwrap_or(0) % self.0.len()])
    }
}

impl Bench {
    /// Room for any one matrix, with anything in it.
    pub fn matrix(&mut self) -> Result<&mut [Block; MOST_ROWS]> {
        self.matrix.at_least(MOST_ROWS)?.first_chunk_mut().ok_or_else(Error::out_of_memory)
    }
}

impl Buffer {
    fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |blocks| blocks.as_slice().len())
    }

    /// At least `len` blocks, with anything in them.
    pub fn at_least(&mut self, len: usize) -> Result<&mut [Block]> {
        if self.len() < len {
            self.0 = None;
            self.0 = Some(Zeroed::new(len).ok_or_else(Error::out_of_memory)?);
        }
        Ok(self.0.as_mut().map_or(&mut [], Zeroed::items))
    }
}
