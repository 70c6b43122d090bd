//! A depth's positions or transitions, streamed to a file that other programs read.

use std::io::{self, Write};

use super::finished::Store;
use crate::base::{Error, ErrorKind, Result};
use crate::peg::{Direction, Position};
use crate::store::{Claim, FileKind, Summary, Table};

/// What to export.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Export {
    /// The numbers of the positions at a depth.
    States,
    /// The jumps into a depth, as the numbers of the positions before and after.
    Transitions,
    /// The numbers of the positions at a depth that lie on a solution.
    Winning,
}

/// How to write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// With the header `position` or `from,to`.
    Csv,
    /// A NumPy array of `uint64`, of shape `(n,)` or `(n, 2)`.
    Npy,
}

/// Why a store has nothing to export.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportFault {
    /// The depth is past the last.
    #[error(
        "there is no depth {depth}: {} at depth {last}",
        if *complete { "the search ends" } else { "the store stops" }
    )]
    #[non_exhaustive]
    NoDepth {
        /// The depth that was asked for.
        depth: usize,
        /// The last that the store has.
        last: usize,
        /// Whether the search ended there, rather than being stopped.
        complete: bool,
    },
    /// Only a forward search records its jumps.
    #[error("a backward search has no transitions")]
    BackwardTransitions,
    /// A store of the winning positions has no others, and no jumps.
    #[error("the store has only the winning positions")]
    OnlyWinning,
    /// A search that ran backward or had a limit does not know the winning positions.
    #[error("the store's search does not show which positions lie on a solution")]
    NoWinning,
    /// Labels are the counts of a whole search.
    #[error("the store lacks the numbers of solutions, which a whole search with counts has")]
    NoCounts,
    /// A number of solutions does not fit a NumPy array.
    #[error("a number of solutions has over 64 bits, which only CSV can hold")]
    WideCounts,
}

impl Store {
    /// How many rows [`export`](Self::export) would write, or why it can't.
    pub fn export_rows(&self, what: Export, depth: usize) -> Result<u64> {
        let table = &self.tables[0];
        let last = table.info.depths.len() - 1;
        let facts = table.info.depths.get(depth).ok_or_else(|| {
            let complete = table.info.complete;
            Error::of(ErrorKind::Input, ExportFault::NoDepth { depth, last, complete })
        })?;
        match what {
            Export::Winning => {
                let summary = Summary::of_info(
                    &table.identity,
                    table.direction,
                    &table.info,
                    usize::MAX,
                    true,
                );
                summary.layers[depth]
                    .winning
                    .ok_or_else(|| Error::of(ErrorKind::Input, ExportFault::NoWinning))
            }
            _ if table.info.winning_only => {
                Err(Error::of(ErrorKind::Input, ExportFault::OnlyWinning))
            }
            Export::States => Ok(facts.positions),
            Export::Transitions if table.direction == Direction::Backward => {
                Err(Error::of(ErrorKind::Input, ExportFault::BackwardTransitions))
            }
            Export::Transitions => {
                facts.transitions.ok_or_else(|| table.misstated(Claim::Transitions))
            }
        }
    }

    /// Writes every plain position of `depth`, every winning one, or every jump into it, in no particular order. Memory
    /// stays flat. The outer error is the store's; the inner one is `out`'s.
    pub fn export(
        &self,
        what: Export,
        depth: usize,
        format: Format,
        mut out: impl Write,
    ) -> Result<io::Result<()>> {
        let (table, rows) = (&*self.tables[0], self.export_rows(what, depth)?);
        let (header, columns) =
            if what == Export::Transitions { ("from,to", 2) } else { ("position", 1) };
        let mut written = 0;
        let mut stream = |write: &mut dyn FnMut(&[u64]) -> io::Result<()>| -> Result<(), Stop> {
            each_batch(table, what, depth, &mut |numbers| {
                written += (numbers.len() / columns) as u64;
                Ok(write(numbers)?)
            })?;
            match written == rows {
                true => Ok(()),
                false => Err(table.misstated(Claim::Total { depth }).into()),
            }
        };
        let result = match format {
            Format::Csv => writeln!(out, "{header}").map_err(Stop::from).and_then(|()| {
                let (mut text, mut digits) = (Vec::new(), itoa::Buffer::new());
                stream(&mut |numbers| {
                    text.clear();
                    for (&number, column) in numbers.iter().zip((1..=columns).cycle()) {
                        text.extend_from_slice(digits.format(number).as_bytes());
                        text.push(if column == columns { b'\n' } else { b',' });
                    }
                    out.write_all(&text)
                })
            }),
            Format::Npy => out
                .write_all(&npy_header(&[rows, 2][..columns]))
                .map_err(Stop::from)
                .and_then(|()| stream(&mut |numbers| out.write_all(bytemuck::cast_slice(numbers)))),
        };
        match result {
            Ok(()) => Ok(out.flush()),
            Err(Stop::Output(error)) => Ok(Err(error)),
            Err(Stop::Store(error)) => Err(error),
        }
    }
}

/// The start of a `.npy` file of version 1.0, for `u64`s in this machine's byte order: the magic
/// string, the length of the rest, and a Python dictionary on a line that ends at a multiple of 64.
pub(super) fn npy_header(shape: &[u64]) -> Vec<u8> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    let order = if cfg!(target_endian = "little") { '<' } else { '>' };
    let shape: String = shape.iter().map(|length| format!("{length}, ")).collect();
    let facts = format!("{{'descr': '{order}u8', 'fortran_order': False, 'shape': ({shape}), }}");
    let before = MAGIC.len() + size_of::<u16>();
    let width = (before + facts.len() + 1).next_multiple_of(64) - before - 1;
    let line = format!("{facts:width$}\n");
    [MAGIC, &(line.len() as u16).to_le_bytes(), line.as_bytes()].concat()
}

#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error(transparent)]
    Store(#[from] Error),
    #[error(transparent)]
    Output(#[from] io::Error),
}

/// Hands `take` the rows' numbers, one image of one tile at a time.
fn each_batch(
    table: &Table,
    what: Export,
    depth: usize,
    take: &mut dyn FnMut(&[u64]) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let (slicing, board) = (&table.slicing, table.puzzle().board());
    let flips: Vec<_> = board.jumps().iter().map(|jump| Position(jump.holes()).number()).collect();
    if what == Export::Winning && table.info.depths[depth].winning.is_none() {
        return Ok(());
    }
    let kind = if what == Export::Winning { FileKind::Winning } else { FileKind::Layer };
    let layer = table.tiles(kind, depth)?;
    let listed =
        if what == Export::Transitions { table.file(FileKind::Transitions, depth)? } else { None };
    for index in 0..layer.frames() {
        let frame = layer.frame(table, index)?;
        let stored =
            listed.as_ref().map(|file| table.transitions(file, index, &frame)).transpose()?;
        for (number, tile) in frame.tiles.iter().enumerate() {
            let mut kept = Vec::<u64>::new();
            match (what, &stored) {
                (Export::States | Export::Winning, _) => {
                    kept.extend(tile.list(slicing).iter().map(|p| p.number()))
                }
                (Export::Transitions, Some(stored)) => {
                    for (jump, to) in stored[number].list(table.engine()?) {
                        kept.extend([to.number() ^ flips[jump], to.number()]);
                    }
                }
                (Export::Transitions, None) => {
                    let view = table.view();
                    for to in tile.list(slicing) {
                        kept.extend(
                            view.incoming(to)?
                                .into_iter()
                                .flat_map(|(_, from)| [from, to].map(Position::number)),
                        );
                    }
                }
            }
            for symmetry in slicing.unfoldings(tile.key).map(|index| &slicing.group()[index]) {
                take(&kept.iter().map(|&number| symmetry.number(number)).collect::<Vec<_>>())?;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use npyz::WriterBuilder;

    #[test]
    fn the_npy_header_is_that_of_another_writer() {
        for shape in [&[0][..], &[1, 2], &[23_475_688], &[u64::MAX / 2, 2]] {
            let mut expected = Vec::new();
            let options = npyz::WriteOptions::<u64>::new().default_dtype().shape(shape);
            drop(options.writer(&mut expected).begin_nd().unwrap());
            assert_eq!(super::npy_header(shape), expected);
        }
    }
}
