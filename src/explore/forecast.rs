//! What a search is expected to cost, and whether it can fit.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use super::model::{Load, Model, Seen, Work};
use super::search::Destination;
use super::sweep::Sweep;
use crate::base::memory::Budget;
use crate::base::platform::{free_space, is_in_memory};
use crate::base::{Error, ErrorKind, Limit, Limits, Result, Size};
use crate::store::TableInfo;

/// What a search is expected to cost. One that runs [says again](crate::Reporter::note) what is left as it
/// learns the sizes of its layers and the speed of the machine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forecast {
    /// On the current thread pool, or on the cores that there are if they are fewer.
    pub time: Duration,
    /// Peak resident size.
    pub memory: Size,
    /// The store or the checkpoints, and scratch files for what the memory budget can't hold.
    pub disk: Size,
    /// What `time` is likely to lie within.
    pub time_range: RangeInclusive<Duration>,
    /// The same for `disk`.
    pub disk_range: RangeInclusive<Size>,
    /// Core-seconds for what is not yet done.
    pub(super) work_left: f64,
    depths: Vec<Load>,
    /// The first depth that is still to be made.
    next: usize,
    /// The depth whose layer is to be turned into matrices.
    turn: Option<usize>,
    /// The size of the files that are there already, and of all files if those are kept in memory.
    written: Size,
    in_memory: Size,
    /// The least that sizes may be, as a share of what is expected.
    least: f64,
}

/// A search expected to take longer than this announces its costs.
const LONG: Duration = Duration::from_secs(4);

impl Forecast {
    /// Of the whole search.
    pub(super) fn whole(sweep: &Sweep, limits: &Limits) -> Result<Self> {
        Self::probed(sweep, &TableInfo::default(), limits)
    }

    /// Of what the search has left to do after `done`.
    fn probed(sweep: &Sweep, done: &TableInfo, limits: &Limits) -> Result<Self> {
        let known = Seen::recorded(done);
        let mut forecast = Self::from_seen(sweep, &known, done);
        // The longer a search seems, the more of it is worth running to be surer.
        for (seconds, blocks) in [(2, 16e3), (300, 250e3)] {
            let is_probed = sweep.explore.identity.width.is_none() && !known.is_on_matrices;
            if forecast.time.as_secs() >= seconds && is_probed {
                let seen = probe(sweep, blocks, limits)?;
                if seen.positions.len() >= known.positions.len() {
                    forecast = Self::from_seen(sweep, &seen, done);
                }
            }
        }
        Ok(forecast)
    }

    /// Takes some hundredths of a second at most. Its [`core_seconds`](Self::core_seconds) don't
    /// depend on the number of threads.
    pub(super) fn rough(sweep: &Sweep) -> Result<Self> {
        let nothing = &TableInfo::default();
        let forecast = Self::from_seen(sweep, &Seen::default(), nothing);
        Ok(match forecast.core_seconds() < 0.2 || sweep.explore.identity.width.is_some() {
            true => forecast,
            false => Self::from_seen(sweep, &probe(sweep, 16e3, &Limits::default())?, nothing),
        })
    }

    pub(crate) fn core_seconds(&self) -> f64 {
        self.depths.iter().map(|load| load.work.total()).sum()
    }

    pub(super) fn from_seen(sweep: &Sweep, seen: &Seen, done: &TableInfo) -> Self {
        let model = Model::new(sweep);
        let last = model.last_depth.min(sweep.explore.max_depth);
        let (next, written) = (done.depths_reached(), Size(done.bytes()));
        let (depths, turn) = model.loads(last, seen, next.saturating_sub(1));
        let in_memory = match sweep.explore.destination {
            Destination::Memory => Size(written.0.saturating_add(files(&depths, next) as u64)),
            _ => Size(0),
        };
        let memory = Size(layer_memory(sweep, &depths).0.saturating_add(in_memory.0));
        let disk = disk(sweep, &depths, next);
        let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
        let pace = seen.pace.unwrap_or(1.0 / rayon::current_num_threads().min(cores) as f64);
        let work_left = work_left(&depths, done);
        let seconds = pace * work_left;

        // Sizes are the less sure the further off the bulk of the work is. `cargo bench --bench forecasts`
        // checks these margins.
        let unseen = depths.iter().skip(seen.positions.len()).map(|load| load.work.total());
        let (sum, moment) = unseen.zip(1..).fold((1e-9, 0.0), |(sum, moment), (work, ahead)| {
            (sum + work, moment + work * f64::from(ahead))
        });
        // A search too short to be probed has only the usual sizes to go by.
        let is_unseen = seen.positions.is_empty() && sweep.explore.identity.width.is_none();
        let margin = (1.2 + 0.05 * moment / sum) * if is_unseen { 3.0 } else { 1.0 };
        let unmeasured = |measured: Option<f64>| if measured.is_some() { 1.0 } else { 1.5 };
        // There is no foreseeing what pagoda functions will drop.
        let pruned = if sweep.explore.winning_only { 0.1 } else { 1.0 };
        let time = |seconds: f64| Duration::from_secs_f64(seconds.min(1e15));
        let [in_time, in_size] =
            [seen.pace, seen.layer_file].map(|known| margin * unmeasured(known));
        Self {
            time: time(seconds),
            memory,
            disk,
            time_range: time(pruned * seconds / in_time)..=time(seconds * in_time),
            disk_range: scaled(disk, pruned / in_size)..=scaled(disk, in_size),
            work_left,
            depths,
            next,
            turn,
            written,
            in_memory,
            least: pruned / in_size,
        }
    }

    /// The positions that it expects at each depth, without their images.
    pub(super) fn kept(&self) -> impl Iterator<Item = f64> {
        self.depths.iter().map(|load| load.kept)
    }

    /// As in `2.0 GiB to 3.1 GiB of disk and 5 to 9 minutes`.
    pub(super) fn ranges(&self) -> String {
        let (disk, time) = (&self.disk_range, &self.time_range);
        let (unit, name) = unit(*time.start());
        let (least, most) = (time.start().as_secs() / unit, time.end().as_secs() / unit + 1);
        format!("{} to {} of disk and {least} to {most} {name}", disk.start(), disk.end())
    }

    /// Whether the steps after `depth` are best made on matrices.
    pub(super) fn turns_to_matrices(&self, depth: usize) -> bool {
        self.turn.is_some_and(|turn| turn <= depth)
    }

    pub(super) fn work(&self, depth: usize) -> Work {
        self.depths.get(depth).map_or(Work::default(), |load| load.work)
    }

    /// Refuses a count of all games that cannot fit, and tells each depth's share of its work. It keeps
    /// a count beside each position, of two words as a rule.
    pub(super) fn admit_games(&self, sweep: &Sweep) -> Result<Vec<f64>> {
        let needed = Size(peak(&self.depths, |load| 2.5 * load.whole + 16.0 * load.kept) as u64);
        let room = sweep.pool.scratch_folder().map_or(Size(0), room_in);
        if self.time >= LONG && needed.0 > sweep.memory.0.saturating_add(room.0) {
            let message = format!(
                "a census of this game would take about {needed}, past {} of memory and {room} of disk",
                sweep.memory
            );
            return Err(Error::undecided(Limit::Memory, message)
                .advise("a --start with fewer pegs has a smaller one"));
        }
        let all: f64 = self.depths.iter().map(|load| load.kept).sum();
        Ok(self.depths.iter().map(|load| load.kept / all.max(1.0)).collect())
    }

    /// Whether a table that is made in memory is expected to leave the layers room to work in.
    pub(super) fn table_fits(&self, budget: Budget) -> bool {
        self.in_memory <= scaled(budget.0, 0.75)
    }

    /// The forecast of what a run has left to do after `done`. Announces a long one, and refuses one that
    /// cannot fit.
    pub(super) fn admitted(sweep: &Sweep, done: &TableInfo, limits: &Limits) -> Result<Self> {
        let forecast = Self::probed(sweep, done, limits)?;
        sweep.pool.expect(forecast.core_seconds());
        if let Some(allowance) = sweep.explore.unasked {
            // This refuses only what surely can't fit. The writer holds the rest to the true size.
            allowance.admit([forecast.disk.0 / 2])?;
        }
        if forecast.time >= LONG {
            forecast.check_room(sweep, Size(0))?;
        }
        if forecast.time >= LONG && sweep.explore.folder().is_some() {
            let (memory, ranges) = (forecast.memory, forecast.ranges());
            let more = if forecast.next > 0 { " more" } else { "" };
            limits.reporter().note(&format!("expect about {memory} of memory, {ranges}{more}"));
        }
        Ok(forecast)
    }

    /// Fails if the search can't fit even at its smallest, or if its next depth is not expected to fit the
    /// disk. It has that much in `scratch` files now.
    pub(super) fn check_room(&self, sweep: &Sweep, scratch: Size) -> Result<()> {
        let (explore, all) = (sweep.explore, &self.depths[..]);
        let spilt = match sweep.pool.scratch_folder() {
            Some(_) => Size(0),
            None => overflow(sweep, all, self.next),
        };
        if scaled(self.in_memory.max(spilt), self.least) > sweep.memory {
            let needed = Size(self.memory.0.saturating_add(spilt.0));
            let cause = format_args!("this search would take about {needed}");
            return Err(Error::undecided(Limit::Memory, cause));
        }
        let is_count = explore.destination == Destination::Nowhere;
        let folder = match explore.folder() {
            Some(folder) if is_count && is_in_memory(&folder) => {
                sweep.pool.scratch_folder().map(Path::to_owned)
            }
            folder => folder,
        };
        let Some(folder) = folder else { return Ok(()) };
        let room = explore.overrides.disk.unwrap_or_else(|| room_in(&folder).0);
        let room = Size(room.saturating_add(scratch.0));
        // A checkpoint of a layer that is in memory can be done without.
        let needed = |depths: &[Load], share: f64| match is_count {
            true => scaled(overflow(sweep, depths, self.next), share),
            false => {
                Size(self.written.0.saturating_add(scaled(disk(sweep, depths, self.next), share).0))
            }
        };
        let fits = |len: usize| needed(&all[..len.min(all.len())], 1.0) <= room;
        if needed(all, self.least) <= room && fits(self.next + 1) {
            return Ok(());
        }
        let message = format!(
            "this search would need about {} of disk beside {} of memory, but {} has room for {room}",
            self.disk,
            self.memory,
            folder.display()
        );
        if explore.unasked.is_some() {
            // No flag would help a question, for which this is a disk that can't be written.
            return Err(Error::new(ErrorKind::Io, message));
        }
        let error = Error::undecided(Limit::Disk, message);
        if explore.winning_only {
            return Err(error
                .advise("--store can name a folder on another disk, and --no-counts takes less"));
        }
        let depth = (1..all.len()).take_while(|&len| fits(len)).count().max(1) - 1;
        let counted: Vec<_> =
            all.iter().map(|&load| Load { can_stream: true, winning: 0.0, ..load }).collect();
        let count_fits = !is_count && overflow(sweep, &counted, 0) <= room;
        let count = if count_fits { "--count-only, " } else { "" };
        Err(error.advise(format_args!("{count}--max-depth {depth} or --width 100000 would fit")))
    }
}

/// Core-seconds for what is not `done`.
fn work_left(depths: &[Load], done: &TableInfo) -> f64 {
    let left = |(depth, load): (usize, &Load)| match done.depths.get(depth) {
        Some(known) if known.counts_file.is_some() => 0.0,
        Some(known) if known.winning.is_some() => load.work.counts,
        Some(known) if !done.winning_only || known.ahead_file.or(known.behind_file).is_some() => {
            load.work.winning + load.work.counts
        }
        _ => load.work.total(),
    };
    depths.iter().enumerate().map(left).sum()
}

fn scaled(size: Size, by: f64) -> Size {
    Size((size.0 as f64 * by) as u64)
}

/// The seconds and the name of the unit that suits `time`.
fn unit(time: Duration) -> (u64, &'static str) {
    match time.as_secs() {
        ..120 => (1, "seconds"),
        120..7200 => (60, "minutes"),
        7200..172_800 => (3600, "hours"),
        _ => (86_400, "days"),
    }
}

/// As in `3 minutes`.
pub(super) fn in_words(time: Duration) -> String {
    let (unit, name) = unit(time);
    format!("{} {name}", time.as_secs() / unit)
}

/// The free space where `folder` is or would be, and what it holds already. Unknown counts as ample.
fn room_in(folder: &Path) -> Size {
    let free = free_space(folder);
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let held: u64 = files.filter_map(|file| file.metadata().ok()).map(|data| data.len()).sum();
    Size(free.unwrap_or(u64::MAX).saturating_add(held))
}

/// The most that two successive depths come to, with what it takes to get from one to the other.
fn peak(depths: &[Load], of: impl Fn(&Load) -> f64) -> f64 {
    depths.windows(2).map(|pair| of(&pair[0]) + of(&pair[1]) + pair[1].passing).fold(0.0, f64::max)
}

/// The most that layers take on disk for want of memory, from the making of depth `next` on.
fn overflow(sweep: &Sweep, depths: &[Load], next: usize) -> Size {
    /// The old layer's parts go while the new one's come, so the two take this share of their sum.
    const AT_ONCE: f64 = 0.75;
    let past = |bytes: f64| (bytes - sweep.pool.limit() as f64).max(0.0);
    let making = |pair: &[Load]| {
        let bytes = pair[0].packed + pair[1].packed + pair[1].passing;
        match pair[0].can_stream && pair[1].can_stream && sweep.search.costs().outgrow_memory(bytes)
        {
            true => AT_ONCE * (pair[0].layer_file + pair[1].layer_file),
            false => past(bytes),
        }
    };
    let steps = depths.windows(2).skip(next.saturating_sub(1));
    Size(steps.map(making).fold(past(peak(depths, |load| load.winning)), f64::max) as u64)
}

/// The peak resident size, but for any files that are kept in memory.
fn layer_memory(sweep: &Sweep, depths: &[Load]) -> Size {
    const PROGRAM: f64 = 1.6e7;
    let limit = sweep.pool.limit() as f64;
    let layers =
        peak(depths, |load| if 4.0 * load.whole > limit { load.packed } else { load.whole });
    let layers = layers.max(peak(depths, |load| load.winning));
    Size((layers.min(sweep.memory.0 as f64) + PROGRAM) as u64)
}

/// The bytes of a table's files, less those of the layers before depth `next`.
fn files(depths: &[Load], next: usize) -> f64 {
    let layers = depths.iter().skip(next).map(|load| load.layer_file + load.transition_file);
    layers.chain(depths.iter().map(|load| load.other_files)).sum()
}

/// The most disk that is taken from the making of depth `next` on.
fn disk(sweep: &Sweep, depths: &[Load], next: usize) -> Size {
    let scratch = overflow(sweep, depths, next).0 as f64;
    Size(match sweep.explore.destination {
        Destination::Nowhere => {
            // A checkpoint stays until the next is whole, unless its layer is made in parts.
            let is_whole = |load: &&Load| !sweep.search.costs().outgrow_memory(2.0 * load.packed);
            let saved = depths.iter().skip(next.saturating_sub(1)).filter(is_whole);
            saved.map(|load| 2.0 * load.layer_file).fold(scratch, f64::max)
        }
        Destination::Memory => scratch,
        _ => scratch + files(depths, next),
    } as u64)
}

/// Counts the positions of the first depths, up to one that is as much work as `blocks` blocks.
fn probe(sweep: &Sweep, blocks: f64, limits: &Limits) -> Result<Seen> {
    let (mut positions, mut before, mut earlier_size) = (Vec::new(), None, None);
    loop {
        let (layer, _) = sweep.advance(&mut before, false, &|_| limits.check())?;
        positions.push(layer.positions() as f64);
        let size = sweep.search.size(&layer);
        if layer.positions() == 0
            || size.blocks + 8.0 * size.tiles >= blocks
            || positions.len() > sweep.explore.max_depth
        {
            return Ok(Seen { positions, size: Some(size), earlier_size, ..Seen::default() });
        }
        (before, earlier_size) = (Some(layer), Some(size));
    }
}
