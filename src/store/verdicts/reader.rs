//! Looking many positions up in a table of verdicts.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use bitvec::prelude::*;

use super::layout::{HEADER_BYTES, VerdictLayout};
use crate::base::{Result, Tick, lock};
use crate::store::files::Files;
use crate::store::frames::{FileInfo, FrameFile, MISFIT};
use crate::store::names::VERDICTS;
use crate::store::storage::Bytes;
use crate::store::table::Table;

/// So many lookups are made together, so that their loads miss the cache side by side.
const LOOKUPS: usize = 256;

pub struct Verdicts {
    pub layout: VerdictLayout,
    files: Files,
    info: FileInfo,
    opened: Mutex<Arc<Opened>>,
}

/// The file as it was at one time.
struct Opened {
    stamp: Option<(u64, SystemTime)>,
    file: FrameFile,
    /// All of it, where it is not mapped.
    held: Option<Bytes>,
    /// By tile, whether it has passed its checksum.
    checked: Vec<AtomicBool>,
}

/// The table, while one thread reads it.
pub(super) struct Bits<'a> {
    opened: &'a Opened,
    whole: &'a [u8],
    pub bits: &'a BitSlice<u8, Lsb0>,
    tile_bits: u32,
}

impl Bits<'_> {
    /// Must pass before `bit` is read.
    #[inline(always)]
    pub fn check(&self, bit: u64) -> Result<()> {
        let tile = (bit >> self.tile_bits) as usize;
        if self.opened.checked[tile].load(Relaxed) { Ok(()) } else { self.check_tile(tile) }
    }

    /// Must pass before any bit is read without its own [`check`](Self::check).
    pub fn check_all(&self) -> Result<()> {
        (0..self.bits.len() as u64).step_by(1 << self.tile_bits).try_for_each(|bit| self.check(bit))
    }

    #[cold]
    fn check_tile(&self, tile: usize) -> Result<()> {
        self.opened.file.check_within(self.whole, 1 + tile)?;
        self.opened.checked[tile].store(true, Relaxed);
        Ok(())
    }
}

impl Opened {
    fn new(files: &Files, info: FileInfo, layout: &VerdictLayout) -> Result<Self> {
        let stamp = files.stamp(VERDICTS);
        let file = FrameFile::open(files, VERDICTS.to_owned(), info)?;
        let tiles = (layout.len() >> layout.tile_bits) as usize;
        let is_tile = |tile: usize| file.info(1 + tile).bytes == 1 << layout.tile_bits >> 3;
        let is_sound = file.first_keys().len() == 1 + tiles && (0..tiles).all(is_tile);
        if !is_sound || !file.read(0, |header| Some(header == layout.header()))? {
            return Err(file.damaged(MISFIT));
        }
        let held = file.map().is_none().then(|| files.read(VERDICTS, 0, info.bytes as usize));
        let checked = (0..tiles).map(|_| false.into()).collect();
        Ok(Self { stamp, file, held: held.transpose()?, checked })
    }
}

impl Verdicts {
    /// Those that the store of `table` has, if any.
    pub fn of(table: &Table) -> Result<Option<Self>> {
        table.info.verdict_file.map(|info| Self::open(table, table.files.clone(), info)).transpose()
    }

    /// Makes those of `table` in memory.
    pub fn in_memory(table: &Table, tick: Tick) -> Result<Self> {
        let files = Files::in_memory();
        let (file, info) = table.write_verdicts(&files, tick)?;
        file.publish().and_then(|()| Self::open(table, files, info))
    }

    fn open(table: &Table, files: Files, info: FileInfo) -> Result<Self> {
        let layout = table.verdict_layout()?;
        let opened = Arc::new(Opened::new(&files, info, &layout)?).into();
        Ok(Self { layout, files, info, opened })
    }

    /// What `visit` makes of the table. A map shows whatever another program does to the file, so the result
    /// counts only if the file is still as it was when it was opened. Otherwise it is opened and checked anew.
    pub(super) fn read<T>(&self, mut visit: impl FnMut(Bits) -> Result<T>) -> Result<T> {
        const MOST_TRIES: usize = 3;
        for _ in 0..MOST_TRIES {
            let opened = &*lock(&self.opened).clone();
            let mut within = |whole: &[u8]| {
                let bits = whole[HEADER_BYTES..][..self.layout.size().0 as usize].view_bits();
                visit(Bits { opened, whole, bits, tile_bits: self.layout.tile_bits })
            };
            let Some(map) = opened.file.map() else {
                return within(opened.held.as_ref().map_or(&[], |held| held));
            };
            let (result, stamp) = (map.read(within), self.files.stamp(VERDICTS));
            match result.filter(|_| stamp.is_none() || stamp == opened.stamp) {
                Some(result) => return result,
                None => {
                    let anew = Opened::new(&self.files.unpinned(), self.info, &self.layout)?;
                    *lock(&self.opened) = anew.into();
                }
            }
        }
        Err(self.files.damaged(VERDICTS, "keeps changing while it is read"))
    }

    /// Sets each of `verdicts` to 1 if the position with that number can be won, and else to 0.
    pub fn look_up(&self, numbers: &[impl Copy + Into<u128>], verdicts: &mut [i8]) -> Result<()> {
        let (layout, mut wanted) = (&self.layout, [(0, 0); LOOKUPS]);
        self.read(|table| {
            verdicts.fill(0);
            for (numbers, verdicts) in numbers.chunks(LOOKUPS).zip(verdicts.chunks_mut(LOOKUPS)) {
                // One of another class is overwritten by the next, which spares a branch.
                let mut len = 0;
                for (at, &number) in numbers.iter().enumerate() {
                    let bit = layout.bit(layout.index(number.into() as u64));
                    wanted[len % LOOKUPS] = (at, bit);
                    len += usize::from(bit < layout.len());
                }
                wanted[..len].iter().try_for_each(|&(_, bit)| table.check(bit))?;
                for &(at, bit) in &wanted[..len] {
                    verdicts[at] = table.bits[bit as usize].into();
                }
            }
            Ok(())
        })
    }

    /// How many positions it has as won.
    pub fn count(&self) -> Result<u64> {
        self.read(|table| table.check_all().map(|()| table.bits.count_ones() as u64))
    }
}
