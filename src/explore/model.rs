//! The sizes and costs that a search's depths are expected to have.

use super::search::Destination;
use super::sweep::Sweep;
use crate::base::choose;
use crate::engine::bitset::Slicing;
use crate::engine::matrix::{AT_ONCE, COMPRESSED, ENCODED, Matrices, MatrixCosts};
use crate::engine::search::{Costs, LayerSize, Mirror};
use crate::peg::{Classes, Direction, colours};
use crate::store::TableInfo;

/// Core-seconds for each stage of one depth.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    pub expand: f64,
    pub write: f64,
    pub transitions: f64,
    pub winning: f64,
    pub counts: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    pub work: Work,
    /// The positions that are kept.
    pub kept: f64,
    /// The layer's bytes in memory: with whole blocks, and packed.
    pub whole: f64,
    pub packed: f64,
    /// The bytes in memory that are needed only while it is made.
    pub passing: f64,
    /// The bytes in memory of its winning positions, with their counts.
    pub winning: f64,
    /// The bytes of its files.
    pub layer_file: f64,
    pub transition_file: f64,
    pub other_files: f64,
    /// Whether it is made in parts if it outgrows the memory.
    pub can_stream: bool,
}

/// What a search has shown so far.
#[derive(Clone, Default)]
pub struct Seen {
    /// Of the first depths. It ends with 0 if there are no more.
    pub positions: Vec<f64>,
    /// The size of the last of those, as tiles, and of one before it.
    pub size: Option<LayerSize>,
    pub earlier_size: Option<LayerSize>,
    /// How many times what the model expects were measured: the seconds for each of its core-seconds,
    /// and the bytes of a layer file and of a transition file.
    pub pace: Option<f64>,
    pub layer_file: Option<f64>,
    pub transition_file: Option<f64>,
    /// Whether its layers have become matrices, which they then stay.
    pub is_on_matrices: bool,
}

impl Seen {
    /// What the manifest says of an earlier run. A search of the winning set keeps no count of its sides.
    pub fn recorded(info: &TableInfo) -> Self {
        let depths = info.depths.iter().filter(|_| !info.winning_only);
        let positions =
            depths.map(|depth| depth.positions as f64).chain(info.complete.then_some(0.0));
        Self {
            positions: positions.collect(),
            is_on_matrices: info.matrices.is_some(),
            ..Self::default()
        }
    }
}

/// How much of its position classes a layer fills: at the depths that cost the most, and at all.
const USUAL_FILL: f64 = 0.42;
const MOST_FILL: f64 = 0.95;

/// The mean number of positions in the blocks of the densest layers.
const MOST_IN_A_BLOCK: f64 = 30.0;

/// How many times longer a packed layer takes if it is made on disk.
const ON_DISK: f64 = 1.5;

/// What pagoda functions leave of a layer, where they do least.
const UNPRUNED: f64 = 0.7;

impl Work {
    pub fn total(self) -> f64 {
        self.expand + self.write + self.transitions + self.winning + self.counts
    }
}

/// What `size` comes to with that many `kept` positions, so many depths `ahead`. Blocks and tiles go on
/// growing by the power of the positions that they did since an `earlier` size, less a little as they fill.
fn grown(size: LayerSize, earlier: Option<LayerSize>, kept: f64, ahead: i32) -> LayerSize {
    let growth = kept / size.kept;
    let Some(earlier) = earlier.filter(|earlier| growth > 1.0 && size.kept > 1.2 * earlier.kept)
    else {
        return size.grown(growth);
    };
    let on = |now: f64, before: f64| {
        let power = (now / before).ln() / (size.kept / earlier.kept).ln();
        now * growth.powf(power.clamp(0.0, 1.0) * 0.975f64.powi(ahead))
    };
    LayerSize {
        kept,
        blocks: on(size.blocks, earlier.blocks),
        tiles: on(size.tiles, earlier.tiles),
    }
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
    /// How large the winning set is beside that of a small board, or 0 if none is to be found.
    winning: f64,
    /// The last depth whose layer is made.
    last_made: Option<usize>,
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
        let may_win = explore.direction == Direction::Forward
            && explore.destination != Destination::Nowhere
            && all.allow(explore.puzzle());
        // Past the European board, the share of positions that win about halves with every two holes.
        let winning = f64::from(may_win) * (f64::from(holes.saturating_sub(37)) / -2.0).exp2();
        // With a partial goal nearly all may win, where a tenth do on a small board.
        let is_partial = may_win && explore.puzzle().goal().is_partial();
        let winning = if is_partial { 10.0 } else { winning };
        let jumps = origins[0].pegs().saturating_sub(explore.puzzle().goal().pegs());
        let last_made = match explore.winning_only {
            true if !may_win => None,
            true if Mirror::exists(explore.puzzle()) => Some(jumps.div_ceil(2) as usize),
            _ => Some(usize::MAX),
        };
        let colour_bits = colours(board).iter().fold(0, |all, colour| all | colour).count_ones();
        let class_share = classes / f64::from(1 << colour_bits);
        Self {
            sweep,
            holes,
            last_depth: last_depth as usize,
            class_share,
            classes,
            class_positions,
            winning,
            last_made,
        }
    }

    fn pegs(&self, depth: usize) -> u32 {
        let explore = self.sweep.explore;
        explore
            .direction
            .pegs_after(explore.direction.first_pegs(explore.puzzle()), depth)
            .unwrap_or(0)
    }

    /// The logarithm of a layer's size runs close to a cubic that comes down to zero at the last depth.
    /// Past the depths seen, follows the one through the last three, within what the classes hold.
    pub fn positions(&self, depth: usize, seen: &[f64]) -> f64 {
        let all = self.class_share * choose(self.holes, self.pegs(depth));
        let width = self.sweep.explore.identity.width.map_or(f64::MAX, |w| w.positions as f64);
        let most = |fill: f64| (fill * all + 1.0).min(self.class_positions / 2.0).min(width);
        match *seen {
            _ if depth < seen.len() => seen[depth],
            [.., 0.0] => 0.0,
            [.., first, second, third] => {
                let [first, second, third] = [first, second, third].map(f64::ln);
                let (slope, bend) = (third - second, (third - 2.0 * second + first).min(0.0));
                let parabola = |on: f64| third + slope * on + bend * on * (on + 1.0) / 2.0;
                let cube = |on: f64| on * (on + 1.0) * (on + 2.0);
                let [on, end] = [depth, self.last_depth].map(|at| (at + 1 - seen.len()) as f64);
                (parabola(on) - parabola(end).max(0.0) * cube(on) / cube(end))
                    .exp()
                    .min(most(MOST_FILL))
            }
            _ => most(USUAL_FILL),
        }
    }

    /// The loads of the depths up to `last`, and the depth whose layer is best turned into matrices, if one
    /// from `next` on is.
    pub fn loads(&self, last: usize, seen: &Seen, next: usize) -> (Vec<Load>, Option<usize>) {
        /// Less work than this does not repay the search for a split.
        const LEAST_SECONDS: f64 = 1.0;
        let mut loads: Vec<_> = (0..=last).map(|depth| self.load(depth, seen)).collect();
        let seconds = |loads: &[Load]| loads.iter().map(|load| load.work.expand).sum::<f64>();
        let (forced, plain) = (self.sweep.explore.overrides.matrices, seconds(&loads));
        let may_pay = !seen.is_on_matrices && !seen.positions.is_empty() && plain > LEAST_SECONDS;
        let Some(costs) = may_pay.then(|| self.matrix_costs()).flatten() else {
            return (loads, forced.map(|(depth, _)| depth));
        };
        let matrices: Vec<_> =
            (0..=last).map(|depth| self.on_matrices(depth, seen, &costs)).collect();
        let memory = self.sweep.pool.limit() as f64;
        let fits = |&depth: &usize| {
            loads[depth].kept * Matrices::BYTES_A_POSITION as f64 <= memory / 2.0
                && matrices[depth..].iter().all(|load| load.passing <= memory * 0.6)
        };
        let total = |depth: usize| {
            let conversion = costs.conversion(loads[depth].kept);
            (seconds(&loads[..=depth]) + conversion + seconds(&matrices[depth + 1..]), depth)
        };
        let best = (next..last).filter(fits).map(total).min_by(|a, b| a.0.total_cmp(&b.0));
        // Small parts leave many lanes unused, and take up to twice what is expected.
        let turn = best.filter(|&(total, _)| total < 0.5 * plain).map(|(_, depth)| depth);
        turn.inspect(|&depth| loads[depth + 1..].copy_from_slice(&matrices[depth + 1..]));
        (loads, turn)
    }

    fn matrix_costs(&self) -> Option<MatrixCosts> {
        let (board, group) = (self.sweep.explore.puzzle().board(), self.sweep.search.group());
        let colours = self.classes / self.class_share;
        Some(MatrixCosts::new(board, group, self.sweep.split()?, colours, self.classes))
    }

    /// The load of `depth` as matrices.
    fn on_matrices(&self, depth: usize, seen: &Seen, costs: &MatrixCosts) -> Load {
        /// Core-seconds for a byte of a layer that is encoded, and for one that goes to disk.
        const ENCODING: f64 = 6e-10;
        const SAVING: f64 = 4e-9;
        let kept = self.positions(depth, &seen.positions) / self.sweep.search.symmetries() as f64;
        let size = costs.size(self.pegs(depth), kept);
        let (passing, layer_file) = (size.slab + costs.tables().1, COMPRESSED * size.plain);
        let room = (self.sweep.pool.limit() as f64 - passing).max(0.0) / AT_ONCE;
        let held = size.plain.min(room.max(ENCODED * size.plain));
        let encoded = (size.plain - held) / (1.0 - ENCODED);
        let saved = if held > room { size.plain } else { 0.0 };
        let expand = size.seconds + ENCODING * encoded + SAVING * saved;
        let work = Work { expand, ..Work::default() };
        // Partial submatrices take room beside the two layers, in memory and on disk.
        let (whole, packed, layer_file) =
            (AT_ONCE / 2.0 * held, AT_ONCE / 2.0 * held, 1.3 * layer_file);
        Load { work, kept, whole, packed, passing, layer_file, can_stream: true, ..Load::default() }
    }

    /// The load of `depth`: as matrices if the search has turned to those, and else in the form that it is expected
    /// to choose.
    pub fn load(&self, depth: usize, seen: &Seen) -> Load {
        if let Some(costs) = seen.is_on_matrices.then(|| self.matrix_costs()).flatten() {
            return self.on_matrices(depth, seen, &costs);
        }
        let (explore, search) = (self.sweep.explore, &self.sweep.search);
        let kept = |depth| self.positions(depth, &seen.positions) / search.symmetries() as f64;
        let (costs, before) = (search.costs(), depth.checked_sub(1));
        let steps = before.map_or(0.0, |before| costs.steps(kept(before), self.pegs(before)));
        let narrowed = explore.identity.width.is_some_and(|w| kept(depth) >= w.positions as f64);
        let (expand, bytes) = (costs.on_numbers(steps), costs.number_bytes() * kept(depth));
        // Every step is dealt into a bin; ranking takes about as much again.
        let passing = costs.number_bytes() * steps * if narrowed { 2.0 } else { 1.0 };
        let work = Work { expand, ..Work::default() };
        let numbers = Load {
            work,
            kept: kept(depth),
            whole: bytes,
            packed: bytes,
            passing,
            ..Load::default()
        };
        let Some(engine) = search.engine() else { return numbers };
        let size = self.size(depth, kept(depth), seen, engine.slicing());
        let tiles = self.on_tiles(depth, size, seen, engine.slicing());
        if explore.winning_only {
            return self.of_one_side(depth, tiles);
        }
        let stored = explore.destination != Destination::Nowhere;
        let expand = expand + if stored { costs.conversion(size) } else { 0.0 };
        match (narrowed || expand < tiles.work.expand || !stored && !costs.can_index(size), stored)
        {
            (false, _) => tiles,
            (true, false) => numbers,
            (true, true) => Load {
                work: Work { expand, ..tiles.work },
                whole: tiles.whole + bytes,
                packed: tiles.packed + bytes,
                passing,
                ..tiles
            },
        }
    }

    /// What a search of the winning set alone has of the load of `all` positions.
    fn of_one_side(&self, depth: usize, all: Load) -> Load {
        let share = if self.last_made.is_some_and(|last| depth <= last) { UNPRUNED } else { 0.0 };
        Load {
            work: Work {
                expand: share * all.work.expand,
                write: share * all.work.write,
                ..all.work
            },
            whole: share * all.whole,
            packed: share * all.packed,
            layer_file: share * all.layer_file,
            ..all
        }
    }

    /// The size of a depth of `kept` positions, as tiles.
    fn size(&self, depth: usize, kept: f64, seen: &Seen, slicing: &Slicing) -> LayerSize {
        let (fold, pegs) = (slicing.group().len() as f64, self.pegs(depth));
        let inner = slicing.layout().inner().count_ones();
        let outer =
            |inside: u32| pegs.checked_sub(inside).map_or(0.0, |p| choose(self.holes - inner, p));
        let all_blocks = 0.8 * self.classes * (1..inner).map(outer).sum::<f64>() / fold;
        let top = self.holes - slicing.layout().below_top().count_ones();
        let all_tiles = self.classes * f64::from(top).exp2() / fold;
        let usual_blocks = all_blocks.min(kept / 3.0);
        let usual =
            LayerSize { kept, blocks: usual_blocks, tiles: all_tiles.min(usual_blocks / 4.0) };
        match seen.size.filter(|size| size.kept > 0.0 && depth + 1 >= seen.positions.len()) {
            Some(size) if depth + 1 == seen.positions.len() => size,
            Some(size) => {
                let ahead = (depth + 1 - seen.positions.len()) as i32;
                let grown = grown(size, seen.earlier_size, kept, ahead);
                // Depths too small to be timed can show that positions are scattered, but not how blocks will fill.
                let least = match seen.pace {
                    Some(_) => LayerSize { kept, blocks: kept / MOST_IN_A_BLOCK, tiles: 0.0 },
                    None => usual,
                };
                let blocks = grown.blocks.max(least.blocks).min(all_blocks).min(kept);
                let tiles = grown.tiles.max(least.tiles).min(all_tiles).min(blocks);
                LayerSize { kept, blocks, tiles }
            }
            None => usual,
        }
    }

    /// The load of a depth of that `size`, as tiles.
    fn on_tiles(&self, depth: usize, size: LayerSize, seen: &Seen, slicing: &Slicing) -> Load {
        let (explore, LayerSize { kept, blocks, tiles }) = (self.sweep.explore, size);
        let all_bits = self.class_share * choose(self.holes, self.pegs(depth));
        let rows = (all_bits / 8.0 / slicing.group().len() as f64).min(10.0 * blocks);
        let headers = tiles * (100.0 + 8.0 * slicing.words() as f64);

        let jumps = explore.puzzle().board().jumps().len() as f64;
        let stored = f64::from(explore.destination != Destination::Nowhere);
        let transitions = f64::from(explore.writes_transitions());
        let winning = self.winning;
        let counts = winning * f64::from(explore.writes_counts());
        let (costs, packed) = (self.sweep.search.costs(), Costs::packed_bytes(size, slicing));
        let can_stream = !explore.writes_transitions() && explore.identity.width.is_none();
        let is_streamed = can_stream && costs.outgrow_memory(2.0 * packed);
        let expand = costs.on_tiles(size, slicing) * if is_streamed { ON_DISK } else { 1.0 };
        Load {
            work: Work {
                expand,
                write: stored * 8e-8 * blocks,
                transitions: transitions * 3.0 * expand,
                winning: winning * expand,
                counts: counts * 2.0 * expand,
            },
            kept,
            whole: 32.0 * blocks + headers,
            packed,
            passing: 0.0,
            winning: counts * (1.2 * kept + 24.0 * blocks),
            layer_file: seen.layer_file.unwrap_or(1.0) * (0.5 * rows + 10.0 * tiles),
            transition_file: seen.transition_file.unwrap_or(1.0) * transitions * kept * jumps
                / 100.0,
            other_files: kept * (winning * 0.1 + counts * f64::from(self.holes) / 90.0),
            can_stream,
        }
    }
}
