//! The fuzz targets, chosen by `LASTPEG_FUZZ`. `tools/fuzz/run` builds this for libFuzzer; built
//! plainly, it replays the inputs that it is given.
#![cfg_attr(fuzzing, no_main)]

mod forgery;
mod reader;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use lastpeg::accordion::{Dealer, Row, RuleSet};
use lastpeg::coach::Review;
use lastpeg::peg::{Puzzle, Setup};
use lastpeg::{Cache, ErrorKind, Silent, Solver};

fn check(input: &[u8]) {
    static TARGET: LazyLock<String> =
        LazyLock::new(|| std::env::var("LASTPEG_FUZZ").unwrap_or_default());
    static PUZZLES: LazyLock<Vec<Puzzle>> =
        LazyLock::new(|| Puzzle::names().flat_map(Puzzle::named).collect());
    let Some((&choice, rest)) = input.split_first() else { return };
    let (text, peg) = (String::from_utf8_lossy(rest), (choice >= 240).then_some('o'));
    match TARGET.as_str() {
        "store" => forgery::check(input, &std::env::temp_dir().join("lastpeg-fuzz")),
        "reader" => reader::check(input),
        "position" => {
            let board = PUZZLES[usize::from(choice) % PUZZLES.len()].board();
            drop((board.hole(&text), board.jump(&text)));
            if let Ok(read) = board.read_position(&text, peg) {
                assert_eq!(
                    board.read_position(&board.grid(read.value), None).unwrap().value,
                    read.value
                );
            }
        }
        "board" => {
            let lattice = ["square", "triangular", "diagonal"][usize::from(choice % 3)];
            let mut setup = Setup::default();
            (setup.board, setup.lattice, setup.peg) =
                (Some(text.into()), Some(lattice.into()), peg);
            if let Ok(puzzle) = setup.resolve(&mut Vec::new()) {
                let (board, start) = (puzzle.board(), puzzle.start());
                assert_eq!(board.read_position(&board.grid(start), None).unwrap().value, start);
            }
        }
        "lines" => reader::check_lines(&text),
        "moves" => {
            // No time is given, so that only the reader and the rules are at work.
            let (puzzle, mut notes) = (&PUZZLES[usize::from(choice) % PUZZLES.len()], Vec::new());
            let puzzle = puzzle.numbered((choice >= 128).then_some(1));
            let solver = Solver::read_only(puzzle.clone(), Cache::at("none"))
                .with_time_limit(Duration::ZERO);
            let (row, listener) = (Row::seeded(1, 0).first(9).unwrap(), Arc::new(Silent));
            for review in [
                Review::of_pegs(&solver, puzzle.start(), &text, &mut notes, listener.clone()),
                Review::of_cards(row, &text, None, None, &mut notes, listener),
            ] {
                assert!(review.err().is_none_or(|error| error.kind() != ErrorKind::Internal));
            }
        }
        "cards" => {
            let rules = RuleSet::ALL[usize::from(choice) % RuleSet::ALL.len()];
            if let Ok(row) = Dealer::new().rules(rules).parse(&text) {
                assert!(row.moves().all(|played| row.play(played).is_ok()));
            }
            if let Ok(row) = text.parse::<Row>() {
                assert_eq!(row.to_string().parse::<Row>().unwrap(), row);
            }
        }
        _ => panic!("set LASTPEG_FUZZ to store, reader, position, board, lines, moves or cards"),
    }
}

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|input: &[u8]| check(input));

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    std::env::args_os().skip(1).try_for_each(|path| std::fs::read(path).map(|input| check(&input)))
}
