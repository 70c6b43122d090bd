//! A layer on disk: files of records, and a window of memory with the tiles that are needed now.

use std::sync::Arc;

use rayon::prelude::*;

use super::block::Block;
use super::place::{Entry, Held, Place};
use super::pool::Lease;
use super::record::{Head, PartFile, unpack};
use super::slicing::Slicing;
use crate::base::{Error, Result};

/// A file with some of a layer's tiles.
pub struct Part {
    pub file: Box<dyn PartFile>,
    pub heads: Vec<Head>,
}

/// Where a record lies.
struct Address {
    part: u32,
    offset: u64,
    bytes: u32,
    crc32: u32,
    /// Its tile's first block in the window.
    spot: u32,
}

const OUTSIDE: u32 = u32::MAX;

pub struct Parts {
    slicing: Arc<Slicing>,
    pegs: u32,
    /// `None` once it is given back.
    files: Vec<Option<Box<dyn PartFile>>>,
    /// In the order of the files, which is that of the tiles' numbers.
    records: Vec<Address>,
    window: Option<Lease>,
}

/// A tile that is to come into the window, and the first block that it gets there.
#[derive(Clone, Copy)]
pub struct Entrant {
    pub place: Place,
    pub spot: u32,
}

/// The records of some [`Entrant`]s that are neighbours in one file.
pub struct Fetched {
    entrants: Vec<Entrant>,
    bytes: Vec<u8>,
}

impl Parts {
    /// Also lists the tiles.
    pub(super) fn new(slicing: Arc<Slicing>, pegs: u32, parts: Vec<Part>) -> (Self, Vec<Entry>) {
        let tiles = parts.iter().map(|part| part.heads.len()).sum();
        let (mut records, mut entries) = (Vec::with_capacity(tiles), Vec::with_capacity(tiles));
        let mut files = Vec::new();
        for (part, Part { file, heads }) in (0..).zip(parts) {
            let mut offset = 0;
            for Head { key, blocks, positions, tile_bytes, bytes, crc32, .. } in heads {
                let place = Place::numbered(records.len(), tile_bytes);
                entries.push(Entry { key, blocks, count_bits: 0, positions, place });
                records.push(Address { part, offset, bytes, crc32, spot: OUTSIDE });
                offset += u64::from(bytes);
            }
            files.push(Some(file));
        }
        (Self { slicing, pegs, files, records, window: None }, entries)
    }

    /// How many parts it has had.
    pub fn count(&self) -> usize {
        self.files.len()
    }

    pub fn part_of(&self, place: Place) -> usize {
        self.records[place.number()].part as usize
    }

    /// The length of its records.
    pub fn disk_bytes(&self) -> u64 {
        self.records.iter().map(|record| u64::from(record.bytes)).sum()
    }

    /// Lets go of a part that nothing will be read from again.
    pub fn give_back(&mut self, part: usize) {
        self.files[part] = None;
    }

    pub fn set_window(&mut self, window: Lease) {
        self.window = Some(window);
    }

    fn file(&self, record: &Address) -> Result<&dyn PartFile> {
        let file = self.files[record.part as usize].as_deref();
        file.ok_or_else(|| Error::internal("a tile is wanted from a part that was given back"))
    }

    fn unpack(&self, record: &Address, bytes: &[u8], room: &mut [Block]) -> Result<()> {
        let is_intact = crc32fast::hash(bytes) == record.crc32;
        match is_intact.then(|| unpack(&self.slicing, self.pegs, bytes, room)).flatten() {
            Some(()) => Ok(()),
            None => Err(self.file(record)?.altered()),
        }
    }

    /// From the window if it is there, and else from its file.
    pub(super) fn hold(&self, place: Place) -> Result<Held<'_>> {
        let (record, blocks) = (&self.records[place.number()], place.blocks());
        if let Some(window) = self.window.as_ref().filter(|_| record.spot != OUTSIDE) {
            return Ok(Held::Memory(&window.blocks()[record.spot as usize..][..blocks]));
        }
        let mut room = vec![Block::EMPTY; blocks];
        let bytes = self.file(record)?.read(record.offset, record.bytes as usize)?;
        self.unpack(record, &bytes, &mut room)?;
        Ok(Held::Copy(room))
    }

    /// Puts `entrants` in the order of the files, and cuts them into runs that one read gets.
    pub fn runs<'a>(&self, entrants: &'a mut [Entrant]) -> Vec<&'a [Entrant]> {
        const MOST: usize = 32;
        entrants.sort_unstable_by_key(|next| next.place.number());
        let are_neighbours = |a: &Entrant, b: &Entrant| {
            a.place.number() + 1 == b.place.number()
                && self.part_of(a.place) == self.part_of(b.place)
        };
        entrants.chunk_by(are_neighbours).flat_map(|run| run.chunks(MOST)).collect()
    }

    /// Reads one of the [`runs`](Self::runs).
    pub fn fetch(&self, run: &[Entrant]) -> Result<Fetched> {
        let records = &self.records[run[0].place.number()..][..run.len()];
        let len = records.iter().map(|record| record.bytes as usize).sum();
        let bytes = self.file(&records[0])?.read(records[0].offset, len)?;
        Ok(Fetched { entrants: run.to_vec(), bytes })
    }

    /// Takes the `evicted` out of the window, and unpacks the `fetched` into it on all threads.
    pub fn move_window(&mut self, evicted: &[Place], fetched: &[Fetched]) -> Result<()> {
        evicted.iter().for_each(|place| self.records[place.number()].spot = OUTSIDE);
        let mut arriving = Vec::new();
        for Fetched { entrants, bytes } in fetched {
            let mut rest = &bytes[..];
            for &Entrant { place, spot } in entrants {
                let record = &mut self.records[place.number()];
                record.spot = spot;
                arriving.extend(
                    rest.split_off(..record.bytes as usize).map(|bytes| (spot, place, bytes)),
                );
            }
        }
        arriving.sort_unstable_by_key(|&(spot, ..)| spot);
        let Some(mut window) = self.window.take() else { return Ok(()) };
        let (mut rest, mut passed, mut rooms) = (window.blocks_mut(), 0, Vec::new());
        for &(spot, place, _) in &arriving {
            let (room, after) = rest[spot as usize - passed..].split_at_mut(place.blocks());
            (rest, passed) = (after, spot as usize + place.blocks());
            rooms.push(room);
        }
        (arriving.par_iter().zip(rooms).with_max_len(16)).try_for_each(
            |(&(_, place, bytes), room)| self.unpack(&self.records[place.number()], bytes, room),
        )?;
        self.window = Some(window);
        Ok(())
    }
}
