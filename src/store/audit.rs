//! Checks a table against the rules, position by position, with none of the search's move code.
//!
//! If every position has its predecessor and all its successors, and the first layer is right, then
//! by induction so is every layer; the same goes for the winning set and its counts, back from the
//! goal. Without layers, that shows each position to lie on a solution. That none is missing can be
//! shown only by a search, so a small game is searched, and a large one for two jumps off each position.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashSet;

use crate::base::random::Random;
use crate::base::{Count, Error, Limits, Result};
use crate::peg::{Direction, Jump, Position};
use crate::store::names::VERDICTS;
use crate::store::{Depth, FileKind, StoredTile, Table, Verdicts, View};

/// A table that keeps more positions than this is sampled, about this many a depth.
const IN_FULL: u64 = 1_500_000;
const A_DEPTH: u64 = 10_000;

/// How many positions the plain search of a game goes through at most, give or take a layer.
const SEARCHED: usize = 400_000;

/// Tells how many stored positions were checked, and whether they were a sample.
pub fn audit(table: &Table, seed: u64, limits: &Limits) -> Result<(u64, bool)> {
    let (depths, fold) = (&table.info.depths, table.slicing.group().len() as u64);
    let (reached, winning) =
        (table.info.reached_kind(), |depth: &Depth| Some(depth.winning?.positions));
    let size = |depth: &Depth| depth.positions.max(winning(depth).unwrap_or(0));
    let total = depths.iter().map(size).fold(0, u64::saturating_add);
    let sampled = total / fold > IN_FULL;
    check_ends(table)?;
    if table.info.winning_only {
        check_nothing_is_missing(table, limits)?;
    }
    // If it has every position of the layers and only so many, then it has no other.
    let verdicts = Verdicts::of(table)?;
    if verdicts.as_ref().map(Verdicts::count).transpose()?.is_some_and(|count| count != total) {
        return Err(table.untrue(VERDICTS, "has another number of positions than the layers"));
    }
    let (checked, mut done) = (AtomicU64::new(0), 0);
    for (depth, facts) in depths.iter().enumerate() {
        for kind in [FileKind::Layer, FileKind::Winning] {
            let stated = match (kind, facts.winning) {
                (FileKind::Winning, None) => continue,
                (FileKind::Winning, Some(winning)) => winning.positions,
                _ if table.info.winning_only => continue,
                _ => facts.positions,
            };
            let stride = if sampled { stated / fold / A_DEPTH + 1 } else { 1 };
            let (positions, transitions) = (AtomicU64::new(0), AtomicU64::new(0));
            let is_counted = kind == FileKind::Winning && table.info.has_counts();
            table.each_tile(
                if is_counted { FileKind::Counts } else { kind },
                depth,
                |tile, _| {
                    limits.check()?;
                    let images = table.slicing.unfoldings(tile.key).count() as u64;
                    positions.fetch_add(images * tile.positions as u64, Relaxed);
                    let mut audit = Audit { view: table.view(), depth };
                    let chosen = choose(table, tile, stride, Random::new(seed, tile.key ^ stated));
                    verdicts.iter().try_for_each(|it| check_verdicts(table, it, &chosen))?;
                    for position in chosen {
                        limits.check()?;
                        if audit.view.is_full() {
                            audit.view = table.view();
                        }
                        transitions.fetch_add(images * audit.position(kind, position)?, Relaxed);
                        checked.fetch_add(u64::from(kind == reached), Relaxed);
                    }
                    Ok(())
                },
            )?;
            let all_seen = kind == FileKind::Layer && stride == 1;
            let miscounted = facts.transitions.is_some_and(|n| n != transitions.into_inner());
            if positions.into_inner() != stated || all_seen && miscounted {
                return Err(table.miscounted(depth));
            }
        }
        done = size(facts).saturating_add(done);
        limits.reporter().progress("rules", done as f64 / total.max(1) as f64);
    }
    limits.reporter().finished();
    Ok((checked.into_inner(), sampled))
}

/// About one in `stride` of a tile's positions. Listing a tile costs more than checking one
/// position, so they are taken in clusters.
fn choose(table: &Table, tile: &StoredTile, stride: u64, mut random: Random) -> Vec<Position> {
    let within = stride.min(256);
    if random.below(stride.div_ceil(within)) != 0 {
        return Vec::new();
    }
    let all = tile.list(&table.slicing).into_iter();
    all.skip(random.below(within) as usize).step_by(within as usize).collect()
}

/// Checks that `verdicts` have all images of `positions` as won.
fn check_verdicts(table: &Table, verdicts: &Verdicts, positions: &[Position]) -> Result<()> {
    let images = |&position| table.slicing.group().iter().map(move |it| it.position(position));
    let images: Vec<_> = positions.iter().flat_map(images).collect();
    let mut found = vec![0; images.len()];
    verdicts.look_up(&images, &mut found)?;
    let lacking = images.iter().zip(found).find(|&(_, verdict)| verdict == 0);
    lacking.map_or(Ok(()), |(position, _)| {
        Err(table.untrue(VERDICTS, format_args!("has position {position} as lost")))
    })
}

/// Checks the first layer, and what the manifest says of the outcome.
fn check_ends(table: &Table) -> Result<()> {
    let (view, info, board) = (table.view(), &table.info, table.puzzle().board());
    let has_origins = !info.depths[0].narrowed && !info.winning_only;
    for origin in table.direction.origins(table.puzzle()).into_iter().filter(|_| has_origins) {
        if !view.contains(FileKind::Layer, origin)? {
            return Err(table.contradiction(FileKind::Layer, origin));
        }
    }
    if table.direction == Direction::Backward {
        return Ok(());
    }
    let mut finals = Vec::new();
    for &hole in board.holes().iter().rev() {
        finals.extend(view.contains(info.reached_kind(), hole.into())?.then_some(hole.bit()));
    }
    let start = table.puzzle().start();
    let solutions_agree = match info.has_counts() {
        true => info.solutions().unwrap_or_default() == view.paths(start)?,
        false if view.contains(FileKind::Winning, start)? => info.solutions.is_none(),
        false => info.solutions().is_none_or(Count::is_zero),
    };
    (finals == info.finals && solutions_agree)
        .then_some(())
        .ok_or_else(|| table.misstated("the finals or the number of solutions"))
}

/// Plays out all of a game that is small enough: nothing that the table lacks may lead to what it has,
/// or to the goal.
fn check_nothing_is_missing(table: &Table, limits: &Limits) -> Result<()> {
    // Two layers in hash tables, one of which may be growing, get half of the memory.
    let (puzzle, widest) = (table.puzzle(), limits.memory().0 / 256);
    let (mut layer, mut seen) = (FxHashSet::from_iter([puzzle.start()]), 0);
    while !layer.is_empty() && seen < SEARCHED {
        seen += layer.len();
        let mut next = FxHashSet::default();
        for position in layer {
            let steps: Vec<_> = puzzle.board().successors(position).collect();
            if (next.len() as u64) < widest {
                next.extend(steps.iter().map(|step| step.1));
            }
            let view = limits.check().map(|()| table.view())?;
            if !view.contains(FileKind::Winning, position)?
                && (puzzle.goal().is_met_by(position)
                    || view.first_in(FileKind::Winning, steps.into_iter())?.is_some())
            {
                return Err(table.contradiction(FileKind::Winning, position));
            }
        }
        layer = next;
    }
    Ok(())
}

struct Audit<'a> {
    view: View<'a>,
    depth: usize,
}

impl Audit<'_> {
    /// Checks one position of a file; tells how many transitions lead into it.
    fn position(&self, kind: FileKind, position: Position) -> Result<u64> {
        let (view, table) = (&self.view, self.view.table);
        let (puzzle, info) = (table.puzzle(), &table.info);
        let demand = |holds: bool, kind, at| match holds {
            true => Ok(()),
            false => Err(table.contradiction(kind, at)),
        };
        demand(position.pegs() == table.pegs_at(self.depth), kind, position)?;
        for symmetry in table.slicing.group() {
            demand(
                view.contains(info.reached_kind(), symmetry.position(position))?,
                kind,
                position,
            )?;
        }
        let mut before: Vec<_> = puzzle.board().predecessors(position).collect();
        let mut after: Vec<_> = puzzle.board().successors(position).collect();
        if table.direction == Direction::Forward {
            self.outcome(position, &after)?;
        } else {
            (before, after) = (after, before);
        }
        if info.winning_only {
            let is_reached =
                position == puzzle.start() || view.first_in(kind, before.into_iter())?.is_some();
            demand(is_reached, kind, position)?;
            for (_, next) in after {
                let onward = puzzle.board().successors(next);
                let is_lost = || {
                    Ok::<_, Error>(
                        !puzzle.goal().is_met_by(next) && view.first_in(kind, onward)?.is_none(),
                    )
                };
                demand(view.contains(kind, next)? || is_lost()?, kind, next)?;
            }
            return Ok(0);
        }
        if kind == FileKind::Winning {
            return Ok(0);
        }

        let next_depth = info.depths.get(self.depth + 1);
        if next_depth.map_or(info.complete, |next| !next.narrowed) {
            for (_, next) in after {
                demand(view.contains(FileKind::Layer, next)?, FileKind::Layer, next)?;
            }
        }
        let mut incoming = Vec::new();
        for (_, origin) in before {
            incoming.extend(view.contains(FileKind::Layer, origin)?.then_some(origin));
        }
        let arrived = if self.depth == 0 {
            table.direction.origins(table.puzzle()).contains(&position)
        } else {
            !incoming.is_empty()
        };
        demand(arrived, FileKind::Layer, position)?;
        if info.depths[self.depth].transition_file.is_some() {
            let listed = view.incoming(position)?.into_iter().map(|(_, origin)| origin);
            demand(listed.eq(incoming.iter().copied()), FileKind::Transitions, position)?;
        }
        Ok(incoming.len() as u64)
    }

    /// Checks whether `position` wins, and in how many ways, by the positions `after` it.
    fn outcome(&self, position: Position, after: &[(Jump, Position)]) -> Result<()> {
        let (view, table) = (&self.view, self.view.table);
        let is_goal = table.puzzle().goal().is_met_by(position);
        let wins = is_goal || view.first_in(FileKind::Winning, after.iter().copied())?.is_some();
        if view.contains(FileKind::Winning, position)? != wins {
            return Err(table.contradiction(FileKind::Winning, position));
        }
        if !wins || !table.info.has_counts() {
            return Ok(());
        }
        let mut paths = Count::from(u128::from(is_goal));
        for &(_, next) in after.iter().filter(|_| !is_goal) {
            paths.0 += view.paths(next)?.0;
        }
        let agrees = view.paths(position)? == paths;
        agrees.then_some(()).ok_or_else(|| table.contradiction(FileKind::Counts, position))
    }
}
