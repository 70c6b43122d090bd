//! Questions about all the solutions from a position: where those are got from, and at what cost.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::inquiry::{BRIEF, Inquiry};
use super::question::Effort;
use crate::base::{Count, Error, Limit, Result, Size};
use crate::peg::{Board, Jump, Position};
use crate::solver::catalog::{IF_NEEDED, having};
use crate::solver::direct::{WinningSet, work_of_pass};
use crate::solver::sample::Solutions;
use crate::solver::{Method, Sampler};
use crate::store::{FileKind, Table};

/// A longer game is seldom within the budget of a tally.
const TALLIED_JUMPS: u32 = 20;

/// The first width at which a winning set is sought, and the last that takes only a moment.
pub(super) const NARROWEST: usize = 1024;
const MOMENTARY: usize = 1 << 14;

/// The last where no time limit is set: a few seconds in a layer.
pub(super) const WIDEST: usize = 1 << 20;

/// A legal jump, and what comes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The jump.
    pub jump: Jump,
    /// The ways to win after it; zero if it loses.
    pub solutions: Count,
}

/// How much the solutions are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    /// Only if that takes a moment.
    IfAtHand,
    /// If a table would give them in a minute, or a search in a moment.
    IfFeasible,
    /// There is no answer without them.
    Needed,
}

/// What a search for the solutions comes to.
enum Found {
    Some(Solutions),
    /// The position is lost.
    None,
    TooMany,
}

impl Inquiry<'_> {
    pub fn count(&self, position: Position) -> Result<Count> {
        let ways = self.ways(position, &[position], Want::Needed)?;
        Ok(ways.ok_or_else(|| self.too_many(position))?[0])
    }

    /// `None` if they are not worth what they would cost.
    pub fn hints(&self, position: Position, want: Want) -> Result<Option<Vec<Hint>>> {
        let steps = self.aims.own.puzzle().board().successors(position);
        let (jumps, next): (Vec<_>, Vec<_>) = steps.unzip();
        let hint = |(jump, solutions)| Hint { jump, solutions };
        match self.ways(position, &next, want)? {
            None if want == Want::Needed => Err(self.too_many(position)),
            ways => Ok(ways.map(|ways| jumps.into_iter().zip(ways).map(hint).collect())),
        }
    }

    pub fn sampler(
        &self,
        position: Position,
        method: Method,
        seed: u64,
        want: Want,
    ) -> Result<Option<Sampler>> {
        let catalog = &self.aims.own.catalog;
        catalog.puzzle.board().wide_position(position.0)?;
        // Tracing back from the goal ends wherever the table begins.
        let must_start_here = method == Method::Stepwise && position != catalog.puzzle.start();
        let solutions = match catalog
            .given_forward()
            .filter(|table| table.info.is_narrowed() && table.info.has_counts())
        {
            Some(table) if table.view().contains(FileKind::Winning, position)? => {
                self.clock.reporter().note("the store has a limited width: only solutions in it are drawn");
                // Within a limited width, only the start is known to lead to every position.
                if must_start_here {
                    return Err(Error::input("a store of limited width has stepwise solutions only from its start").advise("leave out --from"));
                }
                Some(Solutions::Table(table.clone()))
            }
            Some(_) => return Err(Error::undecided(Limit::Width, "the store has a limited width and found no solution from there, though there may be one").advise("explore again with a larger --width")),
            None => self.winning(position, self.find(position, want, must_start_here, false)?)?,
        };
        solutions.map(|solutions| Sampler::new(solutions, position, method, seed)).transpose()
    }

    /// All the solutions from the start; `None` if it has none.
    pub fn solutions_of_start(&self) -> Result<Option<Solutions>> {
        let start = self.aims.own.puzzle().start();
        self.winning(start, self.find(start, Want::Needed, true, true)?)
    }

    /// The ways to win from each of `asked`, which are `position` or follow it.
    fn ways(
        &self,
        position: Position,
        asked: &[Position],
        want: Want,
    ) -> Result<Option<Vec<Count>>> {
        let aim = &self.aims.own;
        let none = || Ok(Some(vec![Count::default(); asked.len()]));
        if aim.obstacles.of(aim.puzzle().board().wide_position(position.0)?).is_some() {
            return none();
        }
        let found = match self.clock.unless_late(self.open_table(position))? {
            Some(table) => Found::Some(Solutions::Table(table)),
            // A table of the winning set is silent on most lost positions, and a verdict is cheap.
            None if aim.catalog.counted.open().is_some_and(|table| table.info.winning_only)
                && self.wins(aim, position, BRIEF)? == Some(false) =>
            {
                Found::None
            }
            None => {
                let since = Instant::now();
                let is_short = position.pegs() <= aim.puzzle().goal().pegs() + TALLIED_JUMPS;
                let tallied = is_short.then(|| aim.tally().ways(asked)).flatten();
                self.pay_rent(position, since);
                if let Some(ways) = tallied {
                    return Ok(Some(ways.into_iter().map(Count::from).collect()));
                }
                self.find(position, want, false, true)?
            }
        };
        match found {
            Found::Some(all) => asked.iter().map(|&at| all.ways(at).map(Some)).collect(),
            Found::None => none(),
            Found::TooMany => Ok(None),
        }
    }

    /// `None` if `position` is lost.
    fn winning(&self, position: Position, found: Found) -> Result<Option<Solutions>> {
        match found {
            Found::Some(all) => Ok((!all.ways(position)?.is_zero()).then_some(all)),
            Found::None => Ok(None),
            Found::TooMany => Err(self.too_many(position)),
        }
    }

    /// A table with exact counts for `position`: one that is open, or that the rent has paid for.
    fn open_table(&self, position: Position) -> Result<Option<Arc<Table>>> {
        let (obstacles, catalog) = (&self.aims.own.obstacles, &self.aims.own.catalog);
        let patience = self.clock.time().map_or(IF_NEEDED, |limit| limit / 4);
        if obstacles.may_be_reached(position)
            && let Some(table) = having(catalog.counted.shared(patience, &self.clock)?, position)?
        {
            return Ok(Some(table.clone()));
        }
        catalog.latest_with(position)
    }

    fn pay_rent(&self, position: Position, since: Instant) {
        if self.aims.own.obstacles.may_be_reached(position) {
            self.aims.own.catalog.counted.pay(since.elapsed());
        }
    }

    /// `is_read_once` lets a winning set serve where a table would be quick, but is quicker to read.
    fn find(
        &self,
        position: Position,
        want: Want,
        must_start_here: bool,
        is_read_once: bool,
    ) -> Result<Found> {
        let (obstacles, catalog) = (&self.aims.own.obstacles, &self.aims.own.catalog);
        if obstacles.of(catalog.puzzle.board().wide_position(position.0)?).is_some() {
            return Ok(Found::None);
        }
        if !must_start_here {
            let cached = obstacles.may_be_reached(position).then(|| catalog.counted.find());
            let cached = having(cached.transpose()?.flatten(), position)?.cloned();
            let open = || self.clock.unless_late(self.open_table(position));
            if let Some(table) = cached.map_or_else(open, |table| Ok(Some(table)))? {
                return Ok(Found::Some(Solutions::Table(table)));
            }
        }
        let since = Instant::now();
        let found = self.clock.unless_late(self.search(position, want, is_read_once).map(Some))?;
        self.pay_rent(position, since);
        match found {
            None if want == Want::IfAtHand => Ok(Found::TooMany),
            found => found.ok_or_else(|| self.clock.undecided()),
        }
    }

    /// Tries winning sets of growing width while they are much cheaper than the table.
    fn search(&self, position: Position, want: Want, is_read_once: bool) -> Result<Found> {
        let (aim, searcher) = (&self.aims.own, self.aims.searcher()?);
        let (search, goals) = (aim.catalog.from(position), aim.obstacles.goals_of(position));
        let set = |width| {
            let set = WinningSet::find(searcher, position, &goals, width, &|| self.clock.poll())?;
            Ok::<_, Error>(set.map(|set| Found::Some(Solutions::Set(set.into()))))
        };
        if is_read_once && let Some(found) = set(NARROWEST)? {
            return Ok(found);
        }
        let is_cached = search.entry().find()?.is_some();
        if !is_cached && self.wins(aim, position, BRIEF)? == Some(false) {
            return Ok(Found::None);
        }
        let patience = match want {
            Want::IfAtHand => self.clock.patience(IF_NEEDED).min(Duration::from_secs(2)),
            Want::IfFeasible => IF_NEEDED,
            Want::Needed => self.clock.patience(IF_NEEDED),
        };
        let has_table = is_cached || search.entry().fits(patience)?;
        let price = if is_cached { 0.0 } else { search.entry().price()? };
        let widest = match (want, self.clock.time()) {
            (Want::Needed, None) => WIDEST,
            (Want::Needed, Some(_)) => usize::MAX,
            (_, _) if has_table => WIDEST,
            (_, _) => MOMENTARY,
        };
        // A winning set takes several times the memory of the pass that finds it.
        let widest = widest.min(searcher.widest(position.pegs(), Size(self.aims.memory().0 / 3)));
        let margin = if is_read_once { 8.0 } else { 64.0 };
        let is_cheap =
            |width| margin * goals.len() as f64 * work_of_pass(width, position.pegs()) < price;
        let mut width = 4 * NARROWEST;
        while width <= widest && (!has_table || is_cheap(width)) {
            if let Some(found) = self.clock.unless_late(set(width))? {
                return Ok(found);
            }
            width *= 4;
        }
        if has_table && let Some(table) = search.get(patience, &self.clock)? {
            return Ok(Found::Some(Solutions::Table(table)));
        }
        let is_lost =
            want == Want::Needed && self.wins(aim, position, Effort::FULL)? == Some(false);
        Ok(if is_lost { Found::None } else { Found::TooMany })
    }

    /// The error for solutions that are too many. It names the table that would hold them, if one can.
    fn too_many(&self, position: Position) -> Error {
        if self.clock.time().is_some() && self.clock.is_late() {
            self.clock.undecided()
        } else if self.aims.own.puzzle().board().holes().len() > Board::MAX_TABLE_HOLES {
            Error::undecided(
                Limit::Width,
                "this needs all the solutions from that position, which are too many to go through",
            )
            .advise(crate::explore::WITHOUT_COUNTS)
        } else {
            self.aims.own.catalog.from(position).entry().not_built()
        }
    }
}
