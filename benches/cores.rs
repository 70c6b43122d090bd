//! Measures the work and the critical path of searches, and estimates their speed-up on 16 cores.
//!
//! `wiegleb` runs only when it is named.

use lastpeg::base::Span;
use lastpeg::explore::Explore;
use lastpeg::peg::Puzzle;
use lastpeg::store::Cache;
use lastpeg::{Limits, Result};

const CORES: u32 = 16;

/// A board, whether it is stored, its positions, and how many runs to take the median of.
const CASES: [(&str, bool, u64, usize); 3] = [
    ("english", false, 187_636_299, 7),
    ("english", true, 187_636_299, 7),
    ("wiegleb", false, 429_611_778_370, 1),
];

fn main() -> Result<()> {
    let is_picked = |board: &str| board == "english" || std::env::args().any(|word| word == board);
    for (board, is_stored, positions, rounds) in CASES.into_iter().filter(|it| is_picked(it.0)) {
        let measure = |_| {
            let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("a folder");
            let explore = Explore::new(Puzzle::named(board)?).cache(Cache::at(home.path()));
            let explore = if is_stored { explore } else { explore.count_only() };
            let (summary, span) = Span::of(|| explore.run(Limits::default()))?;
            assert_eq!(summary.positions, positions);
            Ok(span)
        };
        let mut spans = (0..rounds).map(measure).collect::<Result<Vec<_>>>()?;
        spans.sort_by_key(|span| span.critical_path);
        let span @ Span { work, critical_path } = spans[rounds / 2];
        println!(
            "{board}, {}: work {work:.1?}, critical path {critical_path:.1?}, ratio {:.1}, {:.1} times on {CORES} cores",
            if is_stored { "stored" } else { "counted" },
            work.div_duration_f64(critical_path),
            span.speed_up(CORES),
        );
    }
    Ok(())
}
