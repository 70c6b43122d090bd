//! From the layers of a backward search to its table of verdicts.

use bytemuck::cast_ref;

use super::layout::VerdictLayout;
use crate::base::{Result, Tick};
use crate::store::files::{Files, NewFile};
use crate::store::frames::{self, FileInfo, FrameInfo};
use crate::store::names::{FileKind, VERDICTS};
use crate::store::table::Table;

impl Table {
    /// The layout that the verdicts of this backward search have, or would have.
    pub fn verdict_layout(&self) -> Result<VerdictLayout> {
        VerdictLayout::new(&self.slicing, self.puzzle())
    }

    /// Writes the header as one frame and then each tile as another, all of them as they are.
    pub(in crate::store) fn write_verdicts(
        &self,
        files: &Files,
        tick: Tick,
    ) -> Result<(NewFile, FileInfo)> {
        let (layout, engine) = (self.verdict_layout()?, self.engine()?);
        let numbers = Vec::from_iter(0..=layout.len() >> layout.tile_bits);
        let tile = |number: u64| {
            let (view, mut words) = (self.view(), vec![0u64; 1 << layout.tile_bits >> 6]);
            for (key, parity) in layout.sources(number) {
                let (symmetry, kept) =
                    self.slicing.least(&self.slicing.key_images(key), &Default::default());
                let depths =
                    (0..self.info.depths.len()).filter(|&it| self.pegs_at(it) % 2 == parity);
                let found =
                    depths.filter_map(|it| view.tile(FileKind::Layer, it, kept.key).transpose());
                let tiles = found.map(|at| Ok(at?.tile.tile())).collect::<Result<Vec<_>>>()?;
                engine.unfold(&tiles, symmetry, |blocks| {
                    for (words, block) in words.chunks_mut(1 << layout.block_bits >> 6).zip(blocks)
                    {
                        words
                            .iter_mut()
                            .zip(cast_ref::<_, [u64; 4]>(block))
                            .for_each(|(word, bits)| *word |= bits);
                    }
                })?;
            }
            Ok(words.into_iter().flat_map(u64::to_le_bytes).collect())
        };
        frames::write_as_they_are(files, VERDICTS, &numbers, |&number| {
            tick(1.0 / numbers.len() as f64)?;
            let bytes = number.checked_sub(1).map_or_else(|| Ok(layout.header()), tile)?;
            Ok((FrameInfo::of(number, &bytes, bytes.len()), bytes))
        })
    }
}
