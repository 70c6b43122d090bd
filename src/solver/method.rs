//! The choice of method.
//!
//! It goes by the question, its limits and estimates of work, in core-seconds of a typical processor.
//! It never goes by the clock, so a question comes to the same end on any machine unless a limit
//! stops it.

use std::sync::Arc;

use super::beam::work_of_pass;
use super::inquiry::{Inquiry, USUAL_TIME};
use super::tables::SearchFrom;
use super::target::Target;
use crate::base::{Error, Limit, Result, Size};
use crate::peg::Position;
use crate::store::Table;

/// A way to answer a question.
#[derive(Clone)]
pub enum Method {
    /// Use the tables that are open, and what earlier questions have found.
    Recall,
    /// Search depth first, within a small budget.
    DepthFirst,
    /// Use a table that the cache has.
    Cache,
    /// Search by layers, with at most so many positions in each.
    Layered(usize),
    /// Read this table, which has been built from the position.
    Table(Arc<Table>),
}

/// How the methods suit one kind of question.
pub struct Kind {
    /// Depth-first search seldom settles a game of more jumps.
    depth_first_jumps: u32,
    /// A game of so few is searched sooner than the cache is looked at.
    brief_jumps: u32,
    /// The widths that take less time than it does to estimate a table's cost.
    narrow: &'static [usize],
    /// The greatest width, where no time limit asks for more.
    usual_width: usize,
    /// A table is built if it costs no more than so many passes of the next width.
    table_worth: f64,
    /// The search takes so many times the memory of one pass.
    memory: u64,
    /// Whether its table needs the lost positions too.
    needs_layers: bool,
    /// Whether its searches go to each goal in turn.
    by_goal: bool,
}

impl Kind {
    /// Whether a position wins, and how.
    pub const VERDICT: Self = Self {
        depth_first_jumps: 14,
        brief_jumps: 5,
        narrow: &[32, 128, 1024],
        usual_width: usize::MAX,
        table_worth: 0.125,
        memory: 1,
        needs_layers: false,
        by_goal: false,
    };
    /// The fewest pegs that a lost position can end with.
    pub const BEST_FINISH: Self = Self {
        depth_first_jumps: u32::MAX,
        narrow: &[8, 32, 128, 512, 2048],
        usual_width: 1 << 15,
        table_worth: 2.0,
        needs_layers: true,
        ..Self::VERDICT
    };
    /// The solution with the longest move. Its table is gone through position by position.
    pub const SWEEP: Self = Self {
        depth_first_jumps: 0,
        brief_jumps: 0,
        narrow: &[16, 128, NARROW],
        usual_width: 1 << 15,
        table_worth: 8.0,
        memory: 48,
        ..Self::VERDICT
    };
    /// A table has what follows a partial goal too, so it can't tell the longest move before one.
    pub const SWEEP_TO_PARTIAL: Self = Self { table_worth: 0.0, ..Self::SWEEP };
    /// All the solutions, to be read once.
    pub const COUNT: Self = Self {
        depth_first_jumps: 20,
        brief_jumps: 20,
        narrow: &[NARROW],
        usual_width: 1 << 21,
        table_worth: 4.0,
        memory: 3,
        needs_layers: false,
        by_goal: true,
    };
    /// All the solutions, to be sampled. A table is much the quicker to draw from.
    pub const SAMPLE: Self = Self { narrow: &[], table_worth: 32.0, ..Self::COUNT };
}

/// A width that fits any memory, and the first of those that are weighed against a table.
pub const NARROW: usize = 1024;
pub const WIDE: usize = 8192;

/// How hard to try.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    /// The greatest width, unless a table is allowed and wider searches are cheaper than that.
    pub width: usize,
    /// The most work for a table, once the searches have failed.
    pub table: f64,
    /// Whether what earlier questions have found may settle it.
    pub recalls: bool,
}

impl Effort {
    /// For what only adds to an answer: some hundredths of a second.
    pub const BRIEF: Self = Self::afresh(128);
    /// A moment.
    pub const AT_HAND: Self = Self { table: 4.0, ..Self::up_to(1 << 14) };
    /// A search of a moment, or a table of a minute.
    pub const FEASIBLE: Self = Self { table: 120.0, ..Self::AT_HAND };
    /// All that the limits allow.
    pub const FULL: Self = Self { table: f64::INFINITY, ..Self::up_to(usize::MAX) };

    pub const fn up_to(width: usize) -> Self {
        Self { width, table: 0.0, recalls: true }
    }

    /// For an answer that may stay unknown, and should do so whatever was asked before.
    pub const fn afresh(width: usize) -> Self {
        Self { recalls: false, ..Self::up_to(width) }
    }
}

/// What is asked.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub kind: &'a Kind,
    pub target: &'a Target,
    pub position: Position,
    pub effort: Effort,
}

impl Question<'_> {
    /// How many jumps a solution has.
    pub fn jumps(&self) -> u32 {
        self.position.pegs().saturating_sub(self.target.puzzle().goal().pegs())
    }

    /// The table that would answer it.
    pub fn table(&self) -> SearchFrom<'_> {
        match self.kind.needs_layers {
            true => self.target.catalog.layers_from(self.position),
            false => self.target.catalog.from(self.position),
        }
    }

    /// The work of a layered search of that width.
    fn work(&self, width: usize) -> f64 {
        let goals =
            if self.kind.by_goal { self.target.obstacles.goals_of(self.position).len() } else { 1 };
        goals as f64 * work_of_pass(width, self.jumps())
    }
}

impl Inquiry<'_> {
    /// Has `attempt` try one method after another, the cheapest first, until one gives the answer. If
    /// none does, the question is undecided, and the error names the limit.
    pub(super) fn answer<T>(
        &self,
        question: Question,
        mut attempt: impl FnMut(Method) -> Result<Option<T>>,
    ) -> Result<T> {
        let Question { kind, effort, .. } = question;
        let quick = match question.jumps() {
            jumps if jumps <= kind.brief_jumps => {
                &[Method::Recall, Method::DepthFirst, Method::Cache][..]
            }
            jumps if jumps <= kind.depth_first_jumps => {
                &[Method::Recall, Method::Cache, Method::DepthFirst]
            }
            _ => &[Method::Recall, Method::Cache],
        };
        let narrow = kind.narrow.iter().filter(|&&width| width <= effort.width);
        for method in quick.iter().cloned().chain(narrow.map(|&width| Method::Layered(width))) {
            if let Some(answer) = attempt(method)? {
                return Ok(answer);
            }
        }
        if effort.width < WIDE {
            return Err(too_wide());
        }

        // Searches grow fourfold, for as long as the next is cheaper than the table.
        let (table, patience) = (question.table(), self.patience(USUAL_TIME));
        let price = table.entry().price()?;
        let may_build =
            || Ok(price <= effort.table && table.entry().fits(patience, self.limits())?);
        let (widest, mut cause) = self.widest(question, may_build)?;
        let wider = |&width: &usize| (width < widest).then(|| width.saturating_mul(4).min(widest));
        for width in std::iter::successors(Some(WIDE.min(widest)), wider) {
            let is_worth_it = price <= kind.table_worth * question.work(width);
            let built = if is_worth_it { table.get(patience, self.limits())? } else { None };
            match attempt(built.map_or(Method::Layered(width), Method::Table)) {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => {}
                Err(error) if error.limit().is_some() => {
                    cause = error;
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        let built = if price <= effort.table { table.get(patience, self.limits())? } else { None };
        built.map_or(Ok(None), |table| attempt(Method::Table(table)))?.ok_or(cause)
    }

    /// The greatest width for `question`, and the error for when that is not enough.
    fn widest(
        &self,
        question: Question,
        may_build: impl Fn() -> Result<bool>,
    ) -> Result<(usize, Error)> {
        let Question { kind, effort, .. } = question;
        let memory = Size(self.limits().memory().0 / kind.memory);
        let fitting = self.targets.searcher()?.widest(question.jumps(), memory).max(NARROW);
        let allowed =
            if self.time.is_some() { effort.width } else { effort.width.min(kind.usual_width) };
        Ok(match fitting <= allowed || may_build()? {
            true => (fitting, self.limits().out_of_memory("no wider search fits")),
            false => (allowed, too_wide()),
        })
    }
}

fn too_wide() -> Error {
    Error::undecided(Limit::Width, "undecided by the widest search that is made unasked")
        .advise("--time-limit 600 searches for longer")
}
