//! The two sides as matrices, for games in which pagoda functions drop too little to pay for tiles.

use std::collections::BTreeMap;
use std::sync::Arc;

use web_time::Instant;

use crate::base::{Error, Result, Tick};
use crate::engine::matrix::{Disk, Matrices, MatrixLayer, Progress, RecordStream, ScratchDisk};
use crate::explore::checkpoint::repays_saving;
use crate::explore::table_run::Run;
use crate::peg::Direction;
use crate::store::{MatrixInfo, impossible_layout, open_submatrices, write_submatrices};

/// A layer of a side: its depth, and the index of the side's direction. A store's part has the same two numbers.
pub type Place = (usize, usize);

pub struct MatrixSides {
    /// By direction. Both lay their positions out alike.
    pub ways: [Arc<Matrices>; 2],
    layers: BTreeMap<Place, MatrixLayer>,
    /// The depths of the winning set from which it may go on.
    pub winning: BTreeMap<usize, MatrixLayer>,
    /// When the work at risk began.
    saved: Instant,
}

impl MatrixSides {
    /// With the layers that the store has. `None` if the search can't run on matrices.
    pub fn new(run: &Run, tick: Tick) -> Result<Option<Self>> {
        let (sweep, stored) = (run.sweep, run.info.matrices);
        let split = stored.map(|it| it.split).or_else(|| sweep.split());
        let ways = Direction::BOTH.map(|direction| sweep.matrices(split?, direction));
        let [Some(forward), Some(backward)] = ways else { return Ok(None) };
        let (table, mut layers) = (run.table(), BTreeMap::new());
        if stored.is_some_and(|it| it.fingerprint != forward.layout().1) {
            return Err(impossible_layout(&table.files));
        }
        for &part in &run.info.parts {
            let (pegs, (_, submatrices)) =
                (table.pegs_at(part.depth), open_submatrices(&table, part, tick)?);
            let layer = MatrixLayer { pegs, submatrices, ..MatrixLayer::default() };
            layers.insert((part.depth, part.number), layer);
        }
        let (ways, winning) = ([forward, backward], BTreeMap::new());
        Ok(Some(Self { ways, layers, winning, saved: Instant::now() }))
    }

    pub fn get(&self, place: Place) -> Option<&MatrixLayer> {
        self.layers.get(&place)
    }

    /// The layer one step on from `source`, with about `growth` times its positions.
    pub fn step(
        &self,
        run: &Run,
        (source, direction): (MatrixLayer, Direction),
        growth: f64,
        tick: Tick,
    ) -> Result<MatrixLayer> {
        let held = self.layers.values().chain(self.winning.values()).map(MatrixLayer::bytes).sum();
        let (pool, matrices) = (&run.sweep.pool, &self.ways[direction as usize]);
        pool.reserve(self.ways[1 - direction as usize].bytes().saturating_add(held));
        matrices.step(source, growth, &mut ScratchDisk(pool), tick)
    }

    /// Adds a layer. The others of its side are not needed for a long time.
    pub fn put(
        &mut self,
        run: &mut Run,
        place: Place,
        layer: MatrixLayer,
        tick: Tick,
    ) -> Result<()> {
        for (_, earlier) in self.layers.iter_mut().filter(|(other, _)| other.1 == place.1) {
            self.ways[0].encode(earlier, tick)?;
        }
        self.layers.insert(place, layer);
        let bytes: usize = self.layers.values().map(MatrixLayer::bytes).sum();
        let is_cramped = bytes > run.sweep.pool.limit() / 5 * 2;
        let is_due = run.sweep.explore.overrides.always_checkpoint
            || repays_saving(self.saved.elapsed(), bytes, run.meter.limits);
        match run.writer.files.folder() {
            Some(_) if is_cramped || is_due => self.save(run, tick)?,
            None if is_cramped => {
                let mut disk = ScratchDisk(&run.sweep.pool);
                for layer in self.layers.values_mut().filter(|layer| layer.bytes() > 0) {
                    self.ways[0].save(layer, |records| disk.write(true, records), tick)?;
                }
            }
            _ => {}
        }
        self.layers.values_mut().filter(|_| is_cramped).for_each(MatrixLayer::evict);
        Ok(())
    }

    /// Adds to the store each layer that it lacks.
    fn save(&mut self, run: &mut Run, tick: Tick) -> Result<()> {
        let Run { writer, info, .. } = run;
        for (&place, layer) in &mut self.layers {
            if info.parts.iter().all(|part| (part.depth, part.number) != place) {
                let write = |records: RecordStream| {
                    let (part, file) = write_submatrices(writer, place, records)?;
                    info.parts.push(part);
                    Ok::<_, Error>(file)
                };
                self.ways[0].save(layer, write, tick)?;
            }
        }
        let (split, fingerprint) = self.ways[0].layout();
        info.matrices = Some(MatrixInfo { split, fingerprint, progress: Progress::default() });
        self.saved = Instant::now();
        run.commit()
    }

    /// Lets go of what is of no more use, now that the winning set is `known` at some depths.
    pub fn retain(&mut self, known: impl Fn(usize) -> bool) {
        self.layers.retain(|&(depth, _), _| !known(depth));
        self.winning.retain(|&depth, _| !known(depth.saturating_sub(1)) || !known(depth + 1));
    }
}
