//! Large stretches of memory that begin as zeros, and are aligned for any vector.

use rayon::prelude::*;

use crate::base::span::tasks;

#[cfg(not(target_family = "wasm"))]
type Memory = memmap2::MmapMut;

/// WebAssembly has no maps, so they come from the heap.
#[cfg(target_family = "wasm")]
type Memory = Box<[Chunk]>;

#[cfg(target_family = "wasm")]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
struct Chunk([u8; 32]);

/// They go back to the system when they are dropped.
pub(crate) struct Pages {
    memory: Memory,
    #[cfg(target_family = "wasm")]
    len: usize,
}

#[cfg(not(target_family = "wasm"))]
impl Pages {
    /// `None` if the system refuses them.
    pub fn new(bytes: usize) -> Option<Self> {
        Memory::map_anon(bytes).ok().map(|memory| Self { memory })
    }
}

#[cfg(target_family = "wasm")]
impl Pages {
    pub fn new(len: usize) -> Option<Self> {
        let memory = bytemuck::try_zeroed_slice_box(len.div_ceil(size_of::<Chunk>())).ok()?;
        Some(Self { memory, len })
    }
}

impl Pages {
    /// A copy of `bytes`, made by all threads.
    pub fn copy_of(bytes: &[u8]) -> Option<Self> {
        const PIECE: usize = 64 << 10;
        let mut copy = Self::new(bytes.len())?;
        // This is quicker than a fault for each page, which is what happens if it fails.
        #[cfg(target_os = "linux")]
        bytes.par_chunks(PIECE).enumerate().for_each(tasks(|(nth, piece): (_, &[u8])| {
            drop(copy.memory.advise_range(
                memmap2::Advice::PopulateWrite,
                nth * PIECE,
                piece.len(),
            ));
        }));
        let pieces = copy.par_chunks_mut(PIECE).zip(bytes.par_chunks(PIECE));
        pieces.for_each(tasks(|(to, from): (&mut [u8], _)| to.copy_from_slice(from)));
        Some(copy)
    }

    /// Asks for huge pages. It is only a hint, which the system may turn down.
    pub fn prefer_huge(&self) {
        #[cfg(target_os = "linux")]
        drop(self.memory.advise(memmap2::Advice::HugePage));
    }
}

impl std::ops::Deref for Pages {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        #[cfg(target_family = "wasm")]
        return &bytemuck::cast_slice(&self.memory)[..self.len];
        #[cfg(not(target_family = "wasm"))]
        &self.memory
    }
}

impl std::ops::DerefMut for Pages {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        #[cfg(target_family = "wasm")]
        return &mut bytemuck::cast_slice_mut(&mut self.memory)[..self.len];
        #[cfg(not(target_family = "wasm"))]
        &mut self.memory
    }
}
