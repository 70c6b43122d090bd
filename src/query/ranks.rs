//! The solutions that have given ranks, when all are sorted by the order of their jumps.
//!
//! Many ranks walk down together, a depth at a time. Walkers crowd on the positions that many solutions
//! pass, so they are sorted by where the table keeps theirs. The jumps from each position are then
//! looked up once, for all that stand on it or on an image of it, and in tiles that are still in the
//! processor's cache.

use std::ops::Sub;

use rayon::prelude::*;
use ruint::aliases::U512;
use wide::i16x16;

use crate::bitset::{Images, compiled_for};
use crate::direct::WinningSet;
use crate::kernel::Kernel;
use crate::memory::Zeroed;
use crate::peg::{Board, LegalJumps, MOST_SYMMETRIES, Position, Symmetry};
use crate::store::{FileKind, StoredTile, Table, View};
use crate::{Count, Result};

/// An integer wide enough for the solutions from the first position, and so from any later one.
pub trait Number: Copy + Default + Ord + Send + Sync + Sub<Output = Self> {
    fn count(tile: &StoredTile, ordinal: usize) -> Self;

    /// The sum, which only the counts of a damaged table can make wrap.
    fn plus(self, other: Self) -> Self;
}

macro_rules! number {
    ($type:ty, $count:expr) => {
        impl Number for $type {
            #[inline(always)]
            fn count(tile: &StoredTile, ordinal: usize) -> Self {
                $count(tile, ordinal)
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }
    };
}

number!(u64, |tile: &StoredTile, ordinal| tile.short_count(ordinal) as u64);
number!(u128, StoredTile::short_count);
number!(U512, |tile: &StoredTile, ordinal| Count::from_bytes(tile.count(ordinal)).0);

/// The most walkers that a thread takes on at a time.
const PIECE: usize = 4096;

/// From this many walkers on a position, it pays to look all its jumps up once.
const CROWD: usize = 4;

/// So many lines fit the first-level cache.
const LINES: usize = 256;

/// A number for each symmetry, padded to fill a vector.
type ByTurn = [i16; TURNS];
const TURNS: usize = MOST_SYMMETRIES.next_power_of_two();

#[derive(Clone, Copy, Default)]
struct Walker<N> {
    rank: N,
    /// Which of the ranks it began with.
    index: u32,
    /// The last jump that it made.
    jump: u16,
    /// The symmetry that takes the position that it shares to its own.
    turn: u16,
}

/// Walkers that came to a position by the same jump, and lie side by side.
#[derive(Clone, Copy)]
struct Party {
    /// The number of the position, and the symmetry that takes it to where it is kept.
    position: u64,
    symmetry: u8,
    /// The same for a position and its images, and near for those that are kept near each other.
    order: u64,
    first: u32,
    len: u16,
}

/// A winning jump.
#[derive(Clone, Copy)]
struct Edge {
    turned: ByTurn,
    /// Of those that will take it.
    party: Party,
}

/// Where a jump leads from the tile `from`.
#[derive(Clone, Copy)]
struct Onward<'a> {
    from: u64,
    symmetry: u8,
    tile: Option<&'a StoredTile>,
}

/// A position as its tile keeps it, and the depth that its jumps lead into.
struct Stand<'a, 'b> {
    view: &'a View<'b>,
    depth: usize,
    position: Position,
    images: Images,
    order_bits: Option<u32>,
}

/// The winning jumps from one position.
#[derive(Default)]
struct Fork<'a, N> {
    edges: Vec<Edge>,
    /// Those of each edge.
    solutions: Vec<N>,
    /// For each turn, the edges in the order of their turned jumps, and the solutions before each and
    /// after the last.
    order: Vec<ByTurn>,
    sums: Vec<[N; TURNS]>,
    /// By jump, as last looked up.
    onward: Vec<Option<Onward<'a>>>,
}

pub struct Ranker {
    legal: LegalJumps,
    kernel: Kernel,
    /// The holes of each jump, on a board that can have a table.
    flips: Vec<u64>,
    /// The images of each jump under the table's symmetries, and under their inverses.
    turned: Vec<ByTurn>,
    unturned: Vec<ByTurn>,
    /// By an edge's symmetry and a walker's turn, its turn after that edge.
    next_turns: [ByTurn; TURNS],
}

impl Ranker {
    /// `group` is what the table is folded by, if there is a table.
    pub fn new(board: &Board, group: &[Symmetry], kernel: Kernel) -> Self {
        let by_turn = |of: &dyn Fn(usize) -> usize| -> ByTurn {
            std::array::from_fn(|turn| if turn < group.len() { of(turn) as i16 } else { 0 })
        };
        let images: Vec<_> = group.iter().map(|symmetry| symmetry.jumps(board)).collect();
        let inverses = group.iter().map(|symmetry| symmetry.on_to(&group[0], group));
        let inverses: Vec<_> = inverses.collect();
        let each_jump = |of: &dyn Fn(usize) -> usize| {
            (0..board.jumps().len()).map(|jump| by_turn(&|turn| images[of(turn)][jump])).collect()
        };
        let after = |symmetry: &Symmetry| by_turn(&|turn| symmetry.on_to(&group[turn], group));
        Self {
            legal: LegalJumps::new(board),
            kernel,
            flips: board.jumps().iter().map(|jump| jump.holes() as u64).collect(),
            turned: each_jump(&|turn| turn),
            unturned: each_jump(&|turn| inverses[turn]),
            next_turns: std::array::from_fn(|edge| group.get(edge).map(after).unwrap_or_default()),
        }
    }

    /// For each rank, the indexes of the jumps of the solution that has that many before it, end to end.
    pub fn solutions<N: Number>(
        &self,
        table: &Table,
        position: Position,
        ranks: &[N],
    ) -> Result<Vec<u16>> {
        // Walkers are numbered in 32 bits.
        const MOST: usize = 1 << 24;
        if ranks.is_empty() || ranks.len() > MOST {
            let parts = ranks.chunks(MOST).map(|ranks| self.solutions(table, position, ranks));
            return Ok(parts.collect::<Result<Vec<_>>>()?.concat());
        }
        let walker = |(&rank, index)| Walker { rank, index, jump: 0, turn: 0 };
        let mut walkers: Vec<_> = ranks.iter().zip(0..).map(walker).collect();
        let mut moved = walkers.clone();
        // In a large table each position has frames of its own to unpack, so even a few are shared out.
        let most = ranks.len().div_ceil(2 * rayon::current_num_threads()).clamp(16, PIECE);
        let party = |first: usize| Party {
            position: position.number(),
            symmetry: 0,
            order: 0,
            first: first as u32,
            len: most.min(ranks.len() - first) as u16,
        };
        let mut parties: Vec<_> = (0..ranks.len()).step_by(most).map(party).collect();
        let pegs_left = (table.puzzle().goal().pegs()..position.pegs()).rev();
        let len = ranks.len() * pegs_left.len();
        let mut taken = Zeroed::new(len).unwrap_or_else(|| Zeroed::Heap(vec![0; len]));
        let taken: &mut [u16] = taken.items();
        for (pegs, taken) in pegs_left.zip(taken.chunks_mut(ranks.len())) {
            let depth = table.depth_with(pegs).unwrap_or(0);
            let step = |(parties, first, moved)| {
                compiled_for(
                    self.kernel,
                    #[inline(always)]
                    || self.step(table, depth, parties, &walkers, (first, moved)),
                )
            };
            let pieces = pieces(&parties, most, &mut moved).into_par_iter().with_max_len(1);
            let made = pieces.map(step).collect::<Result<Vec<_>>>()?;
            std::mem::swap(&mut walkers, &mut moved);
            let note = || walkers.iter().for_each(|one| taken[one.index as usize] = one.jump);
            let sort = || {
                parties.clear();
                made.into_iter().for_each(|more| parties.extend(more));
                parties.par_sort_unstable_by_key(|party| party.order);
            };
            rayon::join(sort, note);
        }
        let (jumps, mut lines) = (taken.len() / ranks.len(), vec![0; taken.len()]);
        lines.par_chunks_mut(jumps.max(1) * LINES).enumerate().for_each(|(piece, lines)| {
            for (step, taken) in taken.chunks(ranks.len()).enumerate() {
                let places = lines[step..].chunks_mut(jumps);
                places.zip(&taken[piece * LINES..]).for_each(|(place, &jump)| place[0] = jump);
            }
        });
        Ok(lines)
    }

    /// The indexes of the jumps of the solution from the start of `set` that has that rank.
    pub fn in_set(&self, set: &WinningSet, mut rank: U512) -> Vec<u16> {
        let (mut position, mut line) = (set.start, Vec::new());
        'on: loop {
            for jump in self.legal.at(position) {
                let next = Position(position.0 ^ set.board.jumps()[jump].holes());
                if let Some(later) = rank.checked_sub(set.ways(next).0) {
                    rank = later;
                } else {
                    line.push(jump as u16);
                    position = next;
                    continue 'on;
                }
            }
            return line;
        }
    }

    /// Takes the walkers of `parties` one jump on, into `depth`. They go to `moved`, which begins at
    /// `first` among all, as the parties that are returned.
    #[inline(always)]
    fn step<N: Number>(
        &self,
        table: &Table,
        depth: usize,
        parties: &[Party],
        walkers: &[Walker<N>],
        (first, moved): (usize, &mut [Walker<N>]),
    ) -> Result<Vec<Party>> {
        // Gathered first, so that the loads miss the cache side by side. Most parties are small, and
        // copying a few walkers too many spares a branch on their number.
        const FEW: usize = 4;
        let mut gathered = Vec::with_capacity(moved.len() + FEW);
        for party in parties {
            let (own, count) = (&walkers[party.first as usize..], usize::from(party.len));
            let end = gathered.len() + count;
            match own.first_chunk::<FEW>().filter(|_| count <= FEW) {
                Some(few) => gathered.extend(*few),
                None => gathered.extend(own[..count].iter().copied()),
            }
            gathered.truncate(end);
        }
        let (len, mut takers) = (gathered.len(), vec![0; self.turned.len()]);
        let (mut chosen, mut next, mut done) = (vec![(0, 0); len], Vec::with_capacity(len + 1), 0);
        let order_bits = table.slicing.order_bits();
        let mut crowds = parties.chunk_by(|a, b| a.order == b.order).peekable();
        while crowds.peek().is_some() {
            let (view, done_before) = (&table.view(), done);
            let mut fork = Fork { onward: vec![None; self.turned.len()], ..Fork::default() };
            while let Some(crowd) = crowds.next_if(|_| done == done_before || !view.is_full()) {
                let symmetry = &view.table.slicing.group()[usize::from(crowd[0].symmetry)];
                let position = Position::numbered(symmetry.number(crowd[0].position));
                let place = Stand {
                    view,
                    depth,
                    position,
                    order_bits,
                    images: view.table.slicing.images(position),
                };
                let stuck = || view.table.contradiction(FileKind::Counts, position);
                let crowd = &mut gathered[done..][..crowd.iter().map(|p| usize::from(p.len)).sum()];
                if crowd.len() < CROWD {
                    for walker in crowd {
                        let party =
                            self.step_alone(&place, walker, &mut fork.onward)?.ok_or_else(stuck)?;
                        next.push(Party { first: (first + done) as u32, len: 1, ..party });
                        moved[done] = *walker;
                        done += 1;
                    }
                    continue;
                }
                self.look_up(&place, &mut fork)?;
                for (walker, chosen) in crowd.iter_mut().zip(&mut chosen) {
                    let (index, rank) = fork.choose(walker).ok_or_else(stuck)?;
                    let (edge, turn) = (&fork.edges[index], usize::from(walker.turn) % TURNS);
                    walker.turn =
                        self.next_turns[usize::from(edge.party.symmetry) % TURNS][turn] as u16;
                    (walker.rank, walker.jump) = (rank, edge.turned[turn] as u16);
                    *chosen = (index as u16, takers[index] as u16);
                    takers[index] += 1;
                }
                let mut kept = next.len();
                for (Edge { party, .. }, takers) in fork.edges.iter().zip(&mut takers) {
                    // From here on, `takers` are where each party begins.
                    let (begins, len) = (done, std::mem::replace(takers, done));
                    done += len;
                    // One that nobody takes is overwritten, to spare a branch.
                    next.truncate(kept);
                    next.push(Party { first: (first + begins) as u32, len: len as u16, ..*party });
                    kept += usize::from(len > 0);
                }
                next.truncate(kept);
                for (walker, &(edge, place)) in crowd.iter().zip(&chosen) {
                    moved[takers[usize::from(edge)] + usize::from(place)] = *walker;
                }
                takers[..fork.edges.len()].fill(0);
            }
        }
        Ok(next)
    }

    /// The solutions after `jump`, and a party of nobody that has made it; `None` if it loses.
    #[inline(always)]
    fn onward<'a, N: Number>(
        &self,
        Stand { view, depth, position, images, order_bits }: &Stand<'a, '_>,
        jump: usize,
        known: &mut [Option<Onward<'a>>],
    ) -> Result<Option<(N, Party)>> {
        let slicing = &*view.table.slicing;
        let (flip, from) = (slicing.jump_images(jump), images.slot(0).key);
        let Onward { symmetry, tile, .. } = match known[jump] {
            Some(known) if known.from == from => known,
            _ => {
                let (symmetry, slot) = slicing.least(images, flip);
                let tile = view.tile(FileKind::Counts, *depth, slot.key)?.map(|at| at.tile);
                *known[jump].insert(Onward { from, symmetry: symmetry as u8, tile })
            }
        };
        let slot = images.flipped(flip, symmetry.into());
        let Some(tile) = tile else { return Ok(None) };
        let Some(ordinal) = tile.ordinal(slicing, slot) else { return Ok(None) };
        let position = position.0 as u64 ^ self.flips[jump];
        let order = match order_bits {
            Some(bits) => slot.order(*bits),
            None => slicing.group()[usize::from(symmetry)].number(position),
        };
        Ok(Some((N::count(tile, ordinal), Party { position, symmetry, order, first: 0, len: 0 })))
    }

    /// Takes one walker on, with lookups only as far as its own jump. `None` if there is no such jump.
    #[inline(always)]
    fn step_alone<'a, N: Number>(
        &self,
        place: &Stand<'a, '_>,
        walker: &mut Walker<N>,
        known: &mut [Option<Onward<'a>>],
    ) -> Result<Option<Party>> {
        let turn = usize::from(walker.turn) % TURNS;
        let own = place.view.table.slicing.group()[turn].number(place.position.0 as u64);
        for jump in self.legal.at(Position::numbered(own)) {
            let shared = self.unturned[jump][turn] as usize;
            let Some((count, party)) = self.onward(place, shared, known)? else { continue };
            if walker.rank < count {
                walker.turn = self.next_turns[usize::from(party.symmetry) % TURNS][turn] as u16;
                walker.jump = jump as u16;
                return Ok(Some(party));
            }
            walker.rank = walker.rank - count;
        }
        Ok(None)
    }

    /// Fills `fork` with the edges from `place`.
    #[inline(always)]
    fn look_up<'a, N: Number>(
        &self,
        place: &Stand<'a, '_>,
        Fork { edges, solutions, order, sums, onward }: &mut Fork<'a, N>,
    ) -> Result<()> {
        edges.clear();
        solutions.clear();
        for jump in self.legal.at(place.position) {
            let Some((count, party)) = self.onward(place, jump, onward)? else { continue };
            solutions.push(count);
            edges.push(Edge { turned: self.turned[jump], party });
        }
        order.resize(edges.len(), ByTurn::default());
        sums.resize(edges.len() + 1, [N::default(); TURNS]);
        let turns = place.view.table.slicing.group().len().min(TURNS);
        for ((edge, &solutions), index) in edges.iter().zip(&*solutions).zip(0..) {
            // An edge's place in the order is the number of those before it: for all turns at once.
            // A lane that compares true is -1.
            let is_before =
                |other: &Edge| i16x16::new(other.turned).simd_lt(i16x16::new(edge.turned));
            let places = edges.iter().fold(i16x16::ZERO, |sum, other| sum - is_before(other));
            for (turn, &place) in places.as_array().iter().enumerate().take(turns) {
                order[place as usize][turn] = index;
                sums[place as usize + 1][turn] = solutions;
            }
        }
        for place in 1..sums.len() {
            let ([.., before], [own, ..]) = sums.split_at_mut(place) else { break };
            // Four at a time, which is a vector of the narrowest.
            let fours = own.as_chunks_mut::<4>().0.iter_mut().zip(before.as_chunks::<4>().0);
            for (own, before) in fours.take(turns.div_ceil(4)) {
                *own = std::array::from_fn(|turn| own[turn].plus(before[turn]));
            }
        }
        Ok(())
    }
}

impl<N: Number> Fork<'_, N> {
    /// The edge that `walker` takes, and its rank among the solutions that begin so. `None` if the
    /// edges have too few solutions. No branch depends on the rank.
    #[inline(always)]
    fn choose(&self, walker: &Walker<N>) -> Option<(usize, N)> {
        let turn = usize::from(walker.turn) % TURNS;
        let passed = self.sums[1..].iter().filter(|sums| sums[turn] <= walker.rank).count();
        // The sums of a damaged table may wrap, and then need not rise.
        let before = self.sums[passed][turn].min(walker.rank);
        Some((self.order.get(passed)?[turn] as usize, walker.rank - before))
    }
}

/// Cuts `parties`, none of more than `most` walkers, into runs of no more than that. With each come
/// the number of walkers before it, and its part of `room`.
fn pieces<'a, T>(
    mut parties: &'a [Party],
    most: usize,
    mut room: &'a mut [T],
) -> Vec<(&'a [Party], usize, &'a mut [T])> {
    let (mut pieces, mut first) = (Vec::new(), 0);
    while !parties.is_empty() {
        let (mut len, mut walkers) = (0, 0);
        while parties.get(len).is_some_and(|party| walkers + usize::from(party.len) <= most) {
            walkers += usize::from(parties[len].len);
            len += 1;
        }
        let (piece, own);
        ((piece, parties), (own, room)) = (parties.split_at(len), room.split_at_mut(walkers));
        pieces.push((piece, first, own));
        first += walkers;
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peg::Puzzle;
    use crate::{Explore, Silent};

    fn list(board: &Board, position: Position, line: &mut Vec<u16>, all: &mut Vec<Vec<u16>>) {
        all.extend((position.pegs() == 1).then(|| line.clone()));
        for (&jump, index) in board.jumps().iter().zip(0..) {
            if let Some(next) = position.after(jump) {
                line.push(index);
                list(board, next, line, all);
                line.pop();
            }
        }
    }

    #[test]
    fn ranks_of_every_width_list_all_solutions_in_order() {
        let puzzle = Puzzle::named("triangle15").unwrap();
        let table = Explore::new(puzzle.clone()).in_memory().build(&Silent).unwrap();
        let (start, mut all) = (puzzle.start(), Vec::new());
        list(puzzle.board(), start, &mut Vec::new(), &mut all);
        for kernel in Kernel::available() {
            let ranker = Ranker::new(puzzle.board(), table.slicing.group(), kernel);
            let ranks: Vec<_> = (0..all.len() as u64).collect();
            let wide: Vec<_> = ranks.iter().copied().map(u128::from).collect();
            let widest: Vec<_> = ranks.iter().copied().map(U512::from).collect();
            assert_eq!(ranker.solutions(&table, start, &ranks).unwrap(), all.concat());
            assert_eq!(ranker.solutions(&table, start, &wide).unwrap(), all.concat());
            assert_eq!(ranker.solutions(&table, start, &widest).unwrap(), all.concat());
            assert_eq!(ranker.solutions(&table, start, &[777u64]).unwrap(), all[777]);
        }
    }
}
