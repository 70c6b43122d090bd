//! The tiles of one depth, wherever a table's version keeps their parts.

use super::codec::{Body, Frame};
use super::fault::Damage;
use super::frames::FrameFile;
use super::manifest::Counts;
use super::names::FileKind;
use super::table::Table;
use crate::base::Result;

/// A file of positions, perhaps with the file of their counts.
pub struct TileFile {
    pub file: FrameFile,
    counts: Option<FrameFile>,
    body: Body,
    pegs: u32,
}

impl TileFile {
    /// [`FileKind::Counts`] gives the winning set with its counts. `None` if the depth has no such
    /// positions.
    pub fn open(table: &Table, kind: FileKind, depth: usize) -> Result<Option<Self>> {
        let of_positions = if kind == FileKind::Counts { FileKind::Winning } else { kind };
        let Some(file) = table.file(of_positions, depth)? else { return Ok(None) };
        let body = match of_positions {
            FileKind::Winning if table.info.counts == Counts::Joined => Body::Joined,
            FileKind::Winning => Body::Numbered,
            _ => Body::Bits,
        };
        let is_apart = kind == FileKind::Counts && body != Body::Joined;
        let counts = is_apart.then(|| table.required_file(kind, depth)).transpose()?;
        if let Some(counts) = counts.as_ref().filter(|c| c.first_keys() != file.first_keys()) {
            return Err(counts.damaged(Damage::IndexMisfit));
        }
        Ok(Some(Self { file, counts, body, pegs: table.pegs_at(depth) }))
    }

    pub fn frames(&self) -> usize {
        self.file.first_keys().len()
    }

    pub fn frame(&self, table: &Table, index: usize) -> Result<Frame> {
        let Self { file, counts, body, pegs } = self;
        let frame =
            Frame::parse(table.kernel, &table.slicing, *body, *pegs, &file.unpacked(index)?);
        let in_place = |frame: &Frame| {
            frame.keys.first() == file.first_keys().get(index)
                && frame.keys.last().and_then(|&last| file.frame_of(last)) == Some(index)
        };
        let frame =
            frame.filter(in_place).ok_or_else(|| file.damaged(Damage::Tiles { frame: index }))?;
        let Some(counts) = counts else { return Ok(frame) };
        let frame = frame.with_counts(&counts.unpacked(index)?);
        frame.ok_or_else(|| counts.damaged(Damage::Counts { frame: index }))
    }
}
