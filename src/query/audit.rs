//! Checks a table against the rules, position by position, with none of the search's move code.
//!
//! If every position has its predecessor and all its successors, and the first layer is right, then
//! by induction so is every layer; the same goes for counts, back from the goal.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::peg::{Direction, Position};
use crate::random::Random;
use crate::store::{Claim, FileKind, StoredTile, Table, View};
use crate::{Count, Error, Reporter, Result};

/// A table that keeps more positions than this is sampled, about this many a depth.
const IN_FULL: u64 = 1_500_000;
const A_DEPTH: u64 = 10_000;

/// Tells how many stored positions were checked, and whether they were a sample.
pub fn audit(table: &Table, seed: u64, reporter: &dyn Reporter) -> Result<(u64, bool)> {
    let (depths, fold) = (&table.info.depths, table.slicing.group().len() as u64);
    let total: u64 = depths.iter().map(|depth| depth.positions).sum();
    let sampled = total / fold > IN_FULL;
    check_ends(table)?;
    let (checked, mut done) = (AtomicU64::new(0), 0);
    for (depth, facts) in depths.iter().enumerate() {
        for kind in [FileKind::Layer, FileKind::Winning] {
            let stated = match (kind, facts.winning) {
                (FileKind::Winning, None) => continue,
                (FileKind::Winning, Some(winning)) => winning.positions,
                _ => facts.positions,
            };
            let stride = if sampled { stated / fold / A_DEPTH + 1 } else { 1 };
            let (positions, transitions) = (AtomicU64::new(0), AtomicU64::new(0));
            table.each_tile(kind, depth, |tile, _| {
                if reporter.should_stop() {
                    return Err(Error::interrupted());
                }
                let images = table.slicing.unfoldings(tile.key).count() as u64;
                positions.fetch_add(images * tile.positions as u64, Relaxed);
                let audit = Audit { view: table.view(), depth };
                for position in choose(table, tile, stride, Random::new(seed, tile.key ^ stated)) {
                    transitions.fetch_add(images * audit.position(kind, position)?, Relaxed);
                    checked.fetch_add(u64::from(kind == FileKind::Layer), Relaxed);
                }
                Ok(())
            })?;
            let all_seen = kind == FileKind::Layer && stride == 1;
            let miscounted = facts.transitions.is_some_and(|n| n != transitions.into_inner());
            if positions.into_inner() != stated || all_seen && miscounted {
                return Err(table.misstated(Claim::Total { depth }));
            }
        }
        done += facts.positions;
        reporter.progress("rules", done as f64 / total as f64);
    }
    reporter.finished();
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

/// Checks the first layer, and what the manifest says of the outcome.
fn check_ends(table: &Table) -> Result<()> {
    let (view, info, board) = (table.view(), &table.info, table.puzzle().board());
    for origin in
        table.direction.origins(table.puzzle()).into_iter().filter(|_| !info.depths[0].narrowed)
    {
        if !view.contains(FileKind::Layer, origin)? {
            return Err(table.contradiction(FileKind::Layer, origin));
        }
    }
    if table.direction == Direction::Backward {
        return Ok(());
    }
    let mut finals = Vec::new();
    for &hole in board.holes().iter().rev() {
        finals.extend(view.contains(FileKind::Layer, hole.into())?.then_some(hole.bit()));
    }
    let solutions = view.paths(table.puzzle().start())?;
    match finals == info.finals && info.solutions().unwrap_or_default() == solutions {
        true => Ok(()),
        false => Err(table.misstated(Claim::Outcome)),
    }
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
            demand(view.contains(FileKind::Layer, symmetry.position(position))?, kind, position)?;
        }
        let mut before: Vec<_> = puzzle.board().predecessors(position).collect();
        let mut after: Vec<_> = puzzle.board().successors(position).collect();
        if table.direction == Direction::Forward {
            let mut paths = Count::from(u128::from(puzzle.goal().is_met_by(position)));
            for &(_, next) in &after {
                paths.0 += view.paths(next)?.0;
            }
            let listed = kind == FileKind::Layer || !paths.is_zero();
            demand(listed && view.paths(position)? == paths, FileKind::Winning, position)?;
        } else {
            (before, after) = (after, before);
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
}
