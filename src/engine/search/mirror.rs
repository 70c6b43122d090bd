//! The symmetry between a game and the same game read backwards.
//!
//! With pegs and empty holes exchanged, a jump taken back is a jump. Where that, and perhaps a turn of
//! the board, exchanges the start and the goal, the positions so many jumps after the one are the
//! *mirror* of those so many jumps before the other.

use super::engine::Engine;
use crate::base::{Error, Result};
use crate::engine::bitset::{Slicing, Tile, TileSymmetry};
use crate::peg::{Position, Puzzle, Symmetry};

/// The turns that take a puzzle's positions, with pegs and empty holes exchanged, to their mirrors.
pub struct Mirror(Vec<(Symmetry, TileSymmetry)>);

/// Those turns, if the puzzle has any.
fn turns(puzzle: &Puzzle) -> Vec<Symmetry> {
    let (board, start) = (puzzle.board(), puzzle.start());
    let Some(goal) = puzzle.goal().position() else { return Vec::new() };
    let mirrors = |turn: &Symmetry, from: Position, to| turn.position(board.complement(from)) == to;
    let mut all = Symmetry::group(board, &[]);
    all.retain(|turn| mirrors(turn, start, goal) && mirrors(turn, goal, start));
    all
}

impl Mirror {
    pub fn exists(puzzle: &Puzzle) -> bool {
        !turns(puzzle).is_empty()
    }

    /// `fold`, the symmetries that keep the puzzle's start and its goal, with the mirror's turns. These
    /// make a group, and a layout must be symmetric under it for tiles to have mirrors.
    pub fn group(puzzle: &Puzzle, fold: &[Symmetry]) -> Vec<Symmetry> {
        let more = turns(puzzle).into_iter().filter(|turn| !fold.contains(turn));
        fold.iter().cloned().chain(more).collect()
    }

    /// `None` if the puzzle has no mirror, or tiles have none. `slicing` is folded by the symmetries
    /// that keep the start and the goal.
    pub fn new(puzzle: &Puzzle, slicing: &Slicing) -> Option<Self> {
        let (turns, group) = (turns(puzzle), Self::group(puzzle, slicing.group()));
        (turns.len() == slicing.group().len() && slicing.layout().is_symmetric(&group)).then(|| {
            let tables = TileSymmetry::all(slicing, &group);
            Self(group.into_iter().zip(tables).filter(|(turn, _)| turns.contains(turn)).collect())
        })
    }
}

impl Engine {
    /// The key of the kept tile that mirrors tile `key`, which has so many `pegs`, and the turn that leads there.
    /// Any position that the tile could hold shows where all of them go; one of its `middles` has one.
    fn mirrored<'a>(
        &self,
        Mirror(turns): &'a Mirror,
        (key, pegs): (u64, u32),
        mut middles: impl Iterator<Item = usize>,
    ) -> Result<(u64, &'a TileSymmetry)> {
        let (slicing, remainder) = (&*self.slicing, self.slicing.remainder(key, pegs));
        let example = middles.find_map(|middle| {
            let possible = slicing.shape(remainder?, middle)?.mask;
            slicing.positions(key, remainder?, middle, possible).next()
        });
        let exchanged =
            slicing.board().complement(example.ok_or_else(|| Error::internal("a tile is empty"))?);
        let keys = turns
            .iter()
            .map(|(turn, tables)| (slicing.images(turn.position(exchanged)).slot(0).key, tables));
        Ok(keys.min_by_key(|(key, _)| *key).expect("a mirror has a turn"))
    }

    /// The key of the tile that [`with_mirror`](Self::with_mirror) gives.
    pub fn mirror_key(&self, mirror: &Mirror, key: u64, pegs: u32) -> Result<u64> {
        Ok(self.mirrored(mirror, (key, pegs), 0..self.slicing.middles().len())?.0)
    }

    /// Calls `visit` with the kept tile that mirrors `tile`, whose positions have `pegs` pegs.
    pub fn with_mirror(
        &self,
        mirror: &Mirror,
        tile: &Tile,
        pegs: u32,
        visit: impl FnOnce(&Tile) -> Result<()>,
    ) -> Result<()> {
        let (slicing, board) = (&*self.slicing, self.slicing.board());
        let (key, tables) = self.mirrored(mirror, (tile.key, pegs), tile.middles())?;
        self.with_workspace(|workspace| {
            self.loops.spread(slicing, tile, true, &mut workspace.image);
            self.loops.add_image(tables, &mut workspace.image, &mut workspace.sum);
            let mirror = self.collect(key, board.full().pegs() - pegs, false, workspace);
            mirror.map_or(Ok(()), |(mirror, _)| visit(&mirror))
        })
    }
}
