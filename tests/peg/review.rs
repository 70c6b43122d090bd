//! Reviews of games, against a plain search.

use std::fs;
use std::sync::Arc;

use lastpeg::coach::Review;
use lastpeg::peg::Puzzle;
use lastpeg::{Cache, Silent, Solver};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use serde_json::json;

use super::replay;
use crate::common::{Home, Output};
use crate::plain::peg::Plain;

#[test]
fn the_first_losing_jump_of_random_games_is_that_of_a_plain_search() {
    let (home, puzzle) = (Home::new(), Puzzle::named("triangle21").unwrap());
    let (board, solver) =
        (puzzle.board(), Solver::new(puzzle.clone(), Cache::at(home.path("cache"))));
    let (mut random, mut known, mut lost) = (ChaCha8Rng::seed_from_u64(1), Plain::new(&puzzle), 0);
    for length in (0..80).map(|game| game % 20) {
        let (mut positions, mut jumps) = (vec![puzzle.start()], Vec::new());
        while let open @ [_, ..] = &board.successors(positions[jumps.len()]).collect::<Vec<_>>()[..]
            && jumps.len() < length
        {
            let (jump, next) = open[random.next_u32() as usize % open.len()];
            jumps.push(jump.to_string());
            positions.push(next);
        }
        let text = jumps.join(" ");
        let review =
            Review::of_pegs(&solver, puzzle.start(), &text, &mut Vec::new(), Arc::new(Silent))
                .unwrap();
        let first_losing = positions.iter().position(|&at| !known.wins(at));
        assert_eq!((review.legal, review.first_losing), (true, first_losing), "{text}");
        assert_eq!(review.end, positions[jumps.len()].to_string());
        if let Some(mistake) = review.mistake {
            let before = positions[mistake.after];
            let kept = board.successors(before).filter(|step| known.wins(step.1));
            let (mut kept, mut instead) =
                (Vec::from_iter(kept.map(|step| step.0.to_string())), mistake.instead);
            kept.sort();
            instead.sort();
            assert_eq!((instead, &mistake.name), (kept, &jumps[mistake.after]));
            assert_eq!(replay(board, before, mistake.line.iter().map(String::as_str)).pegs(), 1);
            assert!(mistake.undecided.is_empty());
            lost += 1;
        }
    }
    assert!((20..70).contains(&lost), "{lost}");
}

#[test]
fn the_program_reviews_what_it_prints_and_counts_moves_as_they_are_written() {
    let home = Home::new();
    let review = |flags: &str, moves: &str| {
        let mut command = home.command(&format!("lastpeg-query review --json {flags} --moves"));
        let output = Output::of(command.arg(moves));
        let record: serde_json::Value = serde_json::from_str(&output.stdout).expect(&output.stderr);
        json!(
            ["legal", "won", "first_illegal", "first_losing", "was_solvable"]
                .map(|field| &record[field])
        )
    };
    for verb in ["solve pyramid --json", "shortest pyramid --json", "sample pyramid"] {
        fs::write(home.path("game"), home.text(&format!("lastpeg-query {verb}"))).unwrap();
        assert_eq!(review("pyramid", "game"), json!([true, true, null, null, true]), "{verb}");
    }
    // The quickest way to lose the central game takes four jumps.
    assert_eq!(review("", "d2-d4 d5-d3 b4-d4 d3-d5"), json!([true, false, null, 4, true]));
    assert_eq!(review("", "d2-d4 d5-d3 d7-d5-d3"), json!([false, false, 3, null, true]));
    assert_eq!(review("", "d2-d4, a1-a3"), json!([false, false, 2, null, true]));
    assert_eq!(review("", "d1-d4"), json!([false, false, 1, null, true]));
    assert_eq!(review("", ""), json!([true, false, null, null, true]));
    assert_eq!(review("--goal c4", "d2-d4"), json!([true, false, null, null, false]));
    assert_eq!(
        review("--board xx.x.x --goal any", "a1-c1-e1 e1-a1"),
        json!([false, false, 2, null, true])
    );

    home.fails("lastpeg-query review --moves game.txt", 2, "cannot open game.txt");
    home.fails("lastpeg-query review --moves hello", 2, "'hello' is not a move such as d2-d4");
    home.fails("lastpeg-query review --moves 5-99", 2, "'5-99' is not a move");
    home.fails("lastpeg-query review - --moves -", 2, "");
}

/// With no time, only what takes no search is decided: here, an end with no jump left.
#[test]
fn a_review_that_a_limit_cuts_short_gives_a_range() {
    let home = Home::new();
    let fields = ["first_losing", "lost_between", "was_solvable", "solvable"];
    for (moves, between, solvable, words) in [
        ("d2-d4", json!([1, null]), json!(null), "could ever be won is unknown"),
        ("d6-d4,d3-d5,d1-d3,f4-d4,c4-e4,a4-c4", json!([1, 6]), json!(false), "one of moves 1 to 6"),
    ] {
        let line = format!("lastpeg-query review --time-limit 0 --moves {moves}");
        let record = home.json(&line);
        assert_eq!(json!(fields.map(|it| &record[it])), json!([null, between, null, solvable]));
        assert!(home.text(&line).contains(words), "{line}");
    }
}
