//! Options that several subcommands take.

use crate::Reporter;
use crate::accordion::{Row, Solver, Strategy, Sweeper};

/// The help of `--strategy`.
pub const STRATEGIES: &str = "random, highest-first, sweepers, sweepers-heuristics or best";

/// `--cards`.
#[derive(clap::Args)]
pub struct Length {
    /// Deal only the first N cards, 1 to 52
    #[arg(id = "length", long = "cards", value_name = "N", value_parser = clap::value_parser!(u8).range(1..=52))]
    cards: Option<u8>,
}

impl Length {
    pub fn cards(&self) -> usize {
        self.cards.unwrap_or(52).into()
    }

    pub fn cut(&self, row: Row) -> crate::Result<Row> {
        self.cards.map_or(Ok(row), |cards| row.first(cards.into()))
    }
}

/// What the classic strategies can be told.
#[derive(clap::Args)]
pub struct Classic {
    /// Piles left when a classic strategy starts its exhaustive search; 0 for none
    #[arg(long, value_name = "PILES", default_value_t = Solver::DEFAULT_ENDGAME as u8, value_parser = clap::value_parser!(u8).range(0..=52))]
    pub endgame: u8,
    /// The sweepers' rank (A, 2 to 10, J, Q, K), or the rule that picks it: rightmost, clustered
    /// or last [default: rightmost]
    #[arg(long, value_name = "RANK|RULE")]
    sweeper: Option<Sweeper>,
}

impl Classic {
    pub fn solver(&self, strategy: Strategy, reporter: &dyn Reporter) -> Solver {
        if self.sweeper.is_some() && !strategy.has_sweepers() {
            reporter.note(&format!("--sweeper has no effect on the strategy {strategy}"));
        }
        Solver::new()
            .strategy(strategy)
            .sweeper(self.sweeper.unwrap_or_default())
            .endgame(self.endgame.into())
    }
}
