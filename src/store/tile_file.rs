//! The tiles of one depth, wherever a table's version keeps their parts.

use std::sync::Arc;

use super::codec::{Body, Frame};
use super::frames::FrameFile;
use crate::base::Result;
use crate::base::kernel::Kernel;
use crate::engine::bitset::Slicing;

/// A file of positions, perhaps with the file of their counts.
pub struct TileFile {
    pub file: FrameFile,
    pub(super) counts: Option<FrameFile>,
    pub(super) body: Body,
    pub(super) pegs: u32,
    pub(super) slicing: Arc<Slicing>,
    pub(super) kernel: Kernel,
}

impl TileFile {
    pub fn frames(&self) -> usize {
        self.file.first_keys().len()
    }

    /// The bytes of a frame and of its counts, when they are not compressed.
    pub fn unpacked_bytes(&self, index: usize) -> usize {
        self.counts
            .iter()
            .chain([&self.file])
            .map(|file| file.info(index).unpacked_bytes as usize)
            .sum()
    }

    pub fn frame(&self, index: usize) -> Result<Frame> {
        let Self { file, counts, body, pegs, slicing, kernel } = self;
        let in_place = |frame: &Frame| {
            frame.keys.first() == file.first_keys().get(index)
                && frame.keys.last().and_then(|&last| file.frame_of(last)) == Some(index)
        };
        let frame = Frame::parse(*kernel, slicing, *body, *pegs, &file.unpacked(index)?)
            .filter(in_place)
            .ok_or_else(|| file.damaged(format_args!("makes no sense in frame {index}")))?;
        let Some(counts) = counts else { return Ok(frame) };
        frame.with_counts(&counts.unpacked(index)?).ok_or_else(|| {
            counts.damaged(format_args!("does not fit its winning positions in frame {index}"))
        })
    }
}
