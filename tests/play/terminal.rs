//! Play through a pipe, a command a line.

use assert_cmd::cargo::cargo_bin_cmd;

fn played(command: &str, input: impl Into<Vec<u8>>) -> String {
    let home = tempfile::tempdir().unwrap();
    let mut program = cargo_bin_cmd!("lastpeg");
    program.args(command.split(' ')).env("LASTPEG_HOME", home.path()).write_stdin(input);
    String::from_utf8(program.assert().success().get_output().stdout.clone()).unwrap()
}

/// Checks that `output` has each of `parts`, one after another.
#[track_caller]
fn assert_says(output: &str, parts: &[&str]) {
    parts.iter().fold(output, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place in\n{output}")).1
    });
}

const TRIANGLE: &str = "play --board triangle15";

#[test]
fn a_game_is_won_by_typed_jumps_in_any_spelling() {
    let input = "\u{feff}a3-a1 c4-a2\rA5-A3\r\nb5 b3\nd5b5, b2>b4\r\na2 - a4\r\na4→c4 d4-b2\r\na1-c3-c5\r\nb5\r\nc5";
    let output = played(TRIANGLE, input);
    assert_says(
        &output,
        &["triangle15, a1 vacant", "Played a1-c3 c3-c5.", "1 peg. The game is won!"],
    );
    assert!(!output.contains(['\x1b', '✗']) && !output.contains("Not played"), "{output}");
}

#[test]
fn the_coach_has_three_levels_and_a_way_back() {
    let input = "a3-a1 c4-a2\ncoach moves\na1-a3\na4-a2\nback\ncoach off\na1-a3\n";
    let output = played(TRIANGLE, input);
    let (coached, alone) = output.split_once("only when asked").unwrap();
    assert_says(
        coached,
        &[
            "✓ The game can still be won.",
            "✗ a1-a3 loses",
            "✓ b5-b3 133 ways",
            "Played a1-a3.",
            "✗ The game can no longer be won.",
            "Went back to before a1-a3",
            "12 pegs.",
        ],
    );
    assert!(alone.contains("11 pegs.") && !alone.contains("be won"), "{alone}");
}

#[test]
fn a_game_that_never_could_be_won_has_a_reason_and_no_way_back() {
    let output = played(&format!("{TRIANGLE} --goal b2"), "a3-a1\n").replace('\n', " ");
    assert_says(&output, &["Played a3-a1.", "cannot be won. Why: the last peg could only end in"]);
    assert!(!output.contains("Type back") && !output.contains("no longer"), "{output}");
}

#[test]
fn undo_redo_hint_and_finish_work_on_one_history() {
    let input =
        "undo\nhint\na3-a1\nu\nr\nr\nfinish shortest\nhint\nrestart\nf random\nquit\nundo\n";
    let output = played(&format!("{TRIANGLE} --coach off"), input);
    assert_says(
        &output,
        &[
            "nothing to undo",
            "can still be won. Try ",
            "Took back a3-a1.",
            "Played a3-a1 again.",
            "nothing to redo",
            "The game is won!",
            "already won",
            "14 pegs.",
        ],
    );
    assert!(output.ends_with("The game is won!\n"), "{output}");
}

#[test]
fn mistakes_are_explained_and_change_nothing() {
    let input =
        b"d1-d3\nd4-d2\nd2-d4 d2-d4\nd2-d3\nz9\nd4\nd1\nd2 d4 f3\n\xff\ncoach x\nfinish x\n";
    let output = played("play --coach off", input);
    assert_says(
        &output,
        &[
            "d3 is taken",
            "d4 is empty",
            "d2 is empty",
            "must be in line",
            "no hole 'z9'",
            "d4 has several jumps: b4-d4 d2-d4 d6-d4 f4-d4",
            "no jump starts or ends at d1",
            "a jump is two holes",
            "is not a hole",
            "Type coach off",
            "random, shortest",
        ],
    );
    assert_eq!(output.matches(" pegs. ").count(), 1, "{output}");
}

#[test]
fn a_large_board_is_coached_from_its_first_move() {
    let output = played("play --board wiegleb --coach moves", "coach verdict\ne3-e5\nfinish\n");
    let winnable = "✓ The game can still be won.";
    let parts = [winnable, "✓ e3-e5 wins", "Played e3-e5.", winnable, "The game is won!"];
    assert_says(&output, &parts);
}

#[test]
fn a_proof_by_weights_is_drawn() {
    let output = played("play --board xx....x. --goal any", "why\n");
    assert_says(&output, &["cannot be won. Why: no jump raises", "Why it cannot be won: no jump"]);
    let drawings: Vec<_> = output.lines().filter(|line| line.contains('[')).collect();
    assert_eq!(drawings.len(), 2, "{output}");
    for drawing in drawings {
        let has_peg = drawing.split_whitespace().map(|cell| cell.starts_with('['));
        assert!(has_peg.eq("xx....x.".chars().map(|cell| cell == 'x')), "{output}");
    }
}

#[test]
fn accordion_has_the_same_coach() {
    let output = played("accordion play 2C 7C 7H --coach moves", "7H\nback\nfinish sweepers\n");
    let parts = ["✓ 7C>2C wins", "✗ 7H>7C loses", "No move is left", "before 7H>7C", "is won!"];
    assert_says(&output, &parts);
}
