//! Which bit of a table of verdicts belongs to a position.
//!
//! The table has the layers' own order, so that it is made of whole blocks. From its lowest bit, a position's
//! *index* has its free holes, its middle holes, the parity of its pegs, its top holes and its colour. Each of
//! those is an XOR over the pegs, so the index is the XOR of a number for each peg. Where the parity or a top
//! hole follows from the rest, the index leaves it out, so that no bit of the table is wasted.

use serde::Serialize;

use crate::base::{Error, Limit, Result, Size};
use crate::engine::bitset::{Slicing, Slot, gather, scatter};
use crate::peg::{COLOUR_BITS, Position, Puzzle};

/// A colour's bits must be few enough to be stored at all.
const MOST_BITS: u32 = 46;

/// Its fields are the JSON of the file's header.
#[derive(Serialize)]
pub struct VerdictLayout {
    /// By place, the index of one peg.
    holes: Vec<u64>,
    /// An index has so many bits, and above them the colour.
    pub bits: u32,
    /// The colours that the table has, in its order.
    pub colours: Vec<u64>,
    /// How many of the lowest bits name a position within its tile.
    #[serde(skip)]
    pub tile_bits: u32,
    /// And how many of those name it within its block.
    #[serde(skip)]
    pub block_bits: u32,
    /// Of the parity and then the top holes, those that an index has, and those that it lacks.
    #[serde(skip)]
    kept: u64,
    #[serde(skip)]
    left_out: u64,
    /// By byte of a position's number, the index of each value.
    #[serde(skip)]
    bytes: Vec<[u64; 256]>,
    /// By colour, its first bit; or a number past the table's last.
    #[serde(skip)]
    starts: [u64; 1 << COLOUR_BITS],
}

impl VerdictLayout {
    pub fn new(slicing: &Slicing, puzzle: &Puzzle) -> Result<Self> {
        let slot = |position| slicing.images(position).slot(0);
        let alone = (0..slicing.board().holes().len()).map(|it| slot(Position::numbered(1 << it)));
        let block_bits = slicing.layout().free.count_ones().max(u64::BITS.ilog2());
        let tile_bits = block_bits + slicing.middles().len().ilog2();
        // By place, the three parts of one peg's index: within a tile, above that, and the colour.
        let parts = |slot: Slot| {
            let within = (slot.middle() as u64) << block_bits | u64::from(slot.address());
            [within, slot.key >> COLOUR_BITS << 1 | 1, slot.key % (1 << COLOUR_BITS)]
        };
        let parts: Vec<_> = alone.map(parts).collect();

        // A bit of an index is the parity of some holes. It follows from others if those holes are a sum of theirs.
        let mut basis: Vec<u64> = Vec::new();
        let [_, _, kept] = [0, 2, 1].map(|part| {
            let is_new = |&bit: &u32| {
                let holes = parts.iter().rfold(0, |all, it| all << 1 | it[part] >> bit & 1);
                let rest = basis.iter().fold(holes, |rest, known| rest.min(rest ^ known));
                basis.push(rest);
                rest != 0
            };
            (0..u64::BITS).filter(is_new).map(|bit| 1u64 << bit).sum::<u64>()
        });
        let bits = tile_bits + kept.count_ones();
        if bits > MOST_BITS {
            let message =
                format!("this board's table of verdicts would take over 2^{} bytes", bits - 3);
            return Err(Error::undecided(Limit::Disk, message));
        }
        let index = |&[within, above, colour]: &[u64; 3]| {
            colour << bits | gather(above, kept) << tile_bits | within
        };
        let holes: Vec<_> = parts.iter().map(index).collect();
        let left_out = parts.iter().fold(0, |all, it| all | it[1]) & !kept;
        let goals = puzzle.goal().positions(puzzle.board());
        let mut colours: Vec<_> =
            goals.iter().map(|&it| slot(it).key % (1 << COLOUR_BITS)).collect();
        colours.sort_unstable();
        colours.dedup();
        let start =
            |colour: usize| colours.binary_search(&(colour as u64)).unwrap_or(colours.len());
        let of_byte = |holes: &[u64]| {
            let of = |value: usize| holes.iter().zip(0..).filter(move |it| value >> it.1 & 1 == 1);
            std::array::from_fn(|value| of(value).fold(0, |sum, (hole, _)| sum ^ hole))
        };
        let starts = std::array::from_fn(|colour| (start(colour) as u64) << bits);
        Ok(Self {
            bytes: holes.chunks(8).map(of_byte).collect(),
            holes,
            bits,
            colours,
            tile_bits,
            block_bits,
            kept,
            left_out,
            starts,
        })
    }

    /// How many bits the table has.
    pub fn len(&self) -> u64 {
        (self.colours.len() as u64) << self.bits
    }

    pub fn size(&self) -> Size {
        Size(self.len() / 8)
    }

    /// The index of the position `number`.
    #[inline(always)]
    pub fn index(&self, number: u64) -> u64 {
        let tables = self.bytes.iter().zip(number.to_le_bytes());
        tables.fold(0, |sum, (table, byte)| sum ^ table[usize::from(byte)])
    }

    /// The bit of that `index`, which is past the last if its colour is no goal's.
    #[inline(always)]
    pub fn bit(&self, index: u64) -> u64 {
        self.starts[(index >> self.bits) as usize % self.starts.len()] + index % (1 << self.bits)
    }

    /// The layers' tiles that make up the table's tile with that number: the key of each, and the parity of its
    /// positions' pegs.
    pub fn sources(&self, number: u64) -> impl Iterator<Item = (u64, u32)> {
        let colour = self.colours[(number >> self.kept.count_ones()) as usize];
        (0..1 << self.left_out.count_ones()).map(move |filling| {
            let above = scatter(number, self.kept) | scatter(filling, self.left_out);
            (above >> 1 << COLOUR_BITS | colour, above as u32 % 2)
        })
    }

    /// What the file begins with. The bits follow, from the start of a page.
    pub fn header(&self) -> Vec<u8> {
        let json = serde_json::to_string(self).unwrap_or_default();
        format!("{FIRST_LINE}{json:<0$}\n", HEADER_BYTES - FIRST_LINE.len() - 1).into_bytes()
    }
}

pub const FIRST_LINE: &str = "lastpeg verdicts\n";
pub const HEADER_BYTES: usize = 4096;
