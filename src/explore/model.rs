//! The sizes and costs that a search's depths are expected to have.

use super::Destination;
use super::sweep::Sweep;
use crate::peg::{Classes, Direction, Lattice};

/// Core-seconds for each stage of one depth.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    pub expand: f64,
    pub write: f64,
    pub transitions: f64,
    pub winning: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    pub work: Work,
    /// The layer's bytes in memory: with whole blocks, and packed.
    pub whole: f64,
    pub packed: f64,
    /// The bytes in memory of its winning positions, with their counts.
    pub winning: f64,
    /// The bytes of its files.
    pub layer_file: f64,
    pub other_files: f64,
}

/// The most of a position class that one layer was seen to fill.
const FILL: f64 = 0.42;

impl Work {
    pub fn total(self) -> f64 {
        self.expand + self.write + self.transitions + self.winning
    }
}

fn choose(n: u32, k: u32) -> f64 {
    if k > n { 0.0 } else { (0..k).map(|i| f64::from(n - i) / f64::from(i + 1)).product() }
}

/// Sizes and speeds, fitted to the named boards on a core of 2023.
pub struct Model<'a> {
    sweep: &'a Sweep<'a>,
    holes: u32,
    pub last_depth: usize,
    /// The share of all positions that the search's classes hold.
    class_share: f64,
    classes: f64,
    /// How many positions they hold. On odd boards that is far fewer than the colours show.
    class_positions: f64,
    /// Whether a winning set is to be found.
    winning: bool,
}

impl<'a> Model<'a> {
    pub fn new(sweep: &'a Sweep<'a>) -> Self {
        let (board, origins) = (sweep.explore.puzzle().board(), sweep.origins());
        let holes = board.full().pegs();
        let last_depth = match sweep.explore.direction {
            Direction::Forward => origins[0].pegs() - 1,
            Direction::Backward => holes - origins[0].pegs(),
        };
        let (explore, all) = (sweep.explore, Classes::new(board));
        let classes = all.among(&origins).len() as f64;
        let class_positions = classes * (all.dimension() as f64).exp2();
        let winning = explore.direction == Direction::Forward
            && explore.destination != Destination::Nowhere
            && all.allow(explore.puzzle());
        let class_share = classes / if board.lattice() == Lattice::Square { 16.0 } else { 4.0 };
        Self {
            sweep,
            holes,
            last_depth: last_depth as usize,
            class_share,
            classes,
            class_positions,
            winning,
        }
    }

    fn pegs(&self, depth: usize) -> u32 {
        let explore = self.sweep.explore;
        explore
            .direction
            .pegs_after(explore.direction.first_pegs(explore.puzzle()), depth)
            .unwrap_or(0)
    }

    /// The logarithm of a layer's size runs close to a parabola that comes down to zero at the last
    /// depth. Past the depths seen, follows the one that fits them, within what the classes hold.
    pub fn positions(&self, depth: usize, seen: &[u64]) -> f64 {
        let most = FILL * self.class_share * choose(self.holes, self.pegs(depth)) + 1.0;
        let most = most.min(self.class_positions / 2.0);
        let most =
            most.min(self.sweep.explore.identity.width.map_or(most, |w| 8.0 * w.positions as f64));
        match *seen {
            _ if depth < seen.len() => seen[depth] as f64,
            [.., 0] => 0.0,
            [.., before, last] => {
                let (height, slope) = ((last as f64).ln(), (last as f64 / before as f64).ln());
                let (on, end) =
                    ((depth + 1 - seen.len()) as f64, (self.last_depth + 3 - seen.len()) as f64);
                let bend = 0.8 * (height + slope * end).max(0.0) / (end * end);
                (height + slope * on - bend * on * on).exp().min(most)
            }
            _ => most,
        }
    }

    pub fn load(&self, depth: usize, positions: f64) -> Load {
        let (explore, slicing) = (self.sweep.explore, self.sweep.engine.slicing());
        let (fold, pegs) = (slicing.group().len() as f64, self.pegs(depth));
        let inner = slicing.layout().inner().count_ones();
        let outer =
            |inside: u32| pegs.checked_sub(inside).map_or(0.0, |p| choose(self.holes - inner, p));
        let all_blocks = 0.8 * self.classes * (1..inner).map(outer).sum::<f64>() / fold;
        let all_bytes = self.class_share * choose(self.holes, pegs) / 8.0 / fold;
        let all_tiles =
            f64::from(self.holes - slicing.layout().below_top().count_ones()).exp2() / fold;
        let kept = positions / fold;
        let blocks = all_blocks.min(kept / 3.0);
        let tiles = (self.classes * all_tiles).min(blocks / 4.0);
        let headers = tiles * (100.0 + 8.0 * slicing.words() as f64);
        let rows = all_bytes.min(10.0 * blocks);

        let jumps = explore.puzzle().board().jumps().len() as f64;
        let stored = f64::from(explore.destination != Destination::Nowhere);
        let transitions = f64::from(explore.writes_transitions());
        let winning = f64::from(self.winning);
        let packed = 128.0 * blocks > self.sweep.pool.limit() as f64;
        let a_tile = 3e-8 + 1.5e-9 * slicing.words() as f64;
        let expand = jumps * (if packed { 1.6e-9 } else { 0.8e-9 } * blocks + a_tile * tiles);
        Load {
            work: Work {
                expand,
                write: stored * 8e-8 * blocks,
                transitions: transitions * 5.0 * expand,
                winning: winning * 5.0 * expand,
            },
            whole: 32.0 * blocks + headers,
            packed: rows + 2.5 * blocks + headers,
            winning: winning * (1.2 * kept + 24.0 * blocks),
            layer_file: 0.5 * rows + 10.0 * tiles,
            other_files: kept
                * (transitions * jumps / 100.0 + winning * f64::from(self.holes) / 75.0),
        }
    }
}
