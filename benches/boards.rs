//! Times `explore` on the named boards, checks its counts, and prints the rows of
//! `docs/board-costs.tsv`. Then it holds their winning sets to the manual.
//!
//! Arguments pick boards; `wiegleb` runs only when it is named. The command in
//! `LASTPEG_PEERS_<board>` is timed in turn with that board's first case.

mod timing;

use lastpeg::formats::grouped;
use serde_json::Value;
use timing::{Scratch, in_words, median, peers, size};

const REFERENCE: &str = include_str!("../tests/data/board-layers.tsv");

/// A board, its vacancy, further flags, and how many runs to take the median of.
const CASES: [(&str, &str, &str, usize); 19] = [
    ("english", "d4", "--count-only", 5),
    ("english", "d4", "", 5),
    ("european", "d4", "--count-only", 5),
    ("european", "c1", "--count-only", 1),
    ("european", "c1", "--count-only --memory 256M", 1),
    ("european", "c1", "--no-transitions", 1),
    ("european", "c1", "--no-transitions --memory 256M", 1),
    ("diamond41", "e5", "--count-only", 1),
    ("diamond41", "d2", "--count-only", 1),
    ("wiegleb", "e5", "--count-only --memory 14G", 1),
    ("wiegleb", "e5", "--count-only --memory 1G", 1),
    ("asymmetric", "d5", "--count-only", 1),
    ("square6", "c3", "--count-only", 1),
    ("square6", "c3", "--no-transitions", 1),
    ("triangle10", "a2", "", 5),
    ("triangle15", "a1", "", 5),
    ("triangle21", "a1", "", 5),
    ("triangle28", "a2", "--count-only", 5),
    ("triangle28", "a2", "", 3),
];

/// The manual, whose figures for the winning sets are checked here.
const MANUAL: &str = include_str!("../docs/boards.md");

fn check_winning_set(scratch: &Scratch, board: &str) {
    scratch.remove("fresh");
    let run = scratch.run(&format!(
        "lastpeg explore --board {board} --winning-only --memory 14G --store fresh --json"
    ));
    let summary: Value = serde_json::from_str(&scratch.first_line()).expect("JSON");
    let (winning, solutions) =
        (grouped(&summary["winning"]), grouped(summary["solutions"].as_str().expect("a count")));
    let (start, end) = (format!("| `{board}`"), format!("| {winning} | {solutions} |"));
    assert!(
        MANUAL.lines().any(|row| row.starts_with(&start) && row.ends_with(&end)),
        "{start}{end}"
    );
    let layers = summary["layers"].as_array().expect("layers");
    for (depth, layer) in layers.iter().enumerate().filter(|_| board == "wiegleb") {
        let (first, last) = (depth.min(43 - depth), depth.max(43 - depth));
        assert!(
            MANUAL.contains(&format!("| {first}, {last} | {} |", grouped(&layer["winning"]))),
            "depth {depth}"
        );
    }
    eprintln!(
        "the winning set of {board}: {}, {}, {}",
        in_words(run.seconds),
        run.memory,
        size(&scratch.path("fresh"))
    );
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let picked =
        |board: &str| wanted.iter().any(|w| w == board) || wanted.is_empty() && board != "wiegleb";
    let (scratch, mut earlier) = (Scratch::new(), Vec::<(&str, &str, Vec<String>)>::new());
    for (board, hole, flags, rounds) in CASES.into_iter().filter(|case| picked(case.0)) {
        let flags = format!("--vacate {hole} {flags}");
        let store = if flags.contains("--count-only") { "" } else { "--store fresh" };
        let is_first = earlier.iter().all(|case| case.0 != board);
        let peer = peers(&format!("LASTPEG_PEERS_{board}")).pop().filter(|_| is_first);
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..rounds {
            theirs.extend(peer.as_ref().map(|peer| scratch.run(peer)));
            scratch.remove("fresh");
            ours.push(
                scratch.run(&format!("lastpeg explore --board {board} {flags} {store} --json")),
            );
        }
        let summary: Value = serde_json::from_str(&scratch.first_line()).expect("JSON");
        let layers = summary["layers"].as_array().expect("layers");
        let layers: Vec<_> = layers.iter().map(|layer| layer["positions"].to_string()).collect();
        for row in REFERENCE.lines().filter(|row| row.starts_with(&format!("{board}\t{hole}\t"))) {
            assert!(
                layers.join(",").starts_with(row.rsplit('\t').next().unwrap_or_default()),
                "{board}"
            );
        }
        for (.., other) in earlier.iter().filter(|case| (case.0, case.1) == (board, hole)) {
            assert_eq!(layers, *other, "{board}");
        }
        assert_eq!(summary["exhaustive"], true);
        earlier.push((board, hole, layers));

        let (run, positions) = (median(ours), &summary["positions"]);
        let disk = if store.is_empty() {
            "none".to_owned()
        } else {
            size(&scratch.path("fresh")).to_string()
        };
        println!(
            "{board}\t{}\t{positions}\t{}\t{}\t{disk}",
            flags.trim(),
            in_words(run.seconds),
            run.memory
        );
        if let Some(peer) = peer {
            let seconds = median(theirs).seconds;
            eprintln!("{:.2} of the {} of {peer}", run.seconds / seconds, in_words(seconds));
        }
    }
    for board in
        ["english", "european", "diamond41", "wiegleb"].into_iter().filter(|board| picked(board))
    {
        check_winning_set(&scratch, board);
    }
}
