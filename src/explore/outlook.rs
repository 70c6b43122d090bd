//! The forecast of a search that is running, which learns from each layer.

use std::time::Duration;

use web_time::Instant;

use super::forecast::Forecast;
use super::meter::Meter;
use super::model::{Model, Seen};
use super::search::Destination;
use super::sweep::Sweep;
use crate::base::{Result, Size};
use crate::engine::bitset::Layer;
use crate::engine::search::{Frontier, LayerSize};
use crate::store::{FileKind, TableInfo};

/// A depth that takes less than this is too small to learn from.
const SHORTEST_MEASURED: Duration = Duration::from_millis(300);
/// One that takes this long gets a note.
const SHORTEST_NOTED: Duration = Duration::from_secs(10);

pub struct Outlook<'a> {
    pub forecast: Forecast,
    sweep: &'a Sweep<'a>,
    meter: &'a Meter<'a>,
    seen: Seen,
    /// When the run began, and when its newest depth did.
    began: Instant,
    lap: Instant,
    /// Whether that depth shows how long one takes.
    is_timed: bool,
}

impl<'a> Outlook<'a> {
    pub fn new(sweep: &'a Sweep<'a>, forecast: Forecast, meter: &'a Meter<'a>) -> Self {
        let (began, lap) = (Instant::now(), Instant::now());
        Self { forecast, sweep, meter, seen: Seen::default(), began, lap, is_timed: true }
    }

    /// Notes that the making of a depth begins: from its first tile if it `is_whole`.
    pub fn begin_depth(&mut self, is_whole: bool) {
        (self.lap, self.is_timed) = (Instant::now(), is_whole);
    }

    /// Whether the newest depth has taken long enough to show what the rest will need.
    pub fn is_worth_learning_from(&self) -> bool {
        self.lap.elapsed() >= SHORTEST_MEASURED || self.sweep.explore.overrides.disk.is_some()
    }

    /// [Learns](Self::learn) from `layer`, which is the last of `info`.
    pub fn learn_from_last(&mut self, info: &TableInfo, layer: &Frontier) -> Result<()> {
        let size = self.sweep.search.size(layer);
        self.seen.is_on_matrices = layer.as_matrices().is_some();
        self.learn(info, info.depths.len() - 1, layer.positions(), size, layer.as_tiles())
    }

    /// Forecasts the rest anew, from the layer just made at `depth` and what `info` says of it and of the
    /// depths before. Fails if that won't fit.
    pub fn learn(
        &mut self,
        info: &TableInfo,
        depth: usize,
        positions: u64,
        size: LayerSize,
        tiles: Option<&Layer>,
    ) -> Result<()> {
        let Self { sweep, meter, .. } = *self;
        if !self.is_worth_learning_from() {
            return Ok(());
        }
        let (took, facts, seen) = (self.lap.elapsed(), &info.depths[depth], &mut self.seen);
        // A search of the winning set keeps no count of its sides, and a resumed one has not seen them.
        let guessed = self.forecast.kept().map(|kept| kept * sweep.search.symmetries() as f64);
        seen.positions = (info.depths.iter().zip(guessed).take(depth))
            .map(
                |(known, guessed)| if info.winning_only { guessed } else { known.positions as f64 },
            )
            .chain([positions as f64])
            .collect();
        seen.earlier_size = seen.size.replace(size);

        let plain = Seen { layer_file: None, transition_file: None, ..seen.clone() };
        let expected = Model::new(sweep).load(depth, &plain);
        let in_parts = tiles.and_then(Layer::parts).map(|parts| parts.disk_bytes());
        let bytes = |kind| facts.file(kind).map(|file| file.bytes);
        let share =
            |found: Option<u64>, of: f64| found.filter(|_| of > 0.0).map(|found| found as f64 / of);
        let layer_file = bytes(FileKind::Layer).or(bytes(FileKind::Ahead)).or(in_parts);
        seen.layer_file = share(layer_file, expected.layer_file).or(seen.layer_file);
        seen.transition_file =
            share(bytes(FileKind::Transitions), expected.transition_file).or(seen.transition_file);
        let work = expected.work.expand + expected.work.write + expected.work.transitions;
        if self.is_timed && work > 0.0 {
            let pace = took.as_secs_f64() / work;
            seen.pace = Some(seen.pace.map_or(pace, |before| (before * pace).sqrt()));
        }

        self.forecast = Forecast::from_seen(sweep, seen, info);
        if info.complete || depth >= sweep.explore.max_depth {
            return Ok(());
        }
        let (gone, left) = (self.began.elapsed().as_secs_f64(), self.forecast.time.as_secs_f64());
        meter.revise(gone / (gone + left), self.forecast.work_left);
        if took >= SHORTEST_NOTED {
            let distinct =
                facts.distinct.map(|count| format!(" ({count} distinct)")).unwrap_or_default();
            meter.limits.reporter().note(&format!(
                "depth {depth} has {positions} positions{distinct} and took {} s; expect {} more",
                took.as_secs(),
                self.forecast.ranges()
            ));
        }
        // A count's parts are in its folder, and so are known to be its own.
        let scratch = in_parts.filter(|_| sweep.explore.destination != Destination::Nowhere);
        self.forecast.check_room(sweep, Size(scratch.unwrap_or(0)))
    }
}
