//! The positions one hole away from one that no game reaches, which is likely to have been copied wrongly.

use serde::Serialize;

use super::inquiry::Inquiry;
use crate::base::{Result, decided};
use crate::peg::{Hole, Position};

/// A position that the start leads to, and that differs in one hole from one that it doesn't. Each field has the
/// same name in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Near {
    /// The hole that differs.
    pub hole: Hole,
    /// The position with that hole changed.
    pub position: Position,
    /// Whether that can be won, unless it would take long to tell.
    pub solvable: Option<bool>,
}

impl Inquiry<'_> {
    pub fn near(&self, position: Position) -> Result<Option<Vec<Near>>> {
        let (own, board) = (&self.targets.own, self.targets.own.catalog.puzzle.board());
        let reachable = |position| decided(self.reachable(position)).map(Option::flatten);
        let is_made = || {
            position.pegs() + 1 >= board.full().pegs()
                || board.patterns().iter().any(|it| it.1 == position)
        };
        if reachable(position)? != Some(false)
            || own.catalog.puzzle.start() == board.full()
            || is_made()
        {
            return Ok(None);
        }
        let mut near = Vec::new();
        // The class rules out all but a few of these at once.
        for hole in board.holes_by_rows() {
            let position = position.toggled(hole);
            if reachable(position)? == Some(true) {
                let solvable =
                    self.wins_if_quick(own, position, || own.catalog.backward.price())?;
                near.push(Near { hole, position, solvable });
            }
        }
        Ok(Some(near))
    }
}
