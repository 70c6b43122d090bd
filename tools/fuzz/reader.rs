//! Any text as a position, a board, a deal and a batch, under any flags.

use std::sync::LazyLock;

use lastpeg::accordion::Row;
use lastpeg::base::Lines;
use lastpeg::batch::Batch;
use lastpeg::peg::{Puzzle, Setup};
use lastpeg::{Error, ErrorKind};

static PUZZLES: LazyLock<Vec<Puzzle>> =
    LazyLock::new(|| Puzzle::names().flat_map(Puzzle::named).collect());

/// The first three bytes choose what the text is, the board, and the flags.
pub fn check(input: &[u8]) {
    let Some((choices, bytes)) = input.split_first_chunk() else { return };
    let [kind, board, flags] = choices.map(usize::from);
    let text = String::from_utf8_lossy(bytes).into_owned();
    let board = PUZZLES[board % PUZZLES.len()].board();
    let mut setup = Setup::default();
    setup.board = Some(board.name().to_owned());
    setup.numbered = [None, Some(0), Some(1)][flags % 3];
    match flags / 3 % 8 {
        choice @ 1..=3 => setup.peg = Some(['o', '1', 'A'][choice - 1]),
        choice @ 4.. => setup.symbols = Some(["120", "ox#", "O_ ", "# -1"][choice - 4].to_owned()),
        _ => {}
    }
    let lines = || Lines::new("fuzz", bytes);
    match kind % 8 {
        0 => setup.start = Some(text),
        1 => setup.goal = Some(text),
        kind @ 2..=4 => {
            setup.board = Some(text);
            setup.lattice = (kind == 3).then(|| "triangular".to_owned());
            setup.vacate = (kind == 4).then(|| "b2".to_owned());
        }
        5 => {
            let (board, notation) = (board.numbered(setup.numbered), setup.notation().unwrap());
            return Batch::of_positions(lines(), &board, notation)
                .answers(|text| notation.position(&board, text, &mut Vec::new()))
                .for_each(|answer| drop(answer.unwrap()));
        }
        6 => {
            return Batch::of_deals(lines())
                .answers(str::parse::<Row>)
                .for_each(|answer| drop(answer.unwrap()));
        }
        _ => return drop(Row::pysol_range(&text).map(|mut rows| rows.next().unwrap())),
    }
    match setup.resolve(&mut Vec::new()) {
        Ok(puzzle) => {
            let (board, start) = (puzzle.board(), puzzle.start());
            assert_eq!(board.read_position(&board.grid(start), None).unwrap().value, start);
        }
        Err(error) => assert_is_bad_input(&error),
    }
}

/// A board of lines, and on the last line of the text, a position or a jump on it.
pub fn check_lines(text: &str) {
    let (json, last) = text.rsplit_once('\n').unwrap_or((text, ""));
    let mut setup = Setup::default();
    (setup.board, setup.lattice) = (Some(json.to_owned()), Some("lines".to_owned()));
    let puzzle = match setup.resolve(&mut Vec::new()) {
        Ok(puzzle) => puzzle,
        Err(error) => return assert_is_bad_input(&error),
    };
    let (board, start) = (puzzle.board(), puzzle.start());
    assert_eq!(puzzle.setup().resolve(&mut Vec::new()).unwrap(), puzzle);
    assert!(board.jumps().iter().all(|jump| board.jump(&jump.to_string()).unwrap() == *jump));
    for (_, text) in
        board.notations(start).iter().filter(|(name, _)| ["number", "pegs"].contains(name))
    {
        assert_eq!(board.read_position(text, None).unwrap().value, start);
    }
    drop((board.jump(last), board.read_position(last, None)));
    assert!(lastpeg::render::board_text(board, start, None, false).lines().count() > 0);
}

fn assert_is_bad_input(error: &Error) {
    assert_eq!(error.kind(), ErrorKind::Input, "{error}");
    assert!(!error.to_string().contains('\n'), "{error}");
}
