//! Options that say how a command runs.

use std::hash::{BuildHasher, RandomState};

use crate::Reporter;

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
}

/// The seed that was given, or a fresh one, which the user is told.
pub fn seed_or_drawn(seed: Option<u64>, reporter: &dyn Reporter) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(()) >> 32;
        reporter.note(&format!("seed {seed}"));
        seed
    })
}
