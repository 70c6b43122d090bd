//! Solutions in the fewest moves, where one peg's run of jumps is one move.

use rayon::prelude::*;

use crate::peg::{Jump, Move, Position};
use crate::store::{Kind, Table, View};
use crate::{Error, Reporter, Result};

/// The fewest moves to the goal from each winning position: by depth, frame, tile and ordinal.
struct Distances<'a> {
    table: &'a Table,
    depths: Vec<Vec<Vec<Vec<u8>>>>,
    /// By the place of a hole, the jumps that start there.
    jumps_from: Vec<Vec<Jump>>,
}

/// `from` is in the table's winning set.
pub fn solution(table: &Table, from: Position, reporter: &dyn Reporter) -> Result<Vec<Move>> {
    let (board, goal) = (table.puzzle().board(), table.puzzle().goal());
    let mut jumps_from = vec![Vec::new(); board.holes().len()];
    board.jumps().iter().for_each(|&jump| jumps_from[jump.from().place()].push(jump));
    let depth_of = |pegs| table.depth_with(pegs).unwrap_or(0);
    let (first, last) = (depth_of(from.pegs()), depth_of(goal.pegs()));
    let mut distances = Distances { table, depths: vec![Vec::new(); last + 1], jumps_from };
    for depth in (first + 1..=last).rev() {
        reporter.progress("counting moves", (last - depth) as f64 / (last - first) as f64);
        distances.depths[depth] = distances.of_depth(depth, reporter)?;
    }
    reporter.finished();

    let (view, mut position, mut line) = (table.view(), from, Vec::new());
    while !goal.is_met_by(position) {
        let mut best = (u8::MAX, Vec::new(), position);
        distances.each_move(
            &view,
            position,
            board.jumps(),
            &mut Vec::new(),
            &mut |left, run, end| {
                if left < best.0 {
                    best = (left, run.to_vec(), end);
                }
            },
        )?;
        if best.1.is_empty() {
            return Err(table.contradiction(Kind::Winning, position));
        }
        line.extend(best.1);
        position = best.2;
    }
    Ok(Move::group(&line))
}

impl Distances<'_> {
    fn of_depth(&self, depth: usize, reporter: &dyn Reporter) -> Result<Vec<Vec<Vec<u8>>>> {
        let (table, puzzle) = (self.table, self.table.puzzle());
        let file = table.required_file(Kind::Winning, depth)?;
        let of_frame = |index| {
            if reporter.should_stop() {
                return Err(Error::interrupted());
            }
            let (view, mut run) = (table.view(), Vec::new());
            let mut distance = |position| {
                let mut least = u8::MAX - 1;
                let mut visit = |left: u8, _: &[Jump], _| least = least.min(left);
                self.each_move(&view, position, puzzle.board().jumps(), &mut run, &mut visit)?;
                Ok(if puzzle.goal().is_met_by(position) { 0 } else { least + 1 })
            };
            let tiles = table.frame(&file, Kind::Winning, depth, index)?.tiles;
            tiles
                .iter()
                .map(|t| t.list(&table.slicing).into_iter().map(&mut distance).collect())
                .collect()
        };
        (0..file.first_keys().len()).into_par_iter().with_max_len(1).map(of_frame).collect()
    }

    /// Visits each move that starts with one of `jumps` and keeps the game winnable, with the moves
    /// left after it, its jumps, and where it ends.
    fn each_move(
        &self,
        view: &View,
        position: Position,
        jumps: &[Jump],
        run: &mut Vec<Jump>,
        visit: &mut impl FnMut(u8, &[Jump], Position),
    ) -> Result<()> {
        for &jump in jumps {
            let Some(next) = position.after(jump) else { continue };
            let Some((at, ordinal)) = view.winning(next)? else { continue };
            let depth = self.table.depth_with(next.pegs()).and_then(|depth| self.depths.get(depth));
            let depth = depth.ok_or_else(|| self.table.contradiction(Kind::Winning, next))?;
            run.push(jump);
            visit(depth[at.frame][at.index][ordinal], run, next);
            self.each_move(view, next, &self.jumps_from[jump.to().place()], run, visit)?;
            run.pop();
        }
        Ok(())
    }
}
