//! A short look, depth first, that needs nothing prepared. It settles endings and tiny boards.

use rustc_hash::FxHashSet;

use crate::peg::{Board, Jump, Position};

/// The most positions that it looks at. One line of the longest game fits.
const BUDGET: usize = 400;
const _: () = assert!(BUDGET > Board::MAX_HOLES);

/// What a look has found.
#[derive(Debug, Default)]
pub struct Glance {
    /// The first line, in the board's order of jumps, to what was sought; else the first of the
    /// longest lines seen.
    pub line: Vec<Jump>,
    pub is_found: bool,
    /// Whether the budget ran out before the look was done.
    pub is_cut_short: bool,
    seen: FxHashSet<Position>,
    path: Vec<Jump>,
}

impl Glance {
    /// Looks for a position of `pegs` pegs that `is_sought`.
    pub fn at(
        board: &Board,
        from: Position,
        pegs: u32,
        is_sought: impl Fn(Position) -> bool,
    ) -> Self {
        let mut glance = Self::default();
        glance.visit(board, from, pegs, &is_sought);
        glance
    }

    fn visit(
        &mut self,
        board: &Board,
        at: Position,
        pegs: u32,
        is_sought: &impl Fn(Position) -> bool,
    ) {
        self.is_found = at.pegs() == pegs && is_sought(at);
        if self.is_found || self.path.len() > self.line.len() {
            self.line.clone_from(&self.path);
        }
        if at.pegs() <= pegs {
            return;
        }
        for (jump, next) in board.successors(at) {
            self.is_cut_short = self.seen.len() == BUDGET;
            if !self.is_cut_short && self.seen.insert(next) {
                self.path.push(jump);
                self.visit(board, next, pegs, is_sought);
                self.path.pop();
            }
            if self.is_found || self.is_cut_short {
                return;
            }
        }
    }
}
