//! Carrying a search out, within its limits.

use super::cluster::{self, Cluster};
use super::forecast::Forecast;
use super::search::{Destination, Explore};
use super::sweep::Sweep;
use super::{counted, distinct, stored};
use crate::base::memory::Budget;
use crate::base::platform::IS_NATIVE;
use crate::base::words::counted;
use crate::base::{Error, Limit, Limits, Result, Size};
use crate::peg::{Classes, Direction};
use crate::store::{Summary, Table};

impl Explore {
    /// What the search is expected to cost. On a large board this runs its first few depths.
    pub fn forecast(&self) -> Result<Forecast> {
        self.forecast_within(&Limits::default())
    }

    pub(crate) fn forecast_within(&self, limits: &Limits) -> Result<Forecast> {
        Forecast::whole(&Sweep::new(&self.within(limits), None)?, limits)
    }

    /// A [forecast](Self::forecast) that is quick, however large the search.
    pub(crate) fn rough_forecast(&self) -> Result<Forecast> {
        Forecast::rough(&Sweep::new(self, None)?)
    }

    /// Runs the search, or goes on from where an earlier run of it stopped. The cache never
    /// evicts a store that this has made or found.
    pub fn run<'a>(&self, limits: impl Into<Limits<'a>>) -> Result<Summary> {
        self.run_with(None, &limits.into())
    }

    /// Runs a [count](Self::count_only), or a stored search of the [winning set](Self::winning_only), on the workers of
    /// `cluster`. The results and the store are those of [`run`](Self::run), and the board has at most 64 holes.
    pub fn run_on<'a>(&self, cluster: Cluster, limits: impl Into<Limits<'a>>) -> Result<Summary> {
        let is_count = self.destination == Destination::Nowhere;
        if !IS_NATIVE || is_count == self.winning_only || self.identity.width.is_some() {
            return Err(Error::input(
                "an executor serves a count at full width, or a winning set that is stored",
            ));
        }
        self.run_with(Some(cluster), &limits.into())
    }

    fn run_with(&self, cluster: Option<Cluster>, limits: &Limits) -> Result<Summary> {
        let search = self.within(limits);
        let summary = Budget::of(search.memory).run(|| search.summary(cluster, limits));
        summary.map_err(|error| match (error.limit(), error.advice()) {
            (Some(Limit::Time), Some(longer)) if search.has_begun() => {
                let advice = format!("the same command goes on from what is saved, and {longer}");
                error.advise(advice)
            }
            _ => search.naming_the_memory(error, limits),
        })
    }

    fn summary(&self, cluster: Option<Cluster>, limits: &Limits) -> Result<Summary> {
        let puzzle = self.puzzle();
        if self.direction == Direction::Forward && !Classes::new(puzzle.board()).allow(puzzle) {
            limits.reporter().note(&format!(
                "the start's position class rules out the goal ({}), so there is no solution{}",
                puzzle.goal_name(),
                if self.winning_only { "" } else { "; exploring all the same" }
            ));
        }
        let (mut summary, table) = match (&self.destination, cluster.filter(|_| IS_NATIVE)) {
            (Destination::Nowhere, Some(cluster)) => (cluster::count(self, cluster, limits)?, None),
            (Destination::Nowhere, None) => (counted::run(self, limits)?, None),
            _ => {
                let table = self.build_with(cluster, limits)?;
                (Summary::of_table(&table, self.max_depth)?, Some(table))
            }
        };
        summary.puzzle = puzzle.clone();
        if self.counts_distinct() {
            distinct::complete(self, &mut summary, table.as_ref(), limits)?;
        }
        self.trim_cache(limits);
        Ok(summary)
    }

    /// Runs a search that is stored, and opens the result. One that has a folder takes its lock, and so
    /// must be on [threads of its own](Budget::run).
    pub(crate) fn build(&self, limits: &Limits) -> Result<Table> {
        self.build_with(None, limits)
    }

    fn build_with(&self, cluster: Option<Cluster>, limits: &Limits) -> Result<Table> {
        let search = self.within(limits);
        let table = stored::run(&search, cluster, limits)
            .map_err(|e| search.naming_the_memory(e, limits))?;
        search.bind(&table);
        Ok(table)
    }

    /// Holds the lookups in `table` to this search's memory limit.
    pub(crate) fn bind(&self, table: &Table) {
        self.memory.inspect(|&memory| table.keep_within(memory));
    }

    /// The engine knows only its share of the limit, so it says what didn't fit and no more.
    fn naming_the_memory(&self, error: Error, limits: &Limits) -> Error {
        match (error.limit(), error.advice()) {
            (Some(Limit::Memory), None) => limits.with_memory(self.memory).out_of_memory(error),
            _ => error,
        }
    }

    /// Brings the cache within its limit, if this search is stored there. The search is sound
    /// whether or not that works.
    pub(super) fn trim_cache(&self, limits: &Limits) {
        if self.destination != Destination::Cache {
            return;
        }
        match self.cache.trim() {
            Ok(evicted) if evicted.is_empty() => {}
            Ok(evicted) => limits.reporter().note(&format!(
                "evicted {} ({}) to keep the cache within its limit",
                counted(evicted.len(), "table"),
                Size(evicted.iter().map(|store| store.disk.0).sum())
            )),
            Err(error) => limits.reporter().warning(
                &error.reworded(|cause| format!("{cause}; the cache may be past its limit")),
            ),
        }
    }
}
