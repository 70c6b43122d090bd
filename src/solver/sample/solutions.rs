//! All the solutions from a position, wherever they are held.

use std::sync::Arc;

use crate::base::{Count, Error, Result};
use crate::peg::{Board, Position, Symmetry};
use crate::solver::beam::WinningSet;
use crate::store::{FileKind, Table};

/// The jumps into a position, by index, each with where it comes from.
type Incoming = Vec<(usize, Position)>;

/// What counts and samples are read from. Both kinds give the same results.
pub enum Solutions {
    /// A forward table that has counts, and covers the position.
    Table(Arc<Table>),
    /// The winning set that starts at it.
    Set(Box<WinningSet>),
}

impl Solutions {
    pub fn board(&self) -> &Board {
        match self {
            Self::Table(table) => table.puzzle().board(),
            Self::Set(set) => &set.board,
        }
    }

    /// The ways to win from the position, or from one that it leads to.
    pub fn ways(&self, position: Position) -> Result<Count> {
        match self {
            Self::Table(table) => table.view().paths(position),
            Self::Set(set) => Ok(set.ways(position)),
        }
    }

    /// The symmetries by which the positions are folded.
    pub(super) fn fold(&self) -> &[Symmetry] {
        match self {
            Self::Table(table) => table.slicing.group(),
            Self::Set(_) => &[],
        }
    }

    /// The goals that the start leads to.
    pub(super) fn goals(&self) -> Result<Vec<Position>> {
        match self {
            Self::Table(table) => table.view().goals(FileKind::Winning),
            Self::Set(set) => Ok(set.goals().to_vec()),
        }
    }

    /// Finds the jumps into a winning position from those that the start leads to. All of those win.
    pub(super) fn incoming(&self) -> Box<dyn Fn(Position) -> Result<Incoming> + '_> {
        match self {
            Self::Table(table) => {
                let view = table.view();
                Box::new(move |position| view.incoming(position))
            }
            Self::Set(set) => Box::new(|position| {
                let jumps = set.board.jumps().iter().enumerate();
                let steps =
                    jumps.filter_map(|(index, &jump)| Some((index, position.before(jump)?)));
                Ok(steps.filter(|&(_, before)| !set.ways(before).is_zero()).collect())
            }),
        }
    }

    pub(super) fn contradiction(&self, kind: FileKind, position: Position) -> Error {
        match self {
            Self::Table(table) => table.contradiction(kind, position),
            Self::Set(_) => Error::internal("a winning set is not closed"),
        }
    }
}
