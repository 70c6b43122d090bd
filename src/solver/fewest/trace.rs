//! All the shortest solutions, traced back from the goals through a set that is known to hold them.
//!
//! A jump adds a move unless the peg that it lands makes the next one. So it is enough to know, for
//! each position and each peg that can open a solution from it, the fewest moves and in how many ways.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::base::{Count, Error, Limits, Result};
use crate::peg::{Board, Hole, Jump, Move, Position};
use crate::solver::direct::WinningSet;

/// The solutions in the fewest moves from one position.
pub struct Shortest {
    /// The first of them, in the order of the board's jumps.
    pub moves: Vec<Move>,
    /// How many jump sequences they are.
    pub count: Count,
}

/// At most the fewest moves in which the start leads to a position; `None` if no shortest solution
/// passes through it.
type Least<'a> = &'a dyn Fn(Position) -> Result<Option<u32>>;

/// The best solutions from a position that one peg opens; at a goal, none does.
#[derive(Clone, Copy)]
struct Opening {
    peg: Option<Hole>,
    moves: u32,
    ways: Count,
}

/// Keeps in `best` the fewer moves, with all the ways to them.
fn merge(best: &mut Opening, other: Opening) -> Result<()> {
    if other.moves < best.moves {
        *best = other;
    } else if other.moves == best.moves {
        best.ways = best.ways.plus(other.ways)?;
    }
    Ok(())
}

impl Shortest {
    /// From the start of `set`, which can be won.
    pub fn in_set(set: &WinningSet, limits: &Limits) -> Result<Self> {
        let least = |position| Ok((!set.ways(position).is_zero()).then_some(0));
        Self::trace(&set.board, set.start, set.goals(), u32::MAX, &least, limits)
    }

    /// `start` leads to one of `goals`, which have equally many pegs, in at most `most` moves.
    pub fn trace(
        board: &Board,
        start: Position,
        goals: &[Position],
        most: u32,
        least: Least,
        limits: &Limits,
    ) -> Result<Self> {
        let won = Opening { peg: None, moves: 0, ways: 1.into() };
        // Each position with the least moves to it, and its openings.
        let mut layer: FxHashMap<_, _> = goals.iter().map(|&goal| (goal, (0, vec![won]))).collect();
        let mut left: FxHashMap<_, _> = goals.iter().map(|&goal| (goal, 0)).collect();
        let last_pegs = goals.first().map_or(0, |goal| goal.pegs());
        for _ in last_pegs..start.pegs() {
            let mut before = FxHashMap::<Position, (u32, Vec<Opening>)>::default();
            for (index, (&position, (spent, openings))) in layer.iter().enumerate() {
                if index % 1024 == 0 {
                    limits.check()?;
                }
                for (jump, earlier) in board.predecessors(position) {
                    for &Opening { peg, moves, ways } in openings {
                        let moves = moves + u32::from(peg != Some(jump.to()));
                        // The move that has this jump is counted on both sides.
                        if spent + moves - 1 > most {
                            continue;
                        }
                        let known = match before.entry(earlier) {
                            Entry::Occupied(known) => known.into_mut(),
                            Entry::Vacant(room) => match least(earlier)? {
                                Some(spent) if spent + moves - 1 <= most => {
                                    room.insert((spent, Vec::new()))
                                }
                                _ => continue,
                            },
                        };
                        let opening = Opening { peg: Some(jump.from()), moves, ways };
                        match known.1.iter_mut().find(|known| known.peg == opening.peg) {
                            Some(known) => merge(known, opening)?,
                            None => known.1.push(opening),
                        }
                    }
                }
            }
            layer = before;
            let fewest =
                |all: &[Opening]| all.iter().map(|opening| opening.moves).min().unwrap_or(0);
            left.extend(layer.iter().map(|(&position, known)| (position, fewest(&known.1))));
        }
        let broken = || Error::internal("the shortest solutions do not lead back to the start");
        let (&(mut best), others) =
            layer.get(&start).and_then(|known| known.1.split_first()).ok_or_else(broken)?;
        others.iter().try_for_each(|&other| merge(&mut best, other))?;

        let (mut line, mut position) = (Vec::new(), start);
        while position.pegs() > last_pegs {
            let mut first = None;
            best_move(board, position, &left, &mut Vec::new(), &mut first);
            let (_, run, end) = first.ok_or_else(broken)?;
            line.extend(run);
            position = end;
        }
        let moves = Move::group(&line);
        match goals.contains(&position) && moves.len() == best.moves as usize {
            true => Ok(Self { moves, count: best.ways }),
            false => Err(broken()),
        }
    }
}

/// Tries each way to go on with the move `run`, and keeps in `best` the first that leaves the fewest
/// moves, with where it ends.
fn best_move(
    board: &Board,
    position: Position,
    left: &FxHashMap<Position, u32>,
    run: &mut Vec<Jump>,
    best: &mut Option<(u32, Vec<Jump>, Position)>,
) {
    let peg = run.last().map(|jump| jump.to());
    let jumps = board.successors(position);
    for (jump, next) in jumps.filter(|(jump, _)| peg.is_none_or(|peg| peg == jump.from())) {
        let Some(&moves) = left.get(&next) else { continue };
        run.push(jump);
        if best.as_ref().is_none_or(|best| moves < best.0) {
            *best = Some((moves, run.clone(), next));
        }
        best_move(board, next, left, run, best);
        run.pop();
    }
}
