//! A depth's positions or transitions, streamed to a file that other programs read.

use std::io::{self, Write};

use super::finished::Store;
use crate::base::{Error, Result};
use crate::peg::{Direction, Position};
use crate::store::{FileKind, Summary, Table};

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

/// How many numbers are unfolded and written at a time. Each row's lie in one batch.
const BATCH: usize = 1 << 14;

impl Store {
    /// How many rows [`export`](Self::export) would write, or why it can't.
    pub fn export_rows(&self, what: Export, depth: usize) -> Result<u64> {
        let table @ Table { identity, direction, info, .. } = &*self.tables[0];
        let Some(facts) = info.depths.get(depth) else {
            let end = if info.complete { "the search ends" } else { "the store stops" };
            let last = info.depths.len() - 1;
            return Err(Error::input(format_args!(
                "there is no depth {depth}: {end} at depth {last}"
            )));
        };
        match what {
            Export::Winning => {
                let summary = Summary::of_info(identity, *direction, info, usize::MAX, true);
                summary.layers[depth].winning.ok_or_else(|| {
                    Error::input(
                        "the store's search does not show which positions lie on a solution",
                    )
                })
            }
            _ if info.winning_only => Err(Error::input("the store has only the winning positions")),
            Export::States => Ok(facts.positions),
            Export::Transitions if *direction == Direction::Backward => {
                Err(Error::input("a backward search has no transitions"))
            }
            Export::Transitions => {
                facts.transitions.ok_or_else(|| table.misstated("its transitions"))
            }
        }
    }

    /// Writes every plain position of `depth`, every winning one, or every jump into it, in no particular
    /// order. Memory stays flat. The outer error is the store's; the inner one is `out`'s.
    pub fn export(
        &self,
        what: Export,
        depth: usize,
        format: Format,
        mut out: impl Write,
    ) -> Result<io::Result<()>> {
        let (table, rows) = (&*self.tables[0], self.export_rows(what, depth)?);
        let (header, columns) =
            if what == Export::Transitions { ("from,to\n", 2) } else { ("position\n", 1) };
        let mut output = match format {
            Format::Csv => out.write_all(header.as_bytes()),
            Format::Npy => out.write_all(&npy_header(&[rows, 2][..columns])),
        };
        let (mut written, mut text) = (0, Vec::new());
        let outcome = each_batch(table, what, depth, &mut |numbers| {
            if output.is_ok() {
                output = out.write_all(match format {
                    Format::Csv => as_csv(numbers, columns, &mut text),
                    Format::Npy => bytemuck::cast_slice(numbers),
                });
            }
            written += (numbers.len() / columns) as u64;
            // This only ends the walk. The error to tell is the output's own.
            if output.is_ok() { Ok(()) } else { Err(Error::interrupted()) }
        });
        match (output, outcome) {
            (Err(error), _) => Ok(Err(error)),
            (_, Err(error)) => Err(error),
            _ if written != rows => Err(table.miscounted(depth)),
            _ => Ok(out.flush()),
        }
    }
}

/// Lays `numbers` out in `text`, so many to a line.
fn as_csv<'a>(numbers: &[u64], columns: usize, text: &'a mut Vec<u8>) -> &'a [u8] {
    let mut digits = itoa::Buffer::new();
    text.clear();
    for (&number, column) in numbers.iter().zip((1..=columns).cycle()) {
        text.extend_from_slice(digits.format(number).as_bytes());
        text.push(if column == columns { b'\n' } else { b',' });
    }
    text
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

/// Hands `take` the rows' numbers, a part of one image of one tile at a time.
fn each_batch(
    table: &Table,
    what: Export,
    depth: usize,
    take: &mut dyn FnMut(&[u64]) -> Result<()>,
) -> Result<()> {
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
        let frame = layer.frame(index)?;
        let stored =
            listed.as_ref().map(|file| table.transitions(file, index, &frame)).transpose()?;
        for (number, tile) in frame.tiles.iter().enumerate() {
            let mut kept = Vec::<u64>::new();
            // Hands on the images of what is kept, once that is at least so many numbers.
            let mut unfold = |kept: &mut Vec<u64>, least: usize| {
                if kept.len() >= least {
                    for symmetry in slicing.unfoldings(tile.key).map(|at| &slicing.group()[at]) {
                        take(&kept.iter().map(|&n| symmetry.number(n)).collect::<Vec<_>>())?;
                    }
                    kept.clear();
                }
                Ok::<_, Error>(())
            };
            if let Some(stored) = &stored {
                for (jump, to) in stored[number].list(table.engine()?) {
                    kept.extend([to.number() ^ flips[jump], to.number()]);
                    unfold(&mut kept, BATCH)?;
                }
            } else {
                for to in tile.list(slicing) {
                    if what == Export::Transitions {
                        let origins = table.view().incoming(to)?.into_iter();
                        kept.extend(origins.flat_map(|(_, from)| [from, to].map(Position::number)));
                    } else {
                        kept.push(to.number());
                    }
                    unfold(&mut kept, BATCH)?;
                }
            }
            unfold(&mut kept, 1)?;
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
