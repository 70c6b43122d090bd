//! Looking single positions up in a table.

use super::codec::{Frame, StoredTile};
use super::frame_cache::{FileFrames, FramesInUse};
use super::names::FileKind;
use super::table::Table;
use super::table_info::Counts;
use crate::base::{Count, Result};
use crate::engine::bitset::Slot;
use crate::engine::search::Transitions;
use crate::peg::{Jump, Position};

/// Where a tile was found.
pub struct TileAt<'a> {
    pub frame: usize,
    pub index: usize,
    pub tile: &'a StoredTile,
    tiles: &'a Frame,
}

/// Looks positions up, unpacking the frames that it needs. Keep one for a short while only: what it
/// has unpacked is not let go before it is.
pub struct View<'a> {
    pub table: &'a Table,
    cached: FramesInUse<'a>,
}

impl Table {
    /// A way to look positions up. Frames stay unpacked from one view to the next.
    pub fn view(&self) -> View<'_> {
        View { table: self, cached: self.frame_cache.frames() }
    }
}

impl View<'_> {
    /// Whether it has unpacked all that it may, so that it is time for a new one.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.cached.is_full()
    }

    /// The tile `key` of a layer or of the winning set, which has its counts if `kind` is that.
    #[inline]
    pub fn tile(&self, kind: FileKind, depth: usize, key: u64) -> Result<Option<TileAt<'_>>> {
        let Some(files) = self.cached.depths.get(depth) else { return Ok(None) };
        let slot = match kind {
            FileKind::Counts if self.table.info.counts != Counts::Joined => &files.counted,
            FileKind::Counts | FileKind::Winning => &files.winning,
            _ => &files.layer,
        };
        let open = || self.table.tile_file(kind, depth);
        let open = || Ok(open()?.map(|file| FileFrames::new(file.frames(), file)));
        let Some(FileFrames { file, frames }) = slot.get(open)? else { return Ok(None) };
        let Some(frame) = file.file.frame_of(key) else { return Ok(None) };
        let tiles = self.cached.get(&frames[frame], || {
            let tiles = file.frame(frame)?;
            let bytes = tiles.bytes();
            Ok((tiles, bytes))
        })?;
        let found = tiles.keys.binary_search(&key).ok();
        Ok(found.map(|index| TileAt { frame, index, tile: &tiles.tiles[index], tiles }))
    }

    fn place(&self, kind: FileKind, position: Position) -> Result<Option<(TileAt<'_>, Slot)>> {
        let Some(depth) = self.table.depth_with(position.pegs()) else { return Ok(None) };
        let slot = self.table.slicing.locate(position).1;
        Ok(self.tile(kind, depth, slot.key)?.map(|at| (at, slot)))
    }

    /// Whether the layers, or the winning set, have `position`.
    pub fn contains(&self, kind: FileKind, position: Position) -> Result<bool> {
        let place = self.place(kind, position)?;
        Ok(place.is_some_and(|(at, slot)| at.tile.block_with(&self.table.slicing, slot).is_some()))
    }

    /// Where the winning set keeps `position`, and its ordinal in that tile.
    pub fn winning(
        &self,
        kind: FileKind,
        position: Position,
    ) -> Result<Option<(TileAt<'_>, usize)>> {
        let place = self.place(kind, position)?;
        Ok(place.and_then(|(at, slot)| at.tile.ordinal(&self.table.slicing, slot).map(|o| (at, o))))
    }

    /// The number of ways to win from `position` within the table's layers.
    pub fn paths(&self, position: Position) -> Result<Count> {
        let found = self.winning(FileKind::Counts, position)?;
        Ok(found
            .map_or(Count::default(), |(at, ordinal)| Count::from_bytes(at.tile.count(ordinal))))
    }

    /// A line from `position` to the goal through the winning set, or through a backward search's
    /// layers; `None` if `kind` doesn't have the position.
    pub fn line(&self, kind: FileKind, mut position: Position) -> Result<Option<Vec<Jump>>> {
        if !self.contains(kind, position)? {
            return Ok(None);
        }
        let (puzzle, mut line) = (self.table.puzzle(), Vec::new());
        while !puzzle.goal().is_met_by(position) {
            let next = self.first_in(kind, puzzle.board().successors(position))?;
            let (jump, next) = next.ok_or_else(|| self.table.contradiction(kind, position))?;
            line.push(jump);
            position = next;
        }
        Ok(Some(line))
    }

    /// A line from the start of a forward table to `position`, which `kind` has.
    pub fn line_to(&self, kind: FileKind, mut position: Position) -> Result<Vec<Jump>> {
        let (puzzle, mut line) = (self.table.puzzle(), Vec::new());
        while position != puzzle.start() {
            let before = self.first_in(kind, puzzle.board().predecessors(position))?;
            let (jump, before) = before.ok_or_else(|| self.table.contradiction(kind, position))?;
            line.insert(0, jump);
            position = before;
        }
        Ok(line)
    }

    /// The first of `steps` whose position `kind` has.
    pub fn first_in(
        &self,
        kind: FileKind,
        steps: impl Iterator<Item = (Jump, Position)>,
    ) -> Result<Option<(Jump, Position)>> {
        for (jump, position) in steps {
            if self.contains(kind, position)? {
                return Ok(Some((jump, position)));
            }
        }
        Ok(None)
    }

    /// The goals that the layers, or the winning set, have.
    pub fn goals(&self, kind: FileKind) -> Result<Vec<Position>> {
        let (puzzle, mut found) = (self.table.puzzle(), Vec::new());
        for goal in puzzle.goal().positions(puzzle.board()) {
            found.extend(self.contains(kind, goal)?.then_some(goal));
        }
        Ok(found)
    }

    /// The transitions into `position`, as indexes of jumps with their origins: from the transition file, or
    /// from the depth before where there is none. Whatever leads to a winning position wins too, so
    /// the winning set alone has all of them.
    pub fn incoming(&self, position: Position) -> Result<Vec<(usize, Position)>> {
        let kind = self.table.info.reached_kind();
        let Some((at, _)) = self.place(kind, position)? else {
            return Ok(Vec::new());
        };
        let stored = self.transitions(self.table.depth_with(position.pegs()).unwrap_or(0), &at)?;
        let mut incoming = Vec::new();
        for (index, &jump) in self.table.puzzle().board().jumps().iter().enumerate() {
            let Some(origin) = position.before(jump) else { continue };
            let made = match stored {
                Some(stored) => stored.has(self.table.engine()?, position, index),
                None => self.contains(kind, origin)?,
            };
            incoming.extend(made.then_some((index, origin)));
        }
        Ok(incoming)
    }

    fn transitions(&self, depth: usize, at: &TileAt) -> Result<Option<&Transitions>> {
        let open = || self.table.file(FileKind::Transitions, depth);
        let open = || Ok(open()?.map(|file| FileFrames::new(file.first_keys().len(), file)));
        let Some(FileFrames { file, frames }) = self.cached.depths[depth].transitions.get(open)?
        else {
            return Ok(None);
        };
        let slot = frames.get(at.frame).ok_or_else(|| file.damaged("has too few frames"))?;
        let tiles = self.cached.get(slot, || {
            let tiles = self.table.transitions(file, at.frame, at.tiles)?;
            let bytes = tiles.iter().map(Transitions::bytes).sum();
            Ok((tiles, bytes))
        })?;
        Ok(Some(&tiles[at.index]))
    }
}
