//! Holes by number, and symbols that are named.

use lastpeg::formats::Notation;
use serde_json::Value;

use super::{GAME, named, respelt};
use crate::common::Home;

#[test]
fn holes_count_row_by_row_from_one_or_zero() {
    for first in [0, 1] {
        let board = named("english").numbered(Some(first));
        for (name, place) in [("c1", 0), ("e1", 2), ("a3", 6), ("d4", 16), ("e7", 32)] {
            let number = (first + place).to_string();
            assert_eq!(board.hole(name).unwrap().to_string(), number);
            assert_eq!(board.hole(&number).unwrap(), board.hole(name).unwrap());
        }
        assert!(board.hole(&(first + 33).to_string()).is_err());
        assert!(board.jumps().iter().all(|&jump| board.jump(&jump.to_string()).unwrap() == jump));
    }
}

#[test]
fn lists_of_pegs() {
    let board = named("english").numbered(Some(1));
    let read = |text| board.read_position(text, None).map(|reading| reading.value);
    let pegs = named("english").read_position("c2 c3 d3 d4", None).unwrap().value;
    for text in [
        "4 9 10 17",
        "17,10,9,4",
        "[4, 9, 10, 17]",
        "pegs: 4 9 10 17",
        "4 9 10 17 0",
        "4\n4 9 10 17",
    ] {
        assert_eq!(read(text).unwrap(), pegs, "{text}");
    }
    for (text, cause) in
        [("4 9 9", "listed twice"), ("4 34", "no hole '34'"), ("c2 a1", "no hole 'a1'")]
    {
        assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn answers_name_holes_as_asked_whatever_built_the_cache() {
    let (numbered, lettered) = (named("triangle10").numbered(Some(1)), named("triangle10"));
    let by_number = |text: &str| {
        let holes = lettered.holes().iter().map(ToString::to_string);
        let number = |hole: &str| numbered.hole(hole).unwrap().to_string();
        holes.fold(text.to_owned(), |text, hole| text.replace(&hole, &number(&hole)))
    };
    for flags in [["", "--numbered"], ["--numbered", ""]] {
        let home = Home::new();
        home.text(&format!("lastpeg explore --board triangle10 --goal b2 {}", flags[0]));
        for verb in
            ["solve", "hints", "shortest", "step", "sample --seed 1", "solve a1,a2,b2", "info"]
        {
            let ask = |flag| -> Value {
                home.json(&format!("lastpeg-query {verb} --board triangle10 --goal b2 {flag}"))
            };
            let mut answers = flags.map(|flag| ask(flag).to_string());
            answers.rotate_left(usize::from(!flags[0].is_empty()));
            assert_ne!(answers[0], answers[1]);
            assert_eq!(by_number(&answers[0]), answers[1], "{verb}");
        }
    }
}

#[test]
fn named_symbols_leave_nothing_to_guess() {
    let board = named("english");
    let read = |text: &str, symbols: &str| {
        let (mut notation, mut notes) = (Notation::default(), Vec::new());
        notation.symbols = Some(symbols.parse().unwrap());
        notation.position(&board, text, &mut notes).map(|position| (board.grid(position), notes))
    };
    for symbols in
        [["1", "2", "0"], ["2", "0", "1"], [".", "x", "_"], ["o", "_", " "], ["9", "7", "B"]]
    {
        for between in ["", " ", ","] {
            let text = respelt(GAME, symbols, between, "\n");
            assert_eq!(
                read(&text, &symbols.concat()).unwrap(),
                (GAME.to_owned(), vec![]),
                "{text}"
            );
        }
    }
    assert!(read(GAME, "120").unwrap_err().to_string().contains("not one of the symbols"));
    for bad in ["", "12", "1200", "110", " 12", "1/0"] {
        assert!(bad.parse::<lastpeg::peg::Symbols>().is_err(), "{bad}");
    }
}

#[test]
fn symbols_for_a_start_leave_a_written_board_alone() {
    let home = Home::new();
    let shown = home.json("lastpeg-query show --board _x_/xxx --start 010/121 --symbols 120");
    assert_eq!(shown["grid"], "_x_/x.x");
}
