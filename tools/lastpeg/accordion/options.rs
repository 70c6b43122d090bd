//! Options that several subcommands take.

use std::time::Duration;

use crate::common::run::seconds;
use lastpeg::accordion::{Card, Dealer, Priority, RuleSet, Solver, Strategy, Sweeper};
use lastpeg::{Limits, Reporter, Size};

/// The help of `--strategy`.
pub const STRATEGIES: &str = "random, highest-first, sweepers, sweepers-heuristics or best";

/// Which game is dealt, and how much of it.
#[derive(clap::Args)]
pub struct Dealing {
    /// Deal only the first N cards, 1 to 52
    #[arg(id = "length", long = "cards", value_name = "N", value_parser = clap::value_parser!(u8).range(1..=52))]
    cards: Option<u8>,
    /// The game: accordion, relaxed, skidoo, revenge, bayan, pushpin or royal-marriage [default: accordion]
    #[arg(long, value_name = "NAME")]
    rules: Option<RuleSet>,
    /// In revenge, the card that must end on top [default: drawn with the deal]
    #[arg(long, value_name = "CARD")]
    last: Option<Card>,
}

impl Dealing {
    /// One that cuts no row short.
    pub fn whole(&self) -> Dealer {
        let dealer = self.rules.into_iter().fold(Dealer::new(), Dealer::rules);
        self.last.into_iter().fold(dealer, Dealer::last)
    }

    pub fn dealer(&self) -> Dealer {
        self.whole().cards(self.cards.map(usize::from))
    }
}

/// The limits of one row's search.
#[derive(clap::Args)]
pub struct RowLimits {
    /// Give up on a row after this long [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Give up rather than use more than this, such as 512M [default: 3G, if it is free]
    #[arg(long, value_name = "SIZE")]
    pub memory: Option<Size>,
}

impl RowLimits {
    pub fn begin<'a>(&self, reporter: &'a dyn Reporter) -> Limits<'a> {
        Limits::new(reporter).with_time(self.time_limit).with_memory(self.memory)
    }
}

/// `--as-dealt`, where the program plays.
#[derive(clap::Args)]
pub struct Forced {
    /// Play as with real cards: deal one at a time, and make each move as soon as it appears
    #[arg(long, conflicts_with_all = ["strategy", "endgame", "sweeper"])]
    as_dealt: bool,
    /// Which of a card's two moves --as-dealt takes: near (1 place) or far (3) [default: far]
    #[arg(long, value_name = "near|far", requires = "as_dealt")]
    priority: Option<Priority>,
}

impl Forced {
    pub fn priority(&self) -> Option<Priority> {
        self.as_dealt.then(|| self.priority.unwrap_or_default())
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
    #[command(flatten)]
    pub forced: Forced,
}

impl Classic {
    pub fn solver(&self, strategy: Strategy, reporter: &dyn Reporter) -> Solver {
        if self.sweeper.is_some() && !strategy.has_sweepers() {
            reporter.note(&format!("--sweeper has no effect on the strategy {strategy}"));
        }
        let solver = Solver::new()
            .strategy(strategy)
            .sweeper(self.sweeper.unwrap_or_default())
            .endgame(self.endgame.into());
        self.forced.priority().into_iter().fold(solver, Solver::as_dealt)
    }
}
