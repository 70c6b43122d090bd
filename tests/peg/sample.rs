//! Random solutions.

use std::collections::HashMap;

use lastpeg::peg::Puzzle;

use super::{records, replay, strings};
use crate::common::{Home, Output};

/// Pearson's statistic against equal odds for the 1,550 solutions of the triangle from b3.
fn chi_square(method: &str) -> f64 {
    const EACH: usize = 40;
    let flags =
        format!("--board triangle15 --vacate b3 --seed 1 --method {method} -n {}", 1550 * EACH);
    let paths = Home::new().text(&format!("lastpeg-query sample {flags}"));
    let mut counts = HashMap::new();
    paths.lines().for_each(|path| *counts.entry(path).or_insert(0) += 1);
    let unseen = std::iter::repeat_n(0, 1550 - counts.len());
    counts
        .into_values()
        .chain(unseen)
        .map(|n: usize| n.abs_diff(EACH).pow(2) as f64 / EACH as f64)
        .sum()
}

#[test]
fn uniform_is_uniform_and_stepwise_is_not() {
    // With 1,549 degrees of freedom, the mean is 1,549 and the standard deviation 56.
    let plausible = 1549.0 - 4.0 * 56.0..1549.0 + 4.0 * 56.0;
    assert!(plausible.contains(&chi_square("uniform")));
    assert!(chi_square("stepwise") > plausible.end);
}

#[test]
fn a_seed_gives_the_same_paths_in_every_release() {
    let home = Home::new();
    for line in include_str!("../data/seeded-paths.tsv").lines().filter(|l| !l.starts_with('#')) {
        let (flags, path) = line.split_once('\t').unwrap();
        assert_eq!(home.text(&format!("lastpeg-query sample {flags}")).lines().last(), Some(path));
    }
}

#[test]
fn threads_kernels_and_transition_files_change_no_path() {
    let home = Home::new();
    home.text("lastpeg explore --board triangle21 --store with");
    home.text("lastpeg explore --board triangle21 --store without --no-transitions");
    for method in ["uniform", "stepwise"] {
        let line = format!("lastpeg-query sample --seed 9 --method {method}");
        let expected = home.text(&format!("{line} -n 5000 --store with --threads 1"));
        let mut other = home.command(&format!("{line} -n 5000 --store without --threads 7"));
        assert!(Output::of(other.env("LASTPEG_KERNEL", "portable")).stdout == expected);
        assert!(expected.starts_with(&home.text(&format!("{line} -n 3 --store with"))));
    }
}

#[test]
fn a_drawn_seed_is_told_and_repeats() {
    let home = Home::new();
    let drawn = home.run("lastpeg-query sample -n 3 --board triangle15");
    let seed = drawn.stderr.lines().find_map(|line| line.strip_prefix("seed ")).unwrap();
    assert_eq!(
        home.text(&format!("lastpeg-query sample -n 3 --board triangle15 --seed {seed}")),
        drawn.stdout
    );
}

#[test]
fn paths_start_from_any_position_and_can_be_drawn() {
    let (home, puzzle) = (Home::new(), Puzzle::named("triangle15").unwrap());
    let from = puzzle.board().full().toggled(puzzle.board().hole("a3").unwrap());
    for method in ["uniform", "stepwise"] {
        let flags = format!("--board triangle15 --from {from} --method {method} -n 12 --json");
        let paths = home.text(&format!("lastpeg-query sample {flags} --pictures {method}"));
        for path in records(&paths) {
            assert_eq!(replay(puzzle.board(), from, strings(&path["jumps"])).pegs(), 1);
        }
        assert_eq!(std::fs::read_dir(home.path(method)).unwrap().count(), 12);
        assert!(
            std::fs::read(home.path(method).join("solution-01.png"))
                .unwrap()
                .starts_with(b"\x89PNG")
        );
    }
    let at_goal = home.json("lastpeg-query sample --board triangle15 --from 1");
    assert!(strings(&at_goal["jumps"]).is_empty());
}
