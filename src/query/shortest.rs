//! Solutions in the fewest moves, where one peg's run of jumps is one move.
//!
//! A jump adds a move unless the peg that it lands can open a shortest solution from there. So it is
//! enough to know, a depth at a time, each position's fewest moves and which pegs open them.

use rayon::prelude::*;

use crate::peg::{Jump, LegalJumps, Move, Position};
use crate::store::{FileKind, StoredTile, Table, View};
use crate::{Error, Reporter, Result};

/// What is known of a tile's positions, by ordinal.
#[derive(Default)]
struct Best {
    moves: Vec<u8>,
    /// The holes whose pegs open a solution in that few. Kept for the newest depth only.
    openers: Vec<u64>,
}

struct Distances<'a> {
    table: &'a Table,
    legal: LegalJumps,
    /// By depth, frame and tile.
    depths: Vec<Vec<Vec<Best>>>,
}

/// `from` is in the table's winning set.
pub fn solution(table: &Table, from: Position, reporter: &dyn Reporter) -> Result<Vec<Move>> {
    let (board, goal) = (table.puzzle().board(), table.puzzle().goal());
    let depth_of = |pegs| table.depth_with(pegs).unwrap_or(0);
    let (first, last) = (depth_of(from.pegs()), depth_of(goal.pegs()));
    let depths = (0..=last + 1).map(|_| Vec::new()).collect();
    let mut distances = Distances { table, legal: LegalJumps::new(board), depths };
    let work = |depth: usize| table.info.depths.get(depth)?.winning.map(|w| w.positions as f64);
    let work_from = |depth| (depth..=last).filter_map(work).sum::<f64>();
    for depth in (first + 1..=last).rev() {
        reporter.progress("counting moves", work_from(depth + 1) / work_from(first + 1).max(1.0));
        distances.depths[depth] = distances.of_depth(depth, reporter)?;
        distances.depths[depth + 1].iter_mut().flatten().for_each(|best| best.openers = Vec::new());
    }
    reporter.finished();

    let (view, mut position, mut line) = (table.view(), from, Vec::new());
    while !goal.is_met_by(position) {
        let mut best = None;
        distances.best_move(&view, position, &mut Vec::new(), &mut best)?;
        let (_, run, end) = best.ok_or_else(|| table.contradiction(FileKind::Winning, position))?;
        line.extend(run);
        position = end;
    }
    Ok(Move::group(&line))
}

impl Distances<'_> {
    fn of_depth(&self, depth: usize, reporter: &dyn Reporter) -> Result<Vec<Vec<Best>>> {
        let file = self.table.required_file(FileKind::Winning, depth)?;
        let of_frame = |index| {
            if reporter.should_stop() {
                return Err(Error::interrupted());
            }
            let tiles = self.table.frame(&file, FileKind::Winning, depth, index)?.tiles;
            tiles.iter().map(|tile| self.of_tile(tile, depth)).collect()
        };
        (0..file.first_keys().len()).into_par_iter().with_max_len(1).map(of_frame).collect()
    }

    fn of_tile(&self, tile: &StoredTile, depth: usize) -> Result<Best> {
        let (view, slicing, mut best) = (self.table.view(), &*self.table.slicing, Best::default());
        for position in tile.list(slicing) {
            let won = self.table.puzzle().goal().is_met_by(position);
            let (images, mut fewest, mut openers) =
                (slicing.images(position), if won { 0 } else { u8::MAX }, 0);
            for index in self.legal.at(position) {
                let (symmetry, slot) = slicing.least(&images, slicing.jump_images(index));
                let Some(at) = view.tile(FileKind::Winning, depth + 1, slot.key)? else { continue };
                let Some(ordinal) = at.tile.ordinal(slicing, slot) else { continue };
                let next = self.depths[depth + 1].get(at.frame).map(|tiles| &tiles[at.index]);
                let next =
                    next.ok_or_else(|| self.table.contradiction(FileKind::Winning, position))?;
                let jump = slicing.board().jumps()[index];
                let goes_on =
                    next.openers[ordinal] >> slicing.group()[symmetry].hole(jump.to()).place() & 1
                        == 1;
                let moves = next.moves[ordinal].saturating_add(u8::from(!goes_on));
                if moves < fewest {
                    (fewest, openers) = (moves, 0);
                }
                openers |= if moves == fewest { 1 << jump.from().place() } else { 0 };
            }
            best.moves.push(fewest);
            best.openers.push(openers);
        }
        Ok(best)
    }

    /// Tries each way to go on with the move `run`, and keeps in `best` the one that leaves the fewest
    /// moves, with where it ends.
    fn best_move(
        &self,
        view: &View,
        position: Position,
        run: &mut Vec<Jump>,
        best: &mut Option<(u8, Vec<Jump>, Position)>,
    ) -> Result<()> {
        let peg = run.last().map(|jump| jump.to());
        let jumps = self.table.puzzle().board().successors(position);
        for (jump, next) in jumps.filter(|(jump, _)| peg.is_none_or(|peg| peg == jump.from())) {
            let Some((at, ordinal)) = view.winning(next)? else { continue };
            let depth = self.table.depth_with(next.pegs()).and_then(|depth| self.depths.get(depth));
            let tiles = depth.and_then(|frames| frames.get(at.frame));
            let tiles = tiles.ok_or_else(|| self.table.contradiction(FileKind::Winning, next))?;
            let left = tiles[at.index].moves[ordinal];
            run.push(jump);
            if best.as_ref().is_none_or(|best| left < best.0) {
                *best = Some((left, run.clone(), next));
            }
            self.best_move(view, next, run, best)?;
            run.pop();
        }
        Ok(())
    }
}
