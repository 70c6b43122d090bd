//! The solutions that have given ranks, when all are sorted by the order of their jumps.
//!
//! Many ranks walk down together, a depth at a time. Walkers crowd on the positions that many solutions
//! pass, so they are sorted by where the table keeps theirs. The jumps from each position are then
//! looked up once, for all that stand on it or on an image of it, and in tiles that are still in the
//! processor's cache.

use std::ops::Range;

use ruint::aliases::U512;

use super::fork::{ByTurn, Edge, Fork, Number, TURNS, choose_unsorted};
use super::paths::Paths;
use super::solutions::Solutions;
use crate::base::Result;
use crate::base::kernel::Kernel;
use crate::base::memory::Zeroed;
use crate::engine::bitset::{Slot, compiled_for};
use crate::peg::{Board, Goal, LegalJumps, Position, Symmetry};
use crate::store::{FileKind, StoredTile, Table, View};
use rayon::join;
use rayon::prelude::*;

/// The most walkers that a thread takes on at a time.
const PIECE: usize = 4096;

/// From this many walkers on a position, it pays to sort its jumps.
const CROWD: usize = 6;

/// So many lookups are made together, so that their loads miss the cache side by side.
const LOOKUPS: usize = 256;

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

impl<N> Walker<N> {
    /// Once it has taken `edge`, and has that `rank` among the solutions from there.
    #[inline(always)]
    fn after(&self, edge: &Edge<N>, rank: N, turned: &[ByTurn], next: &[ByTurn; TURNS]) -> Self {
        let turn = usize::from(self.turn) % TURNS;
        let jump = turned[usize::from(edge.jump)][turn] as u16;
        let turn = next[usize::from(edge.symmetry) % TURNS][turn] as u16;
        Self { rank, index: self.index, jump, turn }
    }
}

/// Walkers that came to a position by the same jump, and lie side by side.
#[derive(Clone, Copy, Default)]
struct Party {
    /// The number of the position, and the symmetry that takes it to where it is kept.
    position: u64,
    symmetry: u8,
    /// The same for a position and its images, and near for those that are kept near each other.
    order: u64,
    first: u32,
    len: u16,
}

/// Where a jump leads from the tile `from`.
#[derive(Clone, Copy)]
struct Onward<'a> {
    from: u64,
    symmetry: u8,
    tile: Option<&'a StoredTile>,
}

/// The jumps from some positions, to be looked up.
#[derive(Default)]
struct Lookups<'a> {
    /// Each position as its tile keeps it, how many walkers stand there, and where its jumps end.
    stands: Vec<(Position, usize, usize)>,
    /// Each jump, with its symmetry and where it leads.
    jumps: Vec<(u16, u8, Slot, &'a StoredTile)>,
    /// The places among `jumps` of those that win, each with the ordinal in its tile.
    found: Vec<(u32, u32)>,
    /// By jump, as last looked up.
    onward: Vec<Option<Onward<'a>>>,
}

pub struct Ranker {
    legal: LegalJumps,
    kernel: Kernel,
    /// The holes of each jump, on a board that can have a table.
    flips: Vec<u64>,
    /// The images of each jump under the table's symmetries.
    turned: Vec<ByTurn>,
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
        let turned = (0..board.jumps().len()).map(|jump| by_turn(&|turn| images[turn][jump]));
        let after = |symmetry: &Symmetry| by_turn(&|turn| symmetry.on_to(&group[turn], group));
        Self {
            legal: LegalJumps::new(board),
            kernel,
            flips: board.jumps().iter().map(|jump| jump.holes() as u64).collect(),
            turned: turned.collect(),
            next_turns: std::array::from_fn(|edge| group.get(edge).map(after).unwrap_or_default()),
        }
    }

    /// For each rank, the solution that has that many before it.
    pub fn solutions<N: Number>(
        &self,
        table: &Table,
        position: Position,
        ranks: &[N],
    ) -> Result<Paths> {
        // Walkers are numbered in 24 bits.
        const MOST: usize = 1 << 24;
        if ranks.is_empty() || ranks.len() > MOST {
            let joined = |ranks| self.solutions(table, position, ranks).map(Paths::joined);
            let parts = ranks.chunks(MOST).map(joined).collect::<Result<Vec<_>>>()?;
            return Ok(Paths::end_to_end(parts.concat(), ranks.len()));
        }
        let walker = |(&rank, index)| Walker { rank, index, jump: 0, turn: 0 };
        let walkers = || ranks.iter().zip(0..).map(walker).collect::<Vec<_>>();
        // Fresh memory is slow to touch, so two threads share that.
        let ((mut walkers, mut moved), mut room) =
            join(|| (walkers(), walkers()), || vec![Party::default(); ranks.len()]);
        let mut keys = Vec::with_capacity(ranks.len());
        // In a large table each position has frames of its own to unpack, so even a few are shared out.
        let most = ranks.len().div_ceil(2 * rayon::current_num_threads()).clamp(16, PIECE);
        let party = |first: usize| Party {
            position: position.number(),
            symmetry: 0,
            order: 0,
            first: first as u32,
            len: most.min(ranks.len() - first) as u16,
        };
        let mut parties = Vec::with_capacity(ranks.len());
        parties.extend((0..ranks.len()).step_by(most).map(party));
        let pegs_left = (table.puzzle().goal().pegs()..position.pegs()).rev();
        let len = ranks.len() * pegs_left.len();
        let mut taken = Zeroed::new(len).unwrap_or_else(|| Zeroed::Heap(vec![0; len]));
        for (pegs, taken) in pegs_left.zip(taken.items().chunks_mut(ranks.len())) {
            let depth = table.depth_with(pegs).unwrap_or(0);
            let step = |(parties, share)| {
                compiled_for(
                    self.kernel,
                    #[inline(always)]
                    || self.step(table, depth, (parties, &walkers), share),
                )
            };
            let pieces = pieces(&parties, most, (&mut moved, &mut room)).into_par_iter();
            let made = pieces.with_max_len(1).map(step).collect::<Result<Vec<_>>>()?;
            std::mem::swap(&mut walkers, &mut moved);
            let note = || walkers.iter().for_each(|one| taken[one.index as usize] = one.jump);
            let sort = || {
                // A key has the high bits of a party's order, and then its place. Any sequence of
                // parties gives the same solutions, so bits that are lost cost only time.
                let all =
                    || made.iter().flat_map(Range::clone).map(|at| (room[at].order, at as u64));
                let spare = all().fold(0, |bits, (order, _)| bits | order).leading_zeros() % 64;
                keys.clear();
                keys.extend(all().map(|(order, at)| order << spare & !(MOST as u64 - 1) | at));
                sort_on(rayon::current_num_threads(), &mut keys);
                keys.par_iter()
                    .map(|&key| room[key as usize % MOST])
                    .collect_into_vec(&mut parties);
            };
            join(sort, note);
        }
        Ok(Paths::by_step(taken, ranks.len()))
    }

    /// The indexes of the jumps of the solution from `position` that has that rank.
    pub fn one_by_one(
        &self,
        solutions: &Solutions,
        (mut position, goal): (Position, Goal),
        mut rank: U512,
    ) -> Result<Vec<u16>> {
        let mut line = Vec::new();
        'on: while !goal.is_met_by(position) {
            for jump in self.legal.at(position) {
                let next = Position(position.0 ^ solutions.board().jumps()[jump].holes());
                if let Some(later) = rank.checked_sub(solutions.ways(next)?.0) {
                    rank = later;
                } else {
                    line.push(jump as u16);
                    position = next;
                    continue 'on;
                }
            }
            return Err(solutions.contradiction(FileKind::Counts, position));
        }
        Ok(line)
    }

    /// Takes the walkers of `parties` one jump on, into `depth`. They go to `moved` and their parties to
    /// `room`, which both begin at `first` among all. Tells where those parties are.
    #[inline(always)]
    fn step<N: Number>(
        &self,
        table: &Table,
        depth: usize,
        (parties, walkers): (&[Party], &[Walker<N>]),
        (first, moved, room): Share<Walker<N>>,
    ) -> Result<Range<usize>> {
        // Gathered first, so that the loads miss the cache side by side. Most parties are small, and
        // copying a few walkers too many spares a branch on their number.
        const FEW: usize = 4;
        let mut gathered = 0;
        for party in parties {
            let (own, count) = (&walkers[party.first as usize..], usize::from(party.len));
            let room = &mut moved[gathered..];
            match own.first_chunk::<FEW>().zip(room.first_chunk_mut()).filter(|_| count <= FEW) {
                Some((few, room)) => *room = *few,
                None => room[..count].copy_from_slice(&own[..count]),
            }
            gathered += count;
        }
        // Each walker of a crowd, with its edge and its place among those that take that.
        let (mut takers, mut chosen) = (vec![0; self.turned.len()], Vec::new());
        let (mut fork, mut edges, mut ends) = (Fork::default(), Vec::new(), Vec::new());
        let (mut done, mut made, turns) = (0, 0, table.slicing.group().len());
        let has_orders = table.slicing.order_bits().is_some();
        let mut crowds = parties.chunk_by(|a, b| a.order == b.order).peekable();
        while crowds.peek().is_some() {
            let view = &table.view();
            let mut lookups =
                Lookups { onward: vec![None; self.turned.len()], ..Lookups::default() };
            let mut is_fresh = true;
            while crowds.peek().is_some() && (is_fresh || !view.is_full()) {
                lookups.stands.clear();
                lookups.jumps.clear();
                while lookups.jumps.len() < LOOKUPS
                    && (std::mem::take(&mut is_fresh) || !view.is_full())
                    && let Some(crowd) = crowds.next()
                {
                    self.list(view, depth, crowd, &mut lookups)?;
                }
                self.look_up(table, &mut lookups, &mut edges, &mut ends);
                let mut listed = 0;
                for &(position, count, last) in &lookups.stands {
                    let edges = &edges[ends[std::mem::replace(&mut listed, last)]..ends[last]];
                    let stuck = || table.contradiction(FileKind::Counts, position);
                    let party = |edge: &Edge<N>, begins: usize, len: usize| {
                        let position = position.0 as u64 ^ self.flips[usize::from(edge.jump)];
                        let order = match has_orders {
                            true => edge.order,
                            false => {
                                table.slicing.group()[usize::from(edge.symmetry)].number(position)
                            }
                        };
                        Party {
                            position,
                            symmetry: edge.symmetry,
                            order,
                            first: (first + begins) as u32,
                            len: len as u16,
                        }
                    };
                    let crowd = &mut moved[done..][..count];
                    if count < CROWD {
                        for walker in crowd {
                            let choice = choose_unsorted(
                                edges,
                                &self.turned,
                                walker.rank,
                                walker.turn.into(),
                            );
                            let (index, rank) = choice.ok_or_else(stuck)?;
                            *walker =
                                walker.after(&edges[index], rank, &self.turned, &self.next_turns);
                            room[made] = party(&edges[index], done, 1);
                            (done, made) = (done + 1, made + 1);
                        }
                        continue;
                    }
                    fork.sort(edges, &self.turned, turns);
                    let (turned, next_turns) = (&self.turned[..], &self.next_turns);
                    chosen.resize(chosen.len().max(count), (Walker::default(), 0u16, 0u16));
                    let (fork, chosen) = (fork.sorted(), &mut chosen[..count]);
                    for (walker, chosen) in crowd.iter().zip(&mut *chosen) {
                        let (index, rank) =
                            fork.choose(walker.rank, walker.turn.into()).ok_or_else(stuck)?;
                        chosen.0 = walker.after(&edges[index], rank, turned, next_turns);
                        chosen.1 = index as u16;
                    }
                    for (_, index, place) in &mut *chosen {
                        *place = takers[usize::from(*index)] as u16;
                        takers[usize::from(*index)] += 1;
                    }
                    for (edge, takers) in edges.iter().zip(&mut takers) {
                        // From here on, `takers` are where each party begins.
                        let (begins, len) = (done, std::mem::replace(takers, done));
                        // One that nobody takes is overwritten, to spare a branch.
                        room.get_mut(made)
                            .into_iter()
                            .for_each(|room| *room = party(edge, begins, len));
                        (done, made) = (done + len, made + usize::from(len > 0));
                    }
                    for &(walker, edge, place) in &*chosen {
                        moved[takers[usize::from(edge)] + usize::from(place)] = walker;
                    }
                    takers[..edges.len()].fill(0);
                }
            }
        }
        Ok(first..first + made)
    }

    /// Adds to `lookups` the jumps from where `crowd` stands that may win.
    #[inline(always)]
    fn list<'a>(
        &self,
        view: &'a View,
        depth: usize,
        crowd: &[Party],
        lookups: &mut Lookups<'a>,
    ) -> Result<()> {
        let slicing = &*view.table.slicing;
        let symmetry = &slicing.group()[usize::from(crowd[0].symmetry)];
        let position = Position::numbered(symmetry.number(crowd[0].position));
        let (images, known) = (slicing.images(position), &mut lookups.onward[..]);
        for jump in self.legal.at(position) {
            let (flip, from) = (slicing.jump_images(jump), images.slot(0).key);
            let Onward { symmetry, tile, .. } = match known[jump] {
                Some(known) if known.from == from => known,
                _ => {
                    let (symmetry, slot) = slicing.least(&images, flip);
                    let tile = view.tile(FileKind::Counts, depth, slot.key)?.map(|at| at.tile);
                    *known[jump].insert(Onward { from, symmetry: symmetry as u8, tile })
                }
            };
            if let Some(tile) = tile {
                lookups.jumps.push((
                    jump as u16,
                    symmetry,
                    images.flipped(flip, symmetry.into()),
                    tile,
                ));
            }
        }
        let walkers = crowd.iter().map(|party| usize::from(party.len)).sum();
        lookups.stands.push((position, walkers, lookups.jumps.len()));
        Ok(())
    }

    /// Lists as `edges` the jumps that win, and in `before`, how many of them come before each jump and
    /// after the last. Nothing branches on what is found.
    #[inline(always)]
    fn look_up<N: Number>(
        &self,
        table: &Table,
        Lookups { jumps, found, .. }: &mut Lookups,
        edges: &mut Vec<Edge<N>>,
        before: &mut Vec<usize>,
    ) {
        let (slicing, bits, mut len) = (&*table.slicing, table.slicing.order_bits(), 0);
        found.resize(jumps.len(), (0, 0));
        before.resize(jumps.len() + 1, 0);
        for (index, (&(_, _, slot, tile), before)) in jumps.iter().zip(&mut before[1..]).enumerate()
        {
            let (ordinal, wins) = tile.ordinal_or_first(slicing, slot);
            found[len] = (index as u32, ordinal as u32);
            len += usize::from(wins);
            *before = len;
        }
        edges.resize(edges.len().max(len), Edge::default());
        for (edge, &(index, ordinal)) in edges.iter_mut().zip(&found[..len]) {
            let (jump, symmetry, slot, tile) = jumps[index as usize];
            let order = bits.map_or(0, |bits| slot.order(bits));
            *edge = Edge { solutions: N::count(tile, ordinal as usize), order, jump, symmetry };
        }
    }
}

/// The standard sort is twice as fast as rayon's, so each thread takes a range of the keys to it.
fn sort_on(threads: usize, keys: &mut [u64]) {
    if threads == 1 || keys.len() < PIECE {
        return keys.sort_unstable();
    }
    let (low, _, high) = keys.select_nth_unstable(keys.len() / 2);
    join(|| sort_on(threads / 2, low), || sort_on(threads.div_ceil(2), high));
}

/// The number of walkers before a run, and its room for them and for their parties.
type Share<'a, T> = (usize, &'a mut [T], &'a mut [Party]);

/// Cuts `parties`, none of more than `most` walkers, into runs of no more than that.
fn pieces<'a, T>(
    mut parties: &'a [Party],
    most: usize,
    (mut room, mut party_room): (&'a mut [T], &'a mut [Party]),
) -> Vec<(&'a [Party], Share<'a, T>)> {
    let (mut pieces, mut first) = (Vec::new(), 0);
    while !parties.is_empty() {
        let (mut len, mut walkers) = (0, 0);
        while parties.get(len).is_some_and(|party| walkers + usize::from(party.len) <= most) {
            walkers += usize::from(parties[len].len);
            len += 1;
        }
        let (piece, own, own_parties);
        ((piece, parties), (own, room)) = (parties.split_at(len), room.split_at_mut(walkers));
        (own_parties, party_room) = party_room.split_at_mut(walkers);
        pieces.push((piece, (first, own, own_parties)));
        first += walkers;
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Limits;
    use crate::explore::Explore;
    use crate::peg::Puzzle;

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
        let table = Explore::new(puzzle.clone()).in_memory().build(&Limits::default()).unwrap();
        let (start, mut all) = (puzzle.start(), Vec::new());
        list(puzzle.board(), start, &mut Vec::new(), &mut all);
        for kernel in Kernel::available() {
            let ranker = Ranker::new(puzzle.board(), table.slicing.group(), kernel);
            let ranks: Vec<_> = (0..all.len() as u64).collect();
            let wide: Vec<_> = ranks.iter().copied().map(u128::from).collect();
            let widest: Vec<_> = ranks.iter().copied().map(U512::from).collect();
            assert_eq!(ranker.solutions(&table, start, &ranks).unwrap().joined(), all.concat());
            assert_eq!(ranker.solutions(&table, start, &wide).unwrap().joined(), all.concat());
            assert_eq!(ranker.solutions(&table, start, &widest).unwrap().joined(), all.concat());
            assert_eq!(ranker.solutions(&table, start, &[777u64]).unwrap().joined(), all[777]);
        }
    }
}
