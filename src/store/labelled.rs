//! A seeded sample of a depth's positions, each with its number of solutions.
//!
//! The seed gives each set of images a lot, and the sets with the least lots are taken. A second lot picks one
//! of the images that the depth has, so that the sample favours no orientation. So the sample depends neither
//! on how a store is laid out nor on the threads, and a smaller one is the start of a larger.

use std::io::{self, Write};
use std::sync::Mutex;

use rayon::prelude::*;

use super::codec::StoredTile;
use super::export::{Export, Format, npy_header};
use super::finished::Store;
use crate::base::random::Random;
use crate::base::{Count, Error, Limits, Result, Size, lock};
use crate::peg::{Orbits, Position};
use crate::store::{FileKind, Table};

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
    /// Whether to draw from all positions. Otherwise no two are images of each other under a symmetry of
    /// the board that keeps the goal, so none gives away another's label. An image under a symmetry that
    /// moves the goal is another question with another answer, and may be drawn too.
    pub all_images: bool,
}

/// Which positions are drawn from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Among {
    All,
    Won,
    Lost,
}

/// What a position of a sample takes: itself and a copy, its label, and two entries among the lots.
const ROW_BYTES: u64 =
    (2 * size_of::<Position>() + size_of::<Count>() + 2 * size_of::<Ticket>()) as u64;

impl Store {
    /// Draws `count` of the positions at `depth`, or all if there are fewer. Each set of images is as likely
    /// as any other, or with `all_images` each position. The store must be of a whole search from the start,
    /// with its counts.
    ///
    /// ```
    /// use lastpeg::{Cache, Silent, Solver};
    /// use lastpeg::peg::Puzzle;
    /// use lastpeg::store::Draw;
    ///
    /// let solver = Solver::read_only(Puzzle::named("triangle15")?, Cache::default());
    /// let draw = Draw { depth: 6, count: 10, seed: 1, balanced: true, ..Draw::default() };
    /// let sample = solver.store(|search| search)?.labelled(draw, &Silent)?;
    /// assert_eq!(sample.solutions.iter().filter(|count| count.is_zero()).count(), 5);
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn labelled<'a>(&self, draw: Draw, limits: impl Into<Limits<'a>>) -> Result<Labelled> {
        let (table, limits) = (&*self.tables[0], &limits.into());
        let all = self.export_rows(Export::States, draw.depth)?;
        let won = self.export_rows(Export::Winning, draw.depth)?;
        if !table.info.has_counts() || !table.info.is_exhaustive() {
            return Err(Error::input(
                "the store lacks the numbers of solutions, which a whole search with counts has",
            ));
        }
        let lottery = Lottery::new(table, draw, limits);
        // The frames that are looked into get an eighth of the memory, which a budget allows on top.
        limits.given_memory().inspect(|memory| table.keep_within(Size(memory.0 / 4)));
        let fit = |rows: u64| limits.fit("the sample", Size(rows.saturating_mul(ROW_BYTES)));

        // How many sets of images there are shows only in drawing, but it is at least this.
        let positions = if draw.balanced { 2 * won.min(all.saturating_sub(won)) } else { all };
        let sets = u128::from(positions) / lottery.orbits.as_ref().map_or(1, Orbits::order);
        fit(draw.count.min(sets as u64))?;
        let count = draw.count.min(positions).min(limits.memory().0 / ROW_BYTES + 1);
        let sample = lottery.positions(count).and_then(|positions| {
            fit(positions.len() as u64)?;
            Ok(Labelled { solutions: labels(table, &positions, limits)?, positions })
        });
        limits.reporter().finished();
        sample
    }
}

/// A seeded shuffle of the numbers of positions.
struct Lots([u64; 3]);

impl Lots {
    /// Each step can be undone, so no two positions have one lot. The factor is 2^64 over the golden ratio.
    fn of(&self, position: Position) -> u64 {
        self.0.iter().fold(position.number(), |number, key| {
            let product = (number ^ key).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            product ^ product >> 32
        })
    }
}

#[derive(Clone, Copy)]
struct Ticket {
    lot: u64,
    number: u64,
}

/// What has been drawn so far, from that share of the depth. No lot over the `bar` can be among the least.
struct Shortlist {
    entries: Vec<Ticket>,
    bar: u64,
    done: f64,
}

/// Sorts by lot, in steps that are short enough to keep a time limit.
fn sort(entries: &mut [Ticket], limits: &Limits) -> Result<()> {
    limits.check()?;
    if entries.len() <= 1 << 20 {
        entries.sort_unstable_by_key(|entry| entry.lot);
        return Ok(());
    }
    let (lesser, _, greater) =
        entries.select_nth_unstable_by_key(entries.len() / 2, |entry| entry.lot);
    sort(lesser, limits).and_then(|()| sort(greater, limits))
}

struct Lottery<'a> {
    table: &'a Table,
    draw: Draw,
    /// `None` if each position is a set by itself.
    orbits: Option<Orbits>,
    among_sets: Lots,
    within_a_set: Lots,
    limits: &'a Limits<'a>,
}

impl<'a> Lottery<'a> {
    fn new(table: &'a Table, draw: Draw, limits: &'a Limits<'a>) -> Self {
        let (board, goal) = (table.puzzle().board(), table.puzzle().goal().fixed());
        let orbits = (!draw.all_images).then(|| Orbits::new(board, &goal));
        let mut random = Random::new(draw.seed, 0);
        let [among_sets, within_a_set] = [(); 2].map(|()| Lots([(); 3].map(|()| random.word())));
        Self { table, draw, orbits, among_sets, within_a_set, limits }
    }

    fn positions(&self, count: u64) -> Result<Vec<Position>> {
        if !self.draw.balanced {
            return self.least(Among::All, count);
        }
        let won = self.least(Among::Won, count.div_ceil(2))?;
        let lost = self.least(Among::Lost, won.len() as u64)?;
        let turns = won.iter().zip(&lost).flat_map(|(&won, &lost)| [won, lost]);
        Ok(turns.take(count as usize).collect())
    }

    /// One position from each of the `count` sets with the least lots, in their order.
    fn least(&self, among: Among, count: u64) -> Result<Vec<Position>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let kind = if among == Among::Won { FileKind::Winning } else { FileKind::Layer };
        let drawn = Mutex::new(Shortlist { entries: Vec::new(), bar: u64::MAX, done: 0.0 });
        self.table.each_tile(kind, self.draw.depth, |tile, share| {
            let bar = lock(&drawn).bar;
            let entries = self.entries(tile, among, bar)?;
            let drawn = &mut *lock(&drawn);
            drawn.entries.extend(entries);
            if drawn.entries.len() as u64 >= 2 * count {
                self.cut(drawn, count)?;
            }
            drawn.done += share;
            self.limits.progress("drawing positions", drawn.done.min(1.0))
        })?;
        let drawn = &mut *lock(&drawn);
        self.cut(drawn, count)?;
        Ok(drawn.entries.iter().map(|entry| Position::numbered(entry.number)).collect())
    }

    /// Keeps one entry of each of the `count` least lots, in their order.
    fn cut(&self, Shortlist { entries, bar, .. }: &mut Shortlist, count: u64) -> Result<()> {
        sort(entries, self.limits)?;
        let second_lot = |entry: &Ticket| self.within_a_set.of(Position::numbered(entry.number));
        entries.dedup_by(|next, kept| {
            if next.lot == kept.lot && second_lot(next) < second_lot(kept) {
                *kept = *next;
            }
            next.lot == kept.lot
        });
        if entries.len() as u64 >= count {
            entries.truncate(count as usize);
            *bar = entries[entries.len() - 1].lot;
        }
        Ok(())
    }

    /// The positions of `tile` and of its images whose lots are at most `bar`.
    fn entries(&self, tile: &StoredTile, among: Among, bar: u64) -> Result<Vec<Ticket>> {
        let (slicing, view, mut entries) = (&self.table.slicing, self.table.view(), Vec::new());
        let unfoldings: Vec<_> =
            slicing.unfoldings(tile.key).map(|index| &slicing.group()[index]).collect();
        for (index, kept) in tile.list(slicing).into_iter().enumerate() {
            if index % 16 == 0 {
                self.limits.check()?;
            }
            let images = unfoldings.iter().map(|symmetry| symmetry.position(kept));
            let before = entries.len();
            match self.orbits.as_ref().map(|orbits| self.among_sets.of(orbits.canonical(kept))) {
                Some(lot) if lot > bar => {}
                Some(lot) => entries.extend(
                    images
                        .min_by_key(|&at| self.within_a_set.of(at))
                        .map(|at| Ticket { lot, number: at.number() }),
                ),
                None => entries.extend(
                    images
                        .map(|at| Ticket { lot: self.among_sets.of(at), number: at.number() })
                        .filter(|entry| entry.lot <= bar),
                ),
            }
            if among == Among::Lost
                && entries.len() > before
                && view.contains(FileKind::Winning, kept)?
            {
                entries.truncate(before);
            }
        }
        Ok(entries)
    }
}

/// The solutions of each of `positions`. They are looked up in the order of their tiles, so that a frame is
/// seldom unpacked twice, however little memory there is for frames.
fn labels(table: &Table, positions: &[Position], limits: &Limits) -> Result<Vec<Count>> {
    let mut labels = Vec::with_capacity(positions.len());
    for batch in positions.chunks(1 << 16) {
        limits.progress("labelling positions", labels.len() as f64 / positions.len() as f64)?;
        labels.resize(labels.len() + batch.len(), Count::default());
        let mut rows: Vec<_> = batch.iter().rev().zip(labels.iter_mut().rev()).collect();
        rows.par_sort_by_cached_key(|row| table.slicing.locate(*row.0).1.key);
        rows.into_par_iter().try_for_each(|(&position, label)| {
            limits.check()?;
            table.view().paths(position).map(|paths| *label = paths)
        })?;
    }
    Ok(labels)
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
            Format::Npy if self.solutions.iter().any(|count| count.0.bit_len() > 64) => {
                return Err(Error::input(
                    "a number of solutions has over 64 bits, which only CSV can hold",
                ));
            }
            Format::Npy => out.write_all(&npy_header(&[rows.len() as u64, 3])).and_then(|()| {
                rows.try_for_each(|(position, won, count)| {
                    out.write_all(bytemuck::bytes_of(&[position, won, count.0.saturating_to()]))
                })
            }),
        };
        Ok(written.and_then(|()| out.flush()))
    }
}
