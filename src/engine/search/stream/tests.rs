use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::*;
use crate::base::Error;
use crate::base::kernel::Kernel;
use crate::engine::bitset::{PartFile, Pool, Slicing};
use crate::engine::search::testing::{plain_layers, plain_step, puzzles};
use crate::peg::{Direction, Puzzle, Symmetry};

fn engine(puzzle: &Puzzle, direction: Direction, memory: u64) -> Engine {
    let (board, start) = (puzzle.board(), puzzle.start());
    let slicing = Slicing::plan(board, &Symmetry::group(board, &[start]), start.pegs());
    let pool = Pool::new(memory, vec![std::env::temp_dir()]);
    Engine::new(slicing.into(), direction, Kernel::selected().unwrap(), pool)
}

fn step(engine: &Engine, source: Layer, spool: &mut dyn Spool) -> Result<(Layer, u64)> {
    engine.stream(source, (true, &Bounds::default()), (spool, None), &|_| Ok(()))
}

/// Bytes in all the parts of a [`Watched`] spool.
#[derive(Default)]
struct Traffic {
    written: AtomicUsize,
    read: AtomicUsize,
    held: AtomicUsize,
    most_held: AtomicUsize,
}

/// Parts in memory. If `flips`, each has a bit flipped.
#[derive(Default)]
struct Watched {
    traffic: Arc<Traffic>,
    bytes: Vec<u8>,
    flips: bool,
}

impl Spool for Watched {
    fn append(&mut self, records: &Records) -> Result<()> {
        let (traffic, len) = (&self.traffic, records.bytes.len());
        traffic.written.fetch_add(len, Relaxed);
        traffic.most_held.fetch_max(traffic.held.fetch_add(len, Relaxed) + len, Relaxed);
        self.bytes.extend(&records.bytes);
        Ok(())
    }

    fn seal(&mut self, _: u64, _: &[usize]) -> Result<Option<Box<dyn PartFile>>> {
        let mut bytes = std::mem::take(&mut self.bytes);
        let Some(last) = bytes.last_mut() else { return Ok(None) };
        *last ^= u8::from(self.flips);
        Ok(Some(Box::new(Self { traffic: self.traffic.clone(), bytes, flips: false })))
    }

    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

impl PartFile for Watched {
    fn read(&self, offset: u64, len: usize) -> Result<Vec<u8>> {
        self.traffic.read.fetch_add(len, Relaxed);
        Ok(self.bytes[offset as usize..][..len].to_vec())
    }

    fn altered(&self) -> Error {
        Error::internal("altered")
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        self.traffic.held.fetch_sub(self.bytes.len(), Relaxed);
    }
}

#[test]
fn a_layer_made_on_disk_is_the_plain_one_whatever_the_window() {
    for (puzzle, memory) in puzzles().iter().flat_map(|p| [0, 8 << 10, 1 << 20].map(|m| (p, m))) {
        let layers = plain_layers(puzzle);
        let ends = [&layers[0], &layers[layers.len() - 1]];
        for (direction, plain) in Direction::BOTH.into_iter().zip(ends) {
            let (engine, mut plain) = (engine(puzzle, direction, memory), plain.clone());
            let mut layer = engine.plain_to_layer(&plain);
            while (1..2000).contains(&plain.len()) {
                plain = plain_step(puzzle.board(), &plain, direction);
                let (next, transitions) =
                    step(&engine, layer, &mut Scratch::new(&engine.pool)).unwrap();
                engine.assert_holds(&next, plain.keys());
                assert_eq!(u128::from(transitions), plain.values().sum());
                layer = next;
            }
        }
    }
}

/// The English board's largest layer, made on disk, and the traffic of the step from it.
fn english_traffic(memory: u64) -> Arc<Traffic> {
    let puzzle = Puzzle::default();
    let [roomy, tight] =
        [1 << 28, memory].map(|memory| engine(&puzzle, Direction::Forward, memory));
    let mut layer = roomy.layer_of(puzzle.start().pegs(), &[puzzle.start()]).unwrap();
    for _ in 0..16 {
        layer = roomy.expand(&layer, false, &|_| Ok(())).unwrap().0;
    }
    let mut spool = Watched::default();
    let layer = step(&roomy, layer, &mut spool).unwrap().0;
    assert_eq!(layer.positions(), 28_994_876);
    assert_eq!(step(&tight, layer, &mut spool).unwrap().0.positions(), 27_286_330);
    spool.traffic.clone()
}

#[test]
fn the_window_spares_reads_and_the_source_is_given_back_on_the_way() {
    let [none, some, all] = [0, 600 << 10, 16 << 20].map(english_traffic);
    let [without, with, once] = [&none, &some, &all].map(|traffic| traffic.read.load(Relaxed));
    let both_layers = all.written.load(Relaxed);
    assert!(
        once < both_layers * 6 / 10 && once < with && 2 * with < without,
        "{once} {with} {without}"
    );
    // A board this small has few bands, so only a tenth goes before the new layer is whole.
    assert!(all.most_held.load(Relaxed) < both_layers * 19 / 20);
    assert_eq!(all.held.load(Relaxed), 0);
}

#[test]
fn a_record_that_has_changed_is_an_error() {
    for memory in [0, 1 << 20] {
        let puzzle = &puzzles()[0];
        let engine = engine(puzzle, Direction::Forward, memory);
        let mut spool = Watched::default();
        spool.flips = true;
        let layer =
            step(&engine, engine.plain_to_layer(&plain_layers(puzzle)[5]), &mut spool).unwrap().0;
        assert!(step(&engine, layer, &mut spool).err().unwrap().to_string().contains("altered"));
    }
}
