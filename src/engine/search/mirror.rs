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
    /// Calls `visit` with the kept tile that mirrors `tile`, whose positions have `pegs` pegs.
    pub fn with_mirror(
        &self,
        Mirror(turns): &Mirror,
        tile: &Tile,
        pegs: u32,
        visit: impl FnOnce(&Tile) -> Result<()>,
    ) -> Result<()> {
        let (slicing, board) = (&*self.slicing, self.slicing.board());
        // Any position that the tile could hold shows where all of them go.
        let example = tile.middles().next().and_then(|middle| {
            let possible = slicing.shape(tile.remainder, middle)?.mask;
            slicing.positions(tile.key, tile.remainder, middle, possible).next()
        });
        let exchanged =
            board.complement(example.ok_or_else(|| Error::internal("a tile is empty"))?);
        self.with_workspace(|workspace| {
            let keys = turns.iter().map(|(turn, tables)| {
                (slicing.images(turn.position(exchanged)).slot(0).key, tables)
            });
            let (key, tables) = keys.min_by_key(|(key, _)| *key).expect("a mirror has a turn");
            self.loops.spread(slicing, tile, true, &mut workspace.image);
            self.loops.add_image(tables, &mut workspace.image, &mut workspace.sum);
            let mirror = self.collect(key, board.full().pegs() - pegs, false, workspace);
            mirror.map_or(Ok(()), |(mirror, _)| visit(&mirror))
        })
    }
}
