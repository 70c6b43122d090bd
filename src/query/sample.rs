//! Random solutions.

use std::ops::SubAssign;
use std::sync::Arc;
use std::{fmt, str::FromStr};

use ruint::aliases::U512;

use crate::peg::{Board, Jump, Position, places};
use crate::random::Random;
use crate::store::{Kind, StoredTile, Table, View};
use crate::{Count, Error, Result};

/// How a solution is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Every solution is equally likely.
    #[default]
    Uniform,
    /// From the goal back, each incoming transition is equally likely. This favours solutions that
    /// pass through positions with few of them.
    Stepwise,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Uniform => "uniform",
            Self::Stepwise => "stepwise",
        })
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let method = [Self::Uniform, Self::Stepwise].into_iter().find(|m| m.to_string() == text);
        method.ok_or_else(|| Error::input("the methods are uniform and stepwise"))
    }
}

/// An endless, seeded list of random solutions. Each depends only on the puzzle, the seed and its
/// index, in every release, so threads may draw them in any order.
///
/// ```
/// use lastpeg::{Cache, Method, Solver, peg::Puzzle};
///
/// let folder = tempfile::tempdir()?;
/// let puzzle = Puzzle::named("triangle15")?;
/// let solver = Solver::new(puzzle.clone(), Cache::at(folder.path()));
/// let sampler = solver.sampler(puzzle.start(), Method::Uniform, 7)?.expect("it has solutions");
/// let end = sampler.path(0)?.iter().try_fold(puzzle.start(), |at, &jump| at.after(jump));
/// assert_eq!(end.map(|end| end.pegs()), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Sampler {
    table: Arc<Table>,
    from: Position,
    method: Method,
    seed: u64,
    total: Count,
    /// The goals that can be reached.
    goals: Vec<Position>,
    legal: LegalJumps,
}

/// An integer wide enough for a table's counts.
trait Number: Copy + PartialOrd + SubAssign {
    fn count(tile: &StoredTile, ordinal: usize) -> Self;
}

impl Number for u128 {
    #[inline]
    fn count(tile: &StoredTile, ordinal: usize) -> Self {
        tile.short_count(ordinal)
    }
}

impl Number for U512 {
    fn count(tile: &StoredTile, ordinal: usize) -> Self {
        Count::from_bytes(tile.count(ordinal)).0
    }
}

impl Sampler {
    /// `from` is in the table's winning set; for [`Method::Stepwise`], it is its start.
    pub(super) fn new(
        table: Arc<Table>,
        from: Position,
        method: Method,
        seed: u64,
    ) -> Result<Self> {
        let (view, puzzle) = (table.view(), table.puzzle());
        let (total, goals) = (view.paths(from)?, view.goals(Kind::Winning)?);
        if total.is_zero() || goals.is_empty() {
            return Err(table.contradiction(Kind::Winning, from));
        }
        let legal = LegalJumps::new(puzzle.board());
        Ok(Self { table, from, method, seed, total, goals, legal })
    }

    /// The solution with that index.
    pub fn path(&self, index: u64) -> Result<Vec<Jump>> {
        let (view, mut random) = (self.table.view(), Random::new(self.seed, index));
        if self.method == Method::Stepwise {
            return self.traced_back(&view, &mut random);
        }
        let rank = below(self.total.0, &mut random);
        match self.total.to_u128() {
            Some(_) => self.with_rank(&view, rank.wrapping_to::<u128>()),
            None => self.with_rank(&view, rank),
        }
    }

    /// The solution that has `rank` others before it, when they are sorted by their jumps' order.
    fn with_rank<N: Number>(&self, view: &View, mut rank: N) -> Result<Vec<Jump>> {
        let (slicing, puzzle) = (&*self.table.slicing, self.table.puzzle());
        let (mut position, mut images) = (self.from, slicing.images(self.from));
        let mut line = Vec::with_capacity(position.pegs() as usize);
        let depth_of = |pegs| self.table.depth_with(pegs).unwrap_or(0);
        'steps: for depth in depth_of(position.pegs()) + 1..=depth_of(puzzle.goal().pegs()) {
            for index in self.legal.at(position) {
                let (_, spot) = slicing.least(&images, slicing.jump_images(index));
                let Some(at) = view.tile(Kind::Winning, depth, spot.key)? else { continue };
                let Some(ordinal) = at.tile.ordinal(slicing, spot) else { continue };
                let count = N::count(at.tile, ordinal);
                if rank < count {
                    let jump = puzzle.board().jumps()[index];
                    line.push(jump);
                    position = Position(position.0 ^ jump.holes());
                    images = images ^ slicing.jump_images(index);
                    continue 'steps;
                }
                rank -= count;
            }
            return Err(self.table.contradiction(Kind::Winning, position));
        }
        Ok(line)
    }

    fn traced_back(&self, view: &View, random: &mut Random) -> Result<Vec<Jump>> {
        let mut pick = |choices: usize| random.below(choices as u64) as usize;
        let (mut position, mut line) = (self.goals[pick(self.goals.len())], Vec::new());
        while position != self.from {
            let incoming = view.incoming(position)?;
            if incoming.is_empty() {
                return Err(self.table.contradiction(Kind::Layer, position));
            }
            let (jump, before) = incoming[pick(incoming.len())];
            line.push(jump);
            position = before;
        }
        line.reverse();
        Ok(line)
    }
}

/// An exactly uniform draw from `0..bound`: as many random bits as `bound` has, until they fit.
fn below(bound: U512, random: &mut Random) -> U512 {
    let (words, spare) = (bound.bit_len().div_ceil(64), bound.leading_zeros() % 64);
    loop {
        let mut limbs = [0; 8];
        limbs[..words].fill_with(|| random.word());
        limbs[words - 1] >>= spare;
        if U512::from_limbs(limbs) < bound {
            return U512::from_limbs(limbs);
        }
    }
}

/// A bit for each jump: 64 holes have fewer than 6 × 64.
type JumpSet = [u64; 6];

/// Finds a position's jumps eight holes at a time.
struct LegalJumps {
    /// For each byte of a position's number, the jumps that each of its values allows.
    allowed: Vec<[JumpSet; 256]>,
    words: usize,
}

impl LegalJumps {
    fn new(board: &Board) -> Self {
        let mut allowed = vec![[JumpSet::default(); 256]; board.holes().len().div_ceil(8)];
        for (byte, table) in allowed.iter_mut().enumerate() {
            for (index, jump) in board.jumps().iter().enumerate() {
                let part = |holes: u64| usize::from((holes >> (8 * byte)) as u8);
                let (holes, pegs) = (part(jump.holes()), part(jump.holes() ^ jump.to().bit()));
                for (value, set) in table.iter_mut().enumerate() {
                    set[index / 64] |= u64::from(value & holes == pegs) << (index % 64);
                }
            }
        }
        Self { allowed, words: board.jumps().len().div_ceil(64) }
    }

    /// The indexes of the legal jumps, rising.
    #[inline]
    fn at(&self, position: Position) -> impl Iterator<Item = usize> + '_ {
        (0..self.words).flat_map(move |word| {
            let bytes = self.allowed.iter().zip(position.0.to_le_bytes());
            let legal =
                bytes.fold(u64::MAX, |all, (table, byte)| all & table[usize::from(byte)][word]);
            places(legal).map(move |bit| word * 64 + bit)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peg::Puzzle;
    use crate::{Explore, Silent};

    #[test]
    fn wide_and_narrow_ranks_give_the_same_solution() {
        let puzzle = Puzzle::named("triangle15").unwrap();
        let table = Arc::new(Explore::new(puzzle.clone()).in_memory().build(&Silent).unwrap());
        let sampler = Sampler::new(table.clone(), puzzle.start(), Method::Uniform, 0).unwrap();
        for rank in (0..29_760u128).step_by(97) {
            let narrow = sampler.with_rank(&table.view(), rank).unwrap();
            assert_eq!(narrow, sampler.with_rank(&table.view(), U512::from(rank)).unwrap());
        }
    }

    #[test]
    fn wide_draws_fill_their_range() {
        let (bound, mut random) = (U512::from(3) << 190, Random::new(1, 0));
        let mut thirds = [0; 3];
        (0..3000).for_each(|_| thirds[(below(bound, &mut random) >> 190usize).to::<usize>()] += 1);
        assert!(thirds.iter().all(|count| (900..1100).contains(count)), "{thirds:?}");
    }
}
