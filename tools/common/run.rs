//! Options that say how a command runs.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use lastpeg::{Limits, Reporter, Size};

/// `--threads`.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Threads {
    /// Threads to use [default: one a core]
    #[arg(long, value_name = "N", global = true, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Sizes the pool on which the library does its parallel work.
    pub fn apply(self) -> anyhow::Result<()> {
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
        }
        Ok(())
    }

    /// No more than could work within the memory limit, since even an idle thread takes some.
    pub fn within(self, limits: LimitArgs) -> Self {
        const A_THREAD: u64 = 8 << 20;
        let most = limits.memory.map_or(u64::MAX, |budget| (budget.0 / A_THREAD).max(1));
        Self { threads: self.threads.map(|threads| u64::from(threads).min(most) as u16) }
    }
}

// `--time-limit` and `--memory`. Clap would take a doc comment for the description of the command.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct LimitArgs {
    /// Give up after this long, as undecided
    #[arg(long = "time-limit", value_name = "SECONDS", global = true, value_parser = seconds)]
    pub time: Option<Duration>,

    /// Use about this much memory, and the disk for the rest [default: 3/4 of what is available]
    #[arg(long, value_name = "SIZE", global = true, allow_hyphen_values = true)]
    pub memory: Option<Size>,
}

impl LimitArgs {
    /// The limits of work that begins now.
    pub fn begin(self, reporter: &dyn Reporter) -> Limits<'_> {
        Limits::new(reporter).with_time(self.time).with_memory(self.memory)
    }
}

/// The seed that was given, or a fresh one, which the user is told.
pub fn seed_or_drawn(seed: Option<u64>, reporter: &dyn Reporter) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(()) >> 32;
        reporter.note(&format!("seed {seed}"));
        seed
    })
}

/// Reads a `--time-limit`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().and_then(|s| Duration::try_from_secs_f64(s).ok());
    seconds.ok_or("expected a number of seconds, such as 10 or 0.5")
}
