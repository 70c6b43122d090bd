//! The parts in which a checkpoint keeps layers that outgrew the memory. Each has one tile or one
//! submatrix in each frame, and is the search's working file too.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::Arc;

use rayon::prelude::*;

use super::codec::Body;
use super::files::{Files, NewFile};
use super::frames::{FileInfo, FrameFile, FrameInfo, FrameWriter};
use super::names::part_name;
use super::table::Table;
use super::table_info::{PartInfo, TableInfo};
use super::tile_file::TileFile;
use super::writer::Writer;
use crate::base::{Error, Result, Tick};
use crate::engine::bitset::{Block, Head, Part, PartFile, Records};
use crate::engine::matrix::{Record, RecordStream, Saved, Submatrix};
use crate::engine::search::Spool;
use crate::peg::Direction;

struct StoredPart {
    files: Files,
    name: String,
}

impl PartFile for StoredPart {
    fn read(&self, offset: u64, len: usize) -> Result<Vec<u8>> {
        Ok(self.files.read_new(&self.name, offset, len)?.to_vec())
    }

    fn fill(&self, offset: u64, room: &mut [u8]) -> Result<()> {
        let read = File::open(self.files.path(&self.name)).and_then(|mut file| {
            file.seek(SeekFrom::Start(offset))?;
            file.read_exact(room)
        });
        // That spares two copies. The other way names the fault, or finds a file that has no name yet.
        read.or_else(|_| self.read(offset, room.len()).map(|bytes| room.copy_from_slice(&bytes)))
    }

    fn altered(&self) -> Error {
        self.files.damaged(&self.name, "fails its checksum")
    }
}

/// Writes the depth after the last of a checkpoint, and removes the last one's parts as they are used up.
pub struct PartWriter<'a> {
    writer: &'a mut Writer,
    direction: Direction,
    info: &'a mut TableInfo,
    /// The last depth's, as its layer numbers them.
    sources: Vec<PartInfo>,
    file: Option<FrameWriter>,
}

impl<'a> PartWriter<'a> {
    pub fn new(writer: &'a mut Writer, direction: Direction, info: &'a mut TableInfo) -> Self {
        let sources =
            info.parts.iter().copied().filter(|part| part.depth < info.depths.len()).collect();
        Self { writer, direction, info, sources, file: None }
    }

    /// The depth and number of the part that is being written.
    fn current(&self) -> (usize, usize) {
        let depth = self.info.depths.len();
        (depth, self.info.parts.iter().filter(|part| part.depth == depth).count())
    }
}

impl Spool for PartWriter<'_> {
    fn append(&mut self, records: &Records) -> Result<()> {
        let (depth, number) = self.current();
        let file = match &mut self.file {
            Some(file) => file,
            none => {
                none.insert(FrameWriter::new(self.writer.files.create(&part_name(depth, number))?))
            }
        };
        let frame = |&Head { key, bytes, unpacked_bytes, crc32, .. }| FrameInfo {
            first_key: key,
            bytes,
            unpacked_bytes,
            crc32,
        };
        file.append(records.heads.iter().map(frame), &records.bytes)
    }

    fn seal(&mut self, last_key: u64, used_up: &[usize]) -> Result<Option<Box<dyn PartFile>>> {
        let ((depth, number), mut sealed) = (self.current(), None);
        if let Some((written, file)) = self.file.take().map(FrameWriter::finish).transpose()? {
            self.writer.add(written);
            self.info.parts.push(PartInfo { depth, number, file });
            let (files, name) = (self.writer.files.clone(), part_name(depth, number));
            sealed = Some(Box::new(StoredPart { files, name }) as _);
        }
        let gone: Vec<_> = used_up.iter().filter_map(|&part| self.sources.get(part)).collect();
        self.info.parts.retain(|part| !gone.contains(&part));
        self.info.made_to = Some(last_key);
        // The disk works beside the search, and little is left to wait for at the end of the depth.
        self.writer.commit(self.direction, self.info)?;
        Ok(sealed)
    }

    fn finish(&mut self) -> Result<()> {
        self.writer.commit(self.direction, self.info)?;
        self.writer.flush()
    }
}

/// The parts that `table` has of `depth`, with every tile checked.
pub fn open_parts(table: &Table, depth: usize, tick: Tick) -> Result<Vec<Part>> {
    let open = |part: &PartInfo| {
        let file = FrameFile::open(&table.files, part.name(), part.file)?;
        let (pegs, slicing, kernel) = (table.pegs_at(depth), table.slicing.clone(), table.kernel);
        let tiles = TileFile { file, counts: None, body: Body::Bits, pegs, slicing, kernel };
        let head = |index: usize| {
            tick(0.0)?;
            let FrameInfo { first_key: key, bytes, unpacked_bytes, crc32 } = tiles.file.info(index);
            let [stored] = &tiles.frame(index)?.tiles[..] else {
                return Err(tiles.file.damaged(format_args!("makes no sense in frame {index}")));
            };
            let positions = (stored.positions * table.slicing.unfoldings(key).count()) as u64;
            let tile = stored.tile();
            let (blocks, tile_bytes) =
                (tile.blocks() as u32, (tile.size() * size_of::<Block>()) as u32);
            Ok(Head { key, blocks, positions, tile_bytes, bytes, unpacked_bytes, crc32 })
        };
        let heads = (0..tiles.frames()).into_par_iter().map(head).collect::<Result<_>>()?;
        Ok(Part {
            file: Box::new(StoredPart { files: table.files.clone(), name: part.name() }),
            heads,
        })
    };
    table.info.parts.iter().filter(|part| part.depth == depth).map(open).collect()
}

/// Writes the part with that depth and number, for the next commit to publish. It can be read at once.
pub fn write_submatrices(
    writer: &Writer,
    (depth, number): (usize, usize),
    records: RecordStream,
) -> Result<(PartInfo, Arc<dyn PartFile>)> {
    let (files, name) = (writer.files.clone(), part_name(depth, number));
    let (written, file) = write_records(files.create(&name)?, records)?;
    writer.add(written);
    Ok((PartInfo { depth, number, file }, Arc::new(StoredPart { files, name })))
}

pub(super) fn write_records(file: NewFile, records: RecordStream) -> Result<(NewFile, FileInfo)> {
    let mut file = FrameWriter::new(file);
    for record in records {
        let Record { id, bytes, unpacked_bytes, crc32 } = record?;
        let frame = FrameInfo { first_key: id, bytes: bytes.len() as u32, unpacked_bytes, crc32 };
        file.append([frame].into_iter(), &bytes)?;
    }
    file.finish()
}

/// A `part` of `table` and its submatrices, with every one checked.
pub fn open_submatrices(
    table: &Table,
    part: PartInfo,
    tick: Tick,
) -> Result<(Arc<dyn PartFile>, Vec<Submatrix>)> {
    let frames = FrameFile::open(&table.files, part.name(), part.file)?;
    frames.check(tick)?;
    Ok(submatrices(&table.files, part.name(), &frames))
}

/// The file of that `name`, which has those `frames`, and its submatrices.
pub(super) fn submatrices(
    files: &Files,
    name: String,
    frames: &FrameFile,
) -> (Arc<dyn PartFile>, Vec<Submatrix>) {
    let file = Arc::new(StoredPart { files: files.clone(), name });
    let submatrix = |(index, &id)| {
        let (offset, FrameInfo { bytes, unpacked_bytes, crc32, .. }) =
            (frames.offset(index), frames.info(index));
        Submatrix::in_file(id, Saved { file: file.clone(), offset, bytes, unpacked_bytes, crc32 })
    };
    let submatrices = frames.first_keys().iter().enumerate().map(submatrix).collect();
    (file, submatrices)
}
