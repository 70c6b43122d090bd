//! The files in which tasks hand over their shares of a layer, and the joining of those into a file of a store.

use std::fs::{self, File};

use serde::{Deserialize, Serialize};

use super::codec;
use super::files::{Files, NewFile};
use super::frames::{self, FileInfo, FrameFile, FrameInfo};
use super::parts::{submatrices, write_records};
use super::writer::{Writer, write_tiles};
use crate::base::packing::compress;
use crate::base::{Error, Result, Tick};
use crate::engine::bitset::{Layer, append_keyed};
use crate::engine::matrix::{RecordStream, Submatrix};
use crate::engine::search::Engine;

/// The folder of the files that may be written over.
pub const SPARE: &str = "spare";

/// A tile's key, and how many blocks it has.
pub type TileHead = (u64, u32);

/// A data file, by its name.
#[derive(Clone, Serialize, Deserialize)]
pub struct Piece {
    pub name: String,
    pub file: FileInfo,
}

impl Piece {
    fn new(name: String, (written, file): (NewFile, FileInfo)) -> Result<Self> {
        written.close(false).map(|()| Self { name, file })
    }

    /// Writes the positions of `layer`, or else its counts, as a store would have them.
    pub fn of_tiles(
        files: &Files,
        name: String,
        layer: &Layer,
        positions_by: Option<&Engine>,
        tick: Tick,
    ) -> Result<Self> {
        let written =
            write_tiles(files, &name, layer, tick, |entry, tile, out| match positions_by {
                Some(engine) => engine.append_body(tile, out),
                None => {
                    codec::append_counts(entry, tile, out);
                    Ok(())
                }
            })?;
        Self::new(name, written)
    }

    /// Writes a list of tiles, which is not empty.
    pub fn of_heads(files: &Files, name: String, heads: &[TileHead]) -> Result<Self> {
        let bytes =
            |&(key, blocks): &TileHead| key.to_le_bytes().into_iter().chain(blocks.to_le_bytes());
        let runs = Vec::from_iter(heads.chunks(1 << 16));
        let written = frames::write(files, &name, &runs, |run| {
            Ok((run[0].0, run.iter().flat_map(bytes).collect()))
        })?;
        Self::new(name, written)
    }

    /// It takes the place of a [retired](Self::retire) one if there is any, which is far quicker than to find new room.
    pub fn of_submatrices(files: &Files, name: String, records: RecordStream) -> Result<Self> {
        let mut spares = files.path(SPARE).read_dir().into_iter().flatten().flatten();
        let file = spares.find_map(|spare| files.recycle(&name, &spare.path()));
        let written = write_records(file.map_or_else(|| files.create(&name), Ok)?, records)?;
        let piece = Self::new(name, written)?;
        let path = files.path(&piece.name);
        let cut =
            File::options().write(true).open(&path).and_then(|file| file.set_len(piece.file.bytes));
        cut.map(|()| piece).map_err(|cause| Error::io("write", &path, cause))
    }

    /// Makes `pieces`, which nothing needs any more, the spare files. If that fails, there are only fewer.
    pub fn retire(files: &Files, pieces: &[Self]) {
        let folder = files.path(SPARE);
        drop(fs::remove_dir_all(&folder));
        drop(fs::create_dir(&folder));
        for (nth, piece) in pieces.iter().enumerate() {
            drop(fs::rename(files.path(&piece.name), folder.join(nth.to_string())));
        }
    }

    fn open(&self, files: &Files) -> Result<FrameFile> {
        FrameFile::open(files, self.name.clone(), self.file)
    }

    pub fn heads(&self, files: &Files) -> Result<Vec<TileHead>> {
        let (file, mut heads) = (self.open(files)?, Vec::new());
        for frame in 0..file.first_keys().len() {
            let head = |&[key @ .., a, b, c, d]: &[u8; 12]| {
                (u64::from_le_bytes(key), u32::from_le_bytes([a, b, c, d]))
            };
            heads.extend(file.unpacked(frame)?.as_chunks().0.iter().map(head));
        }
        Ok(heads)
    }

    /// Each is read, and checked, when it is needed.
    pub fn submatrices(&self, files: &Files) -> Result<Vec<Submatrix>> {
        Ok(submatrices(files, self.name.clone(), &self.open(files)?).1)
    }
}

impl Writer {
    /// Writes the file that one writer would have made of the tiles of `pieces`, which have those `heads` and come in order.
    ///
    /// Each piece has begun a frame where that writer might not have. The two soon end a frame at the same tile, and
    /// from there on the frames are copied as they are.
    pub fn join(
        &self,
        name: &str,
        (files, pieces): (&Files, &[Piece]),
        heads: &[TileHead],
        tick: Tick,
    ) -> Result<FileInfo> {
        let pieces = pieces.iter().map(|piece| piece.open(files)).collect::<Result<Vec<_>>>()?;
        let given = pieces
            .iter()
            .flat_map(|it| it.first_keys().iter().enumerate().map(move |(at, &key)| (key, it, at)));
        let (given, frames) = (Vec::from_iter(given), codec::frames(heads, |head| head.1));
        let ends = frames.iter().skip(1).map(|frame| Some(frame[0].0)).chain([None]);
        let wanted = Vec::from_iter(frames.iter().map(|frame| frame[0].0).zip(ends));
        let (file, info) =
            frames::write_as_they_are(&self.files, name, &wanted, |&(first, end)| {
                tick(1.0 / wanted.len() as f64)?;
                let is_before_end = |key: u64| end.is_none_or(|end| key < end);
                let from = given.partition_point(|it| it.0 <= first).saturating_sub(1);
                let to = given.partition_point(|it| is_before_end(it.0));
                if let [(key, piece, frame)] = given[from..to]
                    && key == first
                    && given.get(to).map(|it| it.0) == end
                {
                    return Ok((
                        piece.info(frame),
                        piece.read(frame, |bytes| Some(bytes.to_vec()))?,
                    ));
                }
                let mut bytes = Vec::new();
                for &(_, piece, frame) in &given[from..to] {
                    let unpacked = piece.unpacked(frame)?;
                    let tiles =
                        codec::split(&unpacked).ok_or_else(|| piece.damaged("makes no sense"))?;
                    for (key, body) in
                        tiles.into_iter().filter(|it| it.0 >= first && is_before_end(it.0))
                    {
                        append_keyed(key, &mut bytes, |out| out.extend_from_slice(body));
                    }
                }
                let packed = compress(&bytes).map_err(Error::internal)?;
                Ok((FrameInfo::of(first, &packed, bytes.len()), packed))
            })?;
        self.add(file);
        Ok(info)
    }
}
