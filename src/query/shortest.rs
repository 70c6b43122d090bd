//! Solutions in the fewest moves, where one peg's run of jumps is one move.
//!
//! A jump adds a move unless the peg that it lands can open a shortest solution from there. So it is
//! enough to know, a depth at a time, each position's fewest moves and which pegs open them.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::direct::WinningSet;
use crate::peg::{Board, Jump, LegalJumps, Move, Position};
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
pub fn in_table(table: &Table, from: Position, reporter: &dyn Reporter) -> Result<Vec<Move>> {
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

    let view = table.view();
    let moves = follow(board, from, goal.pegs(), &|position| distances.fewest(&view, position))?;
    moves.ok_or_else(|| table.contradiction(FileKind::Winning, from))
}

/// From the start of `set`, which can be won.
pub fn in_set(set: &WinningSet, reporter: &dyn Reporter) -> Result<Vec<Move>> {
    let mut known = FxHashMap::<Position, (u8, u128)>::default();
    for (index, &position) in set.positions.iter().enumerate() {
        if index % 4096 == 0 && reporter.should_stop() {
            return Err(Error::interrupted());
        }
        let after = |(jump, next, _): (Jump, Position, _)| {
            let (moves, openers) = known[&next];
            (moves + u8::from(openers & jump.to().bit() == 0), jump.from().bit())
        };
        let choices: Vec<_> = set.steps(position).map(after).collect();
        let fewest = choices.iter().map(|choice| choice.0).min().unwrap_or(0);
        let best = choices.iter().filter(|choice| choice.0 == fewest);
        known.insert(position, (fewest, best.fold(0, |openers, choice| openers | choice.1)));
    }
    let last_pegs = set.goals().first().map_or(0, |goal| goal.pegs());
    let moves =
        follow(&set.board, set.start, last_pegs, &|at| Ok(known.get(&at).map(|known| known.0)))?;
    moves.ok_or_else(|| Error::internal("a winning set is not closed"))
}

/// The fewest moves that win from a position; `None` if it is lost.
type Fewest<'a> = &'a dyn Fn(Position) -> Result<Option<u8>>;

/// Takes the first best move, again and again. `None` if `fewest` contradicts itself.
fn follow(
    board: &Board,
    mut position: Position,
    last_pegs: u32,
    fewest: Fewest,
) -> Result<Option<Vec<Move>>> {
    let mut line = Vec::new();
    while position.pegs() > last_pegs {
        let mut best = None;
        best_move(board, position, fewest, &mut Vec::new(), &mut best)?;
        let Some((_, run, end)) = best else { return Ok(None) };
        line.extend(run);
        position = end;
    }
    Ok(Some(Move::group(&line)))
}

/// Tries each way to go on with the move `run`, and keeps in `best` the one that leaves the fewest
/// moves, with where it ends.
fn best_move(
    board: &Board,
    position: Position,
    fewest: Fewest,
    run: &mut Vec<Jump>,
    best: &mut Option<(u8, Vec<Jump>, Position)>,
) -> Result<()> {
    let peg = run.last().map(|jump| jump.to());
    let jumps = board.successors(position);
    for (jump, next) in jumps.filter(|(jump, _)| peg.is_none_or(|peg| peg == jump.from())) {
        let Some(left) = fewest(next)? else { continue };
        run.push(jump);
        if best.as_ref().is_none_or(|best| left < best.0) {
            *best = Some((left, run.clone(), next));
        }
        best_move(board, next, fewest, run, best)?;
        run.pop();
    }
    Ok(())
}

impl Distances<'_> {
    fn of_depth(&self, depth: usize, reporter: &dyn Reporter) -> Result<Vec<Vec<Best>>> {
        let file = self.table.tiles(FileKind::Winning, depth)?;
        let of_frame = |index| {
            if reporter.should_stop() {
                return Err(Error::interrupted());
            }
            let tiles = file.frame(self.table, index)?.tiles;
            tiles.iter().map(|tile| self.of_tile(tile, depth)).collect()
        };
        (0..file.frames()).into_par_iter().with_max_len(1).map(of_frame).collect()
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

    /// For a position past the first depth.
    fn fewest(&self, view: &View, position: Position) -> Result<Option<u8>> {
        let Some((at, ordinal)) = view.winning(FileKind::Winning, position)? else {
            return Ok(None);
        };
        let depth = self.table.depth_with(position.pegs()).and_then(|depth| self.depths.get(depth));
        let tiles = depth.and_then(|frames| frames.get(at.frame));
        let tiles = tiles.ok_or_else(|| self.table.contradiction(FileKind::Winning, position))?;
        Ok(Some(tiles[at.index].moves[ordinal]))
    }
}
