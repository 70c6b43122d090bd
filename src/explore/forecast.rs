//! What a search is expected to cost, and whether it can fit.

use std::path::Path;
use std::time::Duration;

use super::model::{Load, Model, Work};
use super::sweep::Sweep;
use super::{Destination, ExploreFault};
use crate::store::TableInfo;
use crate::{Reporter, Result, Size};

/// What a search is expected to cost: good to a factor of about two when the board starts nearly
/// full, and rougher when it doesn't.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forecast {
    /// On the current thread pool, or on the cores that there are if they are fewer.
    pub time: Duration,
    /// Peak resident size.
    pub memory: Size,
    /// The store or the checkpoints, and scratch files for what the memory budget can't hold.
    pub disk: Size,
    depths: Vec<Load>,
}

/// A search expected to take longer than this announces its costs.
const LONG: Duration = Duration::from_secs(4);

impl Forecast {
    pub(super) fn of(sweep: &Sweep) -> Result<Self> {
        let model = Model::new(sweep);
        let mut forecast = Self::from_model(sweep, &model, &[]);
        // The longer a search seems, the more of it is worth running to be surer.
        for (seconds, blocks) in [(2, 16e3), (300, 250e3)] {
            if forecast.time.as_secs() >= seconds && sweep.explore.identity.width.is_none() {
                forecast = Self::from_model(sweep, &model, &probe(sweep, blocks)?);
            }
        }
        Ok(forecast)
    }

    /// Takes some hundredths of a second at most. Its [`core_seconds`](Self::core_seconds) don't
    /// depend on the number of threads.
    pub(super) fn rough(sweep: &Sweep) -> Result<Self> {
        let model = Model::new(sweep);
        let forecast = Self::from_model(sweep, &model, &[]);
        Ok(match forecast.core_seconds() < 0.2 || sweep.explore.identity.width.is_some() {
            true => forecast,
            false => Self::from_model(sweep, &model, &probe(sweep, 16e3)?),
        })
    }

    pub(crate) fn core_seconds(&self) -> f64 {
        self.depths.iter().map(|load| load.work.total()).sum()
    }

    /// `seen` has the positions of the first depths, and ends with 0 if there are no more.
    fn from_model(sweep: &Sweep, model: &Model, seen: &[u64]) -> Self {
        let last = model.last_depth.min(sweep.explore.max_depth);
        let depths: Vec<_> = (0..=last).map(|d| model.load(d, seen)).collect();
        let (memory, disk) = needs(sweep, &depths);
        let seconds = depths.iter().map(|load| load.work.total()).sum::<f64>();
        let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
        let at_once = rayon::current_num_threads().min(cores);
        let time = Duration::from_secs_f64((seconds / at_once as f64).min(1e15));
        Self { time, memory, disk, depths }
    }

    pub(super) fn work(&self, depth: usize) -> Work {
        self.depths.get(depth).map_or(Work::default(), |load| load.work)
    }

    /// Core-seconds for what `info` lacks.
    pub(super) fn work_left(&self, info: &TableInfo) -> f64 {
        let left = |(depth, load): (usize, &Load)| match info.depths.get(depth) {
            Some(known) if known.counts_file.is_some() => 0.0,
            Some(known) if known.winning.is_some() => load.work.counts,
            Some(known)
                if !info.winning_only || known.ahead_file.or(known.behind_file).is_some() =>
            {
                load.work.winning + load.work.counts
            }
            _ => load.work.total(),
        };
        self.depths.iter().enumerate().map(left).sum()
    }

    /// Refuses a count of all games that cannot fit, and tells each depth's share of its work. It keeps
    /// a count beside each position, of two words as a rule.
    pub(super) fn admit_games(&self, sweep: &Sweep) -> Result<Vec<f64>> {
        let needed = Size(peak(&self.depths, |load| 2.5 * load.whole + 16.0 * load.kept) as u64);
        let room = room_in(sweep.explore.cache.root());
        if self.time >= LONG && needed.0 > sweep.memory.0.saturating_add(room.0) {
            return Err(ExploreFault::TooManyGames { needed, allowed: sweep.memory, room }.into());
        }
        let all: f64 = self.depths.iter().map(|load| load.kept).sum();
        Ok(self.depths.iter().map(|load| load.kept / all.max(1.0)).collect())
    }

    /// Announces a long search, and refuses one that cannot fit.
    pub(super) fn admit(&self, sweep: &Sweep, reporter: &dyn Reporter) -> Result<()> {
        let explore = sweep.explore;
        if let Some(allowance) = explore.unasked {
            // This refuses only what surely can't fit. The writer holds the rest to the true size.
            allowance.admit([self.disk.0 / 2])?;
        }
        if self.time < LONG {
            return Ok(());
        }
        let (memory, disk, time) = (self.memory, self.disk, in_words(self.time));
        let Some(folder) = explore.folder() else {
            let fault = ExploreFault::PastMemory { needed: memory, allowed: sweep.memory };
            return if memory <= sweep.memory { Ok(()) } else { Err(fault.into()) };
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
        let fitting_depth = fitting.count().max(1) - 1;
        let count_fits =
            explore.destination != Destination::Nowhere && overflow(sweep, &self.depths) <= room;
        let (forecast, winning_only) = (self.clone(), explore.winning_only);
        Err(ExploreFault::PastDisk {
            forecast,
            folder,
            room,
            fitting_depth,
            count_fits,
            winning_only,
        }
        .into())
    }
}

/// As in `3 minutes`.
pub(super) fn in_words(time: Duration) -> String {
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

/// The most that two successive depths come to, with what it takes to get from one to the other.
fn peak(depths: &[Load], of: impl Fn(&Load) -> f64) -> f64 {
    depths.windows(2).map(|pair| of(&pair[0]) + of(&pair[1]) + pair[1].passing).fold(0.0, f64::max)
}

/// The bytes of layers that the memory budget can't hold.
fn overflow(sweep: &Sweep, depths: &[Load]) -> Size {
    let most = peak(depths, |load| load.packed.max(load.winning));
    Size((most as u64).saturating_sub(sweep.pool.limit() as u64))
}

/// Peak memory and disk.
fn needs(sweep: &Sweep, depths: &[Load]) -> (Size, Size) {
    const PROGRAM: f64 = 2e7;
    let limit = sweep.pool.limit() as f64;
    let layers =
        peak(depths, |load| if 4.0 * load.whole > limit { load.packed } else { load.whole });
    let files: f64 = depths.iter().map(|load| load.layer_file + load.other_files).sum();
    let layers = layers.max(peak(depths, |load| load.winning));
    let memory = (layers + PROGRAM).min(sweep.memory.0 as f64);
    let scratch = overflow(sweep, depths).0 as f64;
    let (memory, disk) = match sweep.explore.destination {
        Destination::Nowhere => {
            (memory, scratch + 2.0 * depths.iter().map(|load| load.layer_file).fold(0.0, f64::max))
        }
        Destination::Memory => (memory + files, scratch),
        _ => (memory, scratch + files),
    };
    (Size(memory as u64), Size(disk as u64))
}

/// Counts the positions of the first depths, up to one that is as much work as `blocks` blocks.
fn probe(sweep: &Sweep, blocks: f64) -> Result<Vec<u64>> {
    let (mut seen, mut before) = (Vec::new(), None);
    loop {
        let (layer, _) = sweep.next(before.as_ref(), false, &|_| Ok(()))?;
        seen.push(layer.positions());
        let size = sweep.search.size(&layer)?;
        if layer.positions() == 0
            || size.blocks + 8.0 * size.tiles >= blocks
            || seen.len() > sweep.explore.max_depth
        {
            return Ok(seen);
        }
        before = Some(layer);
    }
}
