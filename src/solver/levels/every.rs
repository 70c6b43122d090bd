//! Every position that may be a level, for when drawing finds no more.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::rules::{Room, Wanted};
use super::unique::QuickTest;
use crate::base::{Result, Size};
use crate::engine::layered::{self, Search};
use crate::peg::{Obstacles, Position};

/// The most positions of a layer that are grown further, and the most fillings of the board that are tried.
const LAYER: usize = 2_000_000;
const FILLINGS: u128 = 5_000_000;

/// The most positions that are expanded to find those with one solution.
const MOST_WORK: usize = 400_000_000;

/// Each once, in rising order; `None` if they are too many. Some may be lost.
pub fn candidates(wanted: &Wanted, room: Room) -> Result<Option<Vec<Position>>> {
    let is_crowded = 2 * wanted.pegs as usize > wanted.rules.puzzle.board().holes().len();
    let filled = || if is_crowded { fillings(wanted, room) } else { Ok(None) };
    let grown = || grown(wanted, room);
    // Growing passes through the widest layers, but is much the quicker way to rule out second solutions.
    let [first, second]: [&dyn Fn() -> _; 2] =
        if wanted.unique { [&grown, &filled] } else { [&filled, &grown] };
    first()?.map_or_else(second, |found| Ok(Some(found)))
}

/// A layer at a time, back from the goal.
fn grown(wanted: &Wanted, room: Room) -> Result<Option<Vec<Position>>> {
    let rules = &*wanted.rules;
    let goals = distinct(rules.goals.iter().map(|&goal| rules.folded(goal)).collect());
    let mut search = Growing { wanted, room, work: AtomicUsize::new(0), is_too_many: false };
    let first = goals.into_iter().map(|goal| (goal, ())).collect();
    let last =
        layered::run(&mut search, first, rules.jumps_from(wanted.pegs), &room.limits)?.frontier;
    let found =
        last.into_iter().map(|node| node.0).filter(|position| position.pegs() == wanted.pegs);
    Ok((!search.is_too_many).then(|| found.collect()))
}

struct Growing<'a> {
    wanted: &'a Wanted,
    room: Room<'a>,
    /// Of the tests for a second solution.
    work: AtomicUsize,
    is_too_many: bool,
}

type Layer = Vec<(Position, ())>;

impl Growing<'_> {
    /// Those of `positions` that may have one solution; `None` once all the work is past its limit.
    fn tested(&self, positions: &[(Position, ())]) -> Result<Option<Layer>> {
        let (mut test, mut kept) = (QuickTest::new(&self.wanted.rules, self.room), Vec::new());
        for &node in positions {
            let before = test.work();
            kept.extend((test.passes(node.0)? != Some(false)).then_some(node));
            let more = test.work() - before;
            if self.work.fetch_add(more, Relaxed) + more > MOST_WORK {
                return test.give_up();
            }
        }
        Ok(Some(kept))
    }
}

impl Search for Growing<'_> {
    type State = Position;
    type Value = ();
    type Past = ();

    fn successors(&self, parents: &[(Position, ())], _: usize) -> Result<Layer> {
        let rules = &*self.wanted.rules;
        let before = parents.iter().flat_map(|node| rules.predecessors(node.0));
        Ok(before.map(|position| (rules.folded(position), ())).collect())
    }

    fn keep(&mut self, mut layer: Layer) -> Result<Layer> {
        let Some(pegs) = layer.first().map(|node| node.0.pegs()) else { return Ok(layer) };
        self.room
            .limits
            .progress("listing the positions", f64::from(pegs) / f64::from(self.wanted.pegs + 1))?;
        layer.par_sort_unstable();
        let mut kept = Some(layer);
        if let Some(layer) = kept.as_ref().filter(|_| self.wanted.unique) {
            let pieces = layer
                .par_chunks(1024)
                .with_min_len(self.room.least_share(layer.len().div_ceil(1024)));
            let pieces: Result<Option<Vec<_>>> = pieces.map(|piece| self.tested(piece)).collect();
            kept = pieces?.map(|pieces| pieces.concat());
        }
        kept.take_if(|layer| layer.len() > LAYER && pegs < self.wanted.pegs);
        self.is_too_many = kept.is_none();
        Ok(kept.unwrap_or_default())
    }

    fn past(_: (Position, ())) {}
}

/// For a board that is nearly full: each way to leave holes empty that the position class allows.
fn fillings(Wanted { rules, pegs, .. }: &Wanted, room: Room) -> Result<Option<Vec<Position>>> {
    let board = rules.puzzle.board();
    let holes = board.holes().len() as u32;
    let mut steps = 0..u128::from(*pegs.min(&(holes - pegs)));
    let more = |ways: u128, chosen| ways * (u128::from(holes) - chosen) / (chosen + 1);
    if steps
        .try_fold(1, |ways, chosen| Some(more(ways, chosen)).filter(|&ways| ways <= FILLINGS))
        .is_none()
    {
        return Ok(None);
    }
    let (obstacles, mut found) = (Obstacles::new(&rules.puzzle), Vec::new());
    // Each with the place below which holes are still to be emptied.
    let mut waiting = vec![(board.full(), holes)];
    while let Some((position, below)) = waiting.pop() {
        match position.pegs() - pegs {
            0 if obstacles.of(position).is_some() => {}
            0 => {
                found.push(rules.folded(position));
                if found.len().is_multiple_of(1 << 16) {
                    room.limits
                        .fit("the positions to try", Size(size_of_val(&found[..]) as u64))?;
                }
            }
            spare => {
                room.limits.check()?;
                waiting.extend((spare - 1..below).map(|at| (Position(position.0 ^ 1 << at), at)))
            }
        }
    }
    Ok(Some(distinct(found)))
}

fn distinct(mut positions: Vec<Position>) -> Vec<Position> {
    positions.par_sort_unstable();
    positions.dedup();
    positions
}
