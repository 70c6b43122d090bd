//! Help for those who copy a position from a wooden board, and follow a solution on it.

use std::collections::HashSet;

use lastpeg::Solver;
use lastpeg::peg::Puzzle;

use crate::common::Home;

const MISCOPIED: &str = "__xx./__x.x/xxxx.../xx.xxx./x.xx.../__.x./__...";

#[test]
fn the_near_positions_are_those_that_a_game_reaches() {
    let puzzle = Puzzle::named("triangle15").unwrap();
    let (board, solver) = (puzzle.board(), Solver::from(puzzle.clone()));
    let (mut reached, mut open) = (HashSet::new(), vec![puzzle.start()]);
    while let Some(position) = open.pop() {
        if reached.insert(position) {
            open.extend(board.successors(position).map(|it| it.1));
        }
    }
    let all = (0..1 << 15).step_by(37).map(|number| board.position(number).unwrap());
    for position in all.filter(|it| it.pegs() < 14) {
        let changed = board.holes().iter().map(|&hole| position.toggled(hole));
        let wanted =
            changed.filter(|it| reached.contains(it)).map(|it| (it, solver.solvable(it).ok()));
        let wanted = (!reached.contains(&position)).then(|| HashSet::<_>::from_iter(wanted));
        let found = solver.near(position).unwrap();
        assert_eq!(
            found.map(|near| near.iter().map(|it| (it.position, it.solvable)).collect()),
            wanted
        );
    }
}

#[test]
fn a_miscopied_peg_is_told_first_but_not_of_a_puzzle_of_its_own() {
    let home = Home::new();
    let near = home.json(&format!("lastpeg-query solvable {MISCOPIED}"))["near"].clone();
    for verb in ["solve", "solvable", "hints", "count", "shortest"] {
        let text = home.text(&format!("lastpeg-query {verb} {MISCOPIED}"));
        let first = text.split("\n\n").nth(2).unwrap();
        assert!(first.starts_with("No game from the start"), "{text}");
        assert!(first.contains(&format!("peg in {}", near[0]["hole"].as_str().unwrap())), "{text}");
    }
    for own in [&format!("--start {MISCOPIED} --goal d4"), "diamond --goal c1", "8589934590"] {
        assert!(!home.text(&format!("lastpeg-query solve {own}")).contains("No game"), "{own}");
        assert!(home.json(&format!("lastpeg-query solvable {own}")).get("near").is_none(), "{own}");
    }
}

#[test]
fn a_game_from_another_vacancy_is_not_only_called_miscopied() {
    // Six jumps into the central game, on a board whose own start has c1 empty.
    let question =
        "lastpeg-query solvable __xx./_xx.xx/xxxx..x/xxxxxxx/xxxxx../_xxx.x/__xxx --board french";
    let home = Home::new();
    let text = home.text(question);
    assert!(text.contains("Or the game may have begun with d1, a4, d4, g4 or d7 empty."), "{text}");
    assert!(!home.text(&format!("{question} --vacate d4")).contains("No game"));
}

#[test]
fn rows_or_holes_may_be_separate_arguments() {
    let home = Home::new();
    let shown = |text: &str| home.json(&format!("lastpeg-query show {text}"))["position"].clone();
    assert_eq!(shown(&MISCOPIED.replace('_', "").replace('/', " ")), shown(MISCOPIED));
    assert_eq!(shown("c3 d3 d4"), shown("c3,d3,d4"));
    assert_eq!(shown("--numbered 9 10 17"), shown("c3,d3,d4"));
    assert_eq!(shown("0 11 111 1111 --board triangle10"), "511");
}

#[test]
fn steps_draw_the_board_after_each_move() {
    let home = Home::new();
    for (verb, field) in [("solve", "jumps"), ("shortest", "moves")] {
        let (moves, mut played) =
            (home.json(&format!("lastpeg-query {verb} plus"))[field].clone(), Vec::new());
        let text = home.text(&format!("lastpeg-query {verb} plus --steps"));
        for (number, name) in (1..).zip(moves.as_array().unwrap()) {
            played.push(name.as_str().unwrap());
            let end = home.json(&format!("lastpeg-query review plus --moves {}", played.join(",")))
                ["end"]
                .clone();
            let shown = home.text(&format!("lastpeg-query show {}", end.as_str().unwrap()));
            let board = shown.split("\n\n").nth(1).unwrap();
            assert!(
                text.contains(&format!("\n{number}. {}\n{board}\n", played[number - 1])),
                "{text}"
            );
        }
        home.fails(&format!("lastpeg-query {verb} --steps --json"), 2, "--steps");
    }
}
