//! Many paths, as indexes of jumps.

use crate::base::memory::Zeroed;
use rayon::prelude::*;

/// So many paths fit the first-level cache.
const LINES: usize = 256;

/// Solutions, each as the indexes of its jumps among the board's.
pub struct Paths(Order);

/// They stay in the layout that they were made in, so that printing them takes no copy.
enum Order {
    /// End to end, each so long.
    ByPath(Vec<u16>, usize),
    /// The first jump of each, then the second, and so on; and how many there are.
    ByStep(Zeroed<u16>, usize),
}

impl Paths {
    /// What follows the last jump of a path that is shorter than it might be.
    pub const END: u16 = u16::MAX;

    /// None is longer than `len`.
    pub(super) fn by_path(paths: Vec<Vec<u16>>, len: usize) -> Self {
        let filled =
            |path: Vec<u16>| path.into_iter().chain(std::iter::repeat(Self::END)).take(len);
        Self(Order::ByPath(paths.into_iter().flat_map(filled).collect(), len))
    }

    /// So many paths of one length.
    pub(super) fn end_to_end(jumps: Vec<u16>, count: usize) -> Self {
        let len = jumps.len() / count.max(1);
        Self(Order::ByPath(jumps, len))
    }

    pub(super) fn by_step(jumps: Zeroed<u16>, count: usize) -> Self {
        Self(Order::ByStep(jumps, count))
    }

    /// The solution with that index.
    #[inline]
    pub fn path(&self, index: usize) -> impl Iterator<Item = u16> {
        let (jumps, stride) = match &self.0 {
            Order::ByPath(jumps, len) => {
                let path = &jumps[index * len..][..*len];
                (&path[..path.partition_point(|&jump| jump != Self::END)], 1)
            }
            Order::ByStep(jumps, count) => (jumps.as_slice().get(index..).unwrap_or(&[]), *count),
        };
        jumps.iter().step_by(stride).copied()
    }

    /// End to end.
    pub(super) fn joined(self) -> Vec<u16> {
        let (taken, count) = match self.0 {
            Order::ByPath(jumps, _) => return jumps,
            Order::ByStep(ref taken, count) => (taken.as_slice(), count),
        };
        let (len, mut lines) = (taken.len() / count, vec![0; taken.len()]);
        lines.par_chunks_mut(len.max(1) * LINES).enumerate().for_each(|(piece, lines)| {
            for (step, taken) in taken.chunks(count).enumerate() {
                let places = lines[step..].chunks_mut(len);
                places.zip(&taken[piece * LINES..]).for_each(|(place, &jump)| place[0] = jump);
            }
        });
        lines
    }
}
