//! A seeded sample of a depth's positions, each with its number of solutions.
//!
//! The seed gives each position a lot, and those with the least lots are taken. So the sample depends neither
//! on how a store is laid out nor on the threads, and a smaller one is the start of a larger.

use std::io::{self, Write};
use std::sync::Mutex;

use super::export::{Export, ExportFault, Format, npy_header};
use super::finished::Store;
use crate::base::random::Random;
use crate::base::{Count, Error, ErrorKind, Limits, Result, lock};
use crate::peg::Position;
use crate::store::{Claim, FileKind, Table};
use rayon::prelude::*;

/// Positions of one depth, with the ways to win from each.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Labelled {
    /// No position comes twice.
    pub positions: Vec<Position>,
    /// For each, its solutions; zero if it is lost.
    pub solutions: Vec<Count>,
}

/// What [`Store::labelled`] is to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Draw {
    /// The number of jumps from the start.
    pub depth: usize,
    /// How many positions.
    pub count: u64,
    /// The same seed gives the same positions.
    pub seed: u64,
    /// Whether won and lost positions take turns, for as long as both last.
    pub balanced: bool,
    /// Whether to draw from all positions, and not just one of each set that are images of each other.
    pub all_images: bool,
}

/// Which positions are drawn from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Among {
    All,
    Won,
    Lost,
}

impl Store {
    /// Draws `count` of the positions at `depth`, or all if there are fewer. Each is as likely as any other;
    /// if the sample is to be `balanced`, won and lost ones take turns for as long as both last. The store must
    /// be of a whole search from the start, with its counts.
    ///
    /// ```
    /// use lastpeg::{Cache, Silent, Solver};
    /// use lastpeg::peg::Puzzle;
    ///
    /// let solver = Solver::read_only(Puzzle::named("triangle15")?, Cache::default());
    /// let draw = lastpeg::store::Draw { depth: 6, count: 10, seed: 1, balanced: true, all_images: false };
    /// let sample = solver.store(|search| search)?.labelled(draw, &Silent)?;
    /// assert_eq!(sample.solutions.iter().filter(|count| count.is_zero()).count(), 5);
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn labelled<'a>(
        &self,
        Draw { depth, count, seed, balanced, .. }: Draw,
        limits: impl Into<Limits<'a>>,
    ) -> Result<Labelled> {
        let limits = &limits.into();
        let (all, won) =
            (self.export_rows(Export::States, depth)?, self.export_rows(Export::Winning, depth)?);
        let table = &*self.tables[0];
        if !table.info.has_counts() || !table.info.is_exhaustive() {
            return Err(Error::of(ErrorKind::Input, ExportFault::NoCounts));
        }
        let draw = |among, of: u64, count: u64| {
            least_lots(table, depth, seed, (among, of), count.min(of), limits)
        };
        let positions = if balanced {
            let lost = all.saturating_sub(won);
            let pairs = won.min(lost);
            let [won, lost] = [
                draw(Among::Won, won, count.div_ceil(2).min(pairs))?,
                draw(Among::Lost, lost, (count / 2).min(pairs))?,
            ];
            (0..won.len() + lost.len()).map(|turn| [&won, &lost][turn % 2][turn / 2]).collect()
        } else {
            draw(Among::All, all, count)?
        };
        let label = |&position| limits.check().and_then(|()| table.view().paths(position));
        Ok(Labelled {
            solutions: positions.par_iter().map(label).collect::<Result<_>>()?,
            positions,
        })
    }
}

/// The `count` positions with the least lots, in their order. There are so many `of` their kind.
fn least_lots(
    table: &Table,
    depth: usize,
    seed: u64,
    (among, of): (Among, u64),
    count: u64,
    limits: &Limits,
) -> Result<Vec<Position>> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let mut random = Random::new(seed, 0);
    let keys = [(); 3].map(|()| random.word());
    // Each step can be undone, so no two positions have one lot. The factor is 2^64 over the golden ratio.
    let stir = |number: u64, key: &u64| {
        let product = (number ^ key).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ product >> 32
    };
    let (slicing, kind) =
        (&table.slicing, if among == Among::Won { FileKind::Winning } else { FileKind::Layer });
    // Lots are spread evenly, so enough of them nearly always lie under the first bar.
    let mut share = (count as f64 + 6.0 * (count as f64).sqrt() + 16.0) / of as f64;
    loop {
        let (bar, found) = ((share * u64::MAX as f64) as u64, Mutex::new(Vec::new()));
        table.each_tile(kind, depth, |tile, _| {
            limits.check()?;
            let (kept, view, mut drawn) = (tile.list(slicing), table.view(), Vec::new());
            for symmetry in slicing.unfoldings(tile.key).map(|index| &slicing.group()[index]) {
                for number in kept.iter().map(|position| symmetry.number(position.number())) {
                    let (lot, position) =
                        (keys.iter().fold(number, stir), Position::numbered(number));
                    if lot <= bar
                        && !(among == Among::Lost && view.contains(FileKind::Winning, position)?)
                    {
                        drawn.push((lot, number));
                    }
                }
            }
            lock(&found).extend(drawn);
            Ok(())
        })?;
        let mut found = std::mem::take(&mut *lock(&found));
        if found.len() as u64 >= count {
            found.par_sort_unstable();
            return Ok(found[..count as usize]
                .iter()
                .map(|lot| Position::numbered(lot.1))
                .collect());
        } else if share >= 1.0 {
            return Err(table.misstated(Claim::Total { depth }));
        }
        share *= 2.0;
    }
}

impl Labelled {
    /// Writes the columns `position`, `solvable` (1 or 0) and `solutions`. A NumPy array can't hold a count
    /// of over 64 bits: that is the outer error, and then nothing is written. The inner one is `out`'s.
    pub fn export(&self, format: Format, mut out: impl Write) -> Result<io::Result<()>> {
        let mut rows = (self.positions.iter().zip(&self.solutions))
            .map(|(position, count)| (position.number(), u64::from(!count.is_zero()), count));
        let written = match format {
            Format::Csv => writeln!(out, "position,solvable,solutions").and_then(|()| {
                rows.try_for_each(|(position, won, count)| {
                    writeln!(out, "{position},{won},{count}")
                })
            }),
            Format::Npy => {
                let rows = rows
                    .map(|(position, won, count)| Some([position, won, count.0.try_into().ok()?]));
                let rows: Option<Vec<[u64; 3]>> = rows.collect();
                let rows =
                    rows.ok_or_else(|| Error::of(ErrorKind::Input, ExportFault::WideCounts))?;
                (out.write_all(&npy_header(&[rows.len() as u64, 3])))
                    .and_then(|()| out.write_all(bytemuck::cast_slice(&rows)))
            }
        };
        Ok(written.and_then(|()| out.flush()))
    }
}
