//! What a search is expected to cost, and whether it can fit.

use std::path::Path;
use std::time::Duration;

use super::Destination;
use super::sweep::Sweep;
use crate::peg::{Classes, Lattice};
use crate::search::Direction;
use crate::store::TableRecord;
use crate::{Error, ErrorKind, Reporter, Result, Size};

/// What a search is expected to cost: good to a factor of about two when the board starts nearly
/// full, and rougher when it doesn't.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forecast {
    /// On the current thread pool.
    pub time: Duration,
    /// Peak resident size.
    pub memory: Size,
    /// The store or the checkpoints, and scratch files for what the memory budget can't hold.
    pub disk: Size,
    depths: Vec<Load>,
}

/// Core-seconds for each stage of one depth.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Work {
    pub expand: f64,
    pub write: f64,
    pub transitions: f64,
    pub winning: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Load {
    work: Work,
    /// The layer's bytes in memory: with whole blocks, and packed.
    whole: f64,
    packed: f64,
    /// The bytes of its files.
    layer_file: f64,
    other_files: f64,
}

/// The most of a position class that one layer was seen to fill.
const FILL: f64 = 0.42;
/// A search expected to take longer than this announces its costs.
const LONG: Duration = Duration::from_secs(4);

fn choose(n: u32, k: u32) -> f64 {
    if k > n { 0.0 } else { (0..k).map(|i| f64::from(n - i) / f64::from(i + 1)).product() }
}

impl Forecast {
    pub(super) fn of(sweep: &Sweep) -> Result<Self> {
        let bound = Self::from_model(sweep, &Model::new(sweep), &[]);
        if bound.time < Duration::from_secs(2) || sweep.explore.identity.width.is_some() {
            return Ok(bound);
        }
        Ok(Self::from_model(sweep, &Model::new(sweep), &probe(sweep)?))
    }

    /// `seen` has the positions of the first depths, and ends with 0 if there are no more.
    fn from_model(sweep: &Sweep, model: &Model, seen: &[u64]) -> Self {
        let last = model.last_depth.min(sweep.explore.max_depth);
        let depths: Vec<_> = (0..=last).map(|d| model.load(d, model.positions(d, seen))).collect();
        let (memory, disk) = needs(sweep, &depths);
        let seconds = depths.iter().map(|load| load.work.total()).sum::<f64>();
        let time =
            Duration::from_secs_f64((seconds / rayon::current_num_threads() as f64).min(1e15));
        Self { time, memory, disk, depths }
    }

    pub(super) fn work(&self, depth: usize) -> Work {
        self.depths.get(depth).map_or(Work::default(), |load| load.work)
    }

    /// Core-seconds for what `record` lacks.
    pub(super) fn work_left(&self, record: &TableRecord) -> f64 {
        let left = |(depth, load): (usize, &Load)| match record.depths.get(depth) {
            Some(known) if known.winning.is_some() => 0.0,
            Some(_) => load.work.winning,
            None => load.work.total(),
        };
        self.depths.iter().enumerate().map(left).sum()
    }

    /// Announces a long search, and refuses one that cannot fit.
    pub(super) fn admit(&self, sweep: &Sweep, reporter: &dyn Reporter) -> Result<()> {
        let explore = sweep.explore;
        if self.time < LONG {
            return Ok(());
        }
        let (memory, disk, time) = (self.memory, self.disk, in_words(self.time));
        let Some(folder) = explore.folder() else {
            let cause =
                format!("this search would take about {memory} of memory, past {}", sweep.memory);
            return if memory <= sweep.memory {
                Ok(())
            } else {
                Err(Error::new(ErrorKind::TooLarge, cause))
            };
        };
        let room = room_in(&folder);
        // Checkpoints can be done without.
        let needed = |depths: &[Load]| match explore.destination {
            Destination::Nowhere => overflow(sweep, depths),
            _ => needs(sweep, depths).1,
        };
        if needed(&self.depths) <= room {
            reporter.note(&format!("expect about {memory} of memory, {disk} of disk and {time}"));
            return Ok(());
        }
        let fitting = (1..self.depths.len()).take_while(|&len| needed(&self.depths[..len]) <= room);
        let mut remedies = format!("--max-depth {} or --width 100000", fitting.count().max(1) - 1);
        if explore.destination != Destination::Nowhere && overflow(sweep, &self.depths) <= room {
            remedies = format!("--count-only, {remedies}");
        }
        Err(Error::new(
            ErrorKind::TooLarge,
            format_args!(
                "this search would need about {disk} of disk beside {memory} of memory, but {} has \
                 room for {room}; {remedies} would fit",
                folder.display()
            ),
        ))
    }

    /// The time, as in "3 minutes".
    pub(crate) fn time_in_words(&self) -> String {
        in_words(self.time)
    }
}

impl Work {
    fn total(self) -> f64 {
        self.expand + self.write + self.transitions + self.winning
    }
}

fn in_words(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..120 => format!("{seconds} seconds"),
        seconds @ ..7200 => format!("{} minutes", seconds / 60),
        seconds @ ..172_800 => format!("{} hours", seconds / 3600),
        seconds => format!("{} days", seconds / 86_400),
    }
}

/// The free space where `folder` is or would be, and what it holds already. Unknown counts as ample.
fn room_in(folder: &Path) -> Size {
    let absolute = std::path::absolute(folder).unwrap_or_default();
    let free = absolute.ancestors().find_map(|folder| fs4::available_space(folder).ok());
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let held: u64 = files.filter_map(|file| file.metadata().ok()).map(|data| data.len()).sum();
    Size(free.unwrap_or(u64::MAX).saturating_add(held))
}

/// The most that two successive depths come to.
fn peak(depths: &[Load], of: impl Fn(&Load) -> f64) -> f64 {
    depths.windows(2).map(|pair| of(&pair[0]) + of(&pair[1])).fold(0.0, f64::max)
}

/// The bytes of layers that the memory budget can't hold.
fn overflow(sweep: &Sweep, depths: &[Load]) -> Size {
    Size((peak(depths, |load| load.packed) as u64).saturating_sub(sweep.pool.limit() as u64))
}

/// Peak memory and disk.
fn needs(sweep: &Sweep, depths: &[Load]) -> (Size, Size) {
    const PROGRAM: f64 = 2e7;
    let limit = sweep.pool.limit() as f64;
    let layers =
        peak(depths, |load| if 4.0 * load.whole > limit { load.packed } else { load.whole });
    let files: f64 = depths.iter().map(|load| load.layer_file + load.other_files).sum();
    let memory = (layers + PROGRAM).min(sweep.memory.0 as f64);
    let scratch = overflow(sweep, depths).0 as f64;
    let (memory, disk) = match sweep.explore.destination {
        Destination::Nowhere => (memory, scratch + peak(depths, |load| load.layer_file)),
        Destination::Memory => (memory + files, scratch),
        _ => (memory, scratch + files),
    };
    (Size(memory as u64), Size(disk as u64))
}

/// Runs the first depths, for a few hundredths of a second, and counts their positions.
fn probe(sweep: &Sweep) -> Result<Vec<u64>> {
    const ENOUGH_BLOCKS: u64 = 6000;
    let (mut seen, mut before) = (Vec::new(), None);
    loop {
        let (layer, _) = sweep.next(before.as_ref(), false, &|_| Ok(()))?;
        seen.push(layer.positions());
        if !(1..ENOUGH_BLOCKS).contains(&layer.blocks()) || seen.len() > sweep.explore.max_depth {
            return Ok(seen);
        }
        before = Some(layer);
    }
}

/// Sizes and speeds, fitted to the named boards on a 2 GHz core.
struct Model<'a> {
    sweep: &'a Sweep<'a>,
    holes: u32,
    last_depth: usize,
    /// The share of all positions that the search's classes hold.
    class_share: f64,
    classes: f64,
}

impl<'a> Model<'a> {
    fn new(sweep: &'a Sweep<'a>) -> Self {
        let (board, origins) = (sweep.explore.puzzle().board(), sweep.origins());
        let holes = board.full().pegs();
        let last_depth = match sweep.explore.direction {
            Direction::Forward => origins[0].pegs() - 1,
            Direction::Backward => holes - origins[0].pegs(),
        };
        let classes = Classes::new(board).among(&origins).len() as f64;
        let class_share = classes / if board.lattice() == Lattice::Square { 16.0 } else { 4.0 };
        Self { sweep, holes, last_depth: last_depth as usize, class_share, classes }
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
    fn positions(&self, depth: usize, seen: &[u64]) -> f64 {
        let most = FILL * self.class_share * choose(self.holes, self.pegs(depth)) + 1.0;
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

    fn load(&self, depth: usize, positions: f64) -> Load {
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
        let blocks = all_blocks.min(kept / 4.0);
        let tiles = (self.classes * all_tiles).min(blocks / 4.0);
        let headers = tiles * (100.0 + 8.0 * slicing.words() as f64);
        let rows = all_bytes.min(10.0 * blocks);

        let jumps = explore.puzzle().board().jumps().len() as f64;
        let stored = f64::from(explore.destination != Destination::Nowhere);
        let transitions = f64::from(explore.writes_transitions());
        let winning = stored * f64::from(explore.direction == Direction::Forward);
        let expand = jumps * (1.5e-9 * blocks + 3e-8 * tiles);
        Load {
            work: Work {
                expand,
                write: stored * 6e-8 * blocks,
                transitions: transitions * 3.0 * expand,
                winning: winning * 2.5 * expand,
            },
            whole: 32.0 * blocks + headers,
            packed: rows + 2.5 * blocks + headers,
            layer_file: 0.5 * rows + 10.0 * tiles,
            other_files: kept
                * (transitions * jumps / 100.0 + winning * f64::from(self.holes) / 100.0),
        }
    }
}
