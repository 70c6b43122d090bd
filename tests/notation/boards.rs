//! Board files.

use lastpeg::peg::Lattice::{self, Square, Triangular};
use lastpeg::peg::{Puzzle, Setup};

use super::{GAME, assert_none, board_file, pasted_forms, respelt};

fn read(text: &str, lattice: Lattice) -> Result<(String, Option<String>), String> {
    let (puzzle, note) =
        board_file(text, lattice, Setup::default()).map_err(|error| error.to_string())?;
    Ok((puzzle.board().grid(puzzle.start()), note))
}

#[test]
fn pasted_forms_draw_the_english_board() {
    let faults = pasted_forms().into_iter().filter_map(|text| {
        let found = read(&text, Square);
        (found != Ok((GAME.to_owned(), None))).then(|| format!("{text} => {found:?}"))
    });
    assert_none(&faults.collect::<Vec<_>>());
}

#[test]
fn shapes_of_every_kind() {
    let triangle = "x___/.x__/xx._/x.xx";
    let hexagon = "xx_/x.x/_xx";
    let faults = [
        ("x", Square, "x", None),
        ("# 3x3\nxx.", Square, "xx.", None),
        ("110\n", Square, "xx.", None),
        ("1 1 0 1", Square, "xx.x", None),
        ("[1, 1, 0]", Square, "xx.", None),
        ("[1; 1; 0]", Square, "x/x/.", None),
        ("x\nx\n.", Square, "x/x/.", None),
        ("0 1\n1 1", Square, ".x/xx", None),
        ("1 1 1\n0 1 1\n1 1 0", Square, "xxx/.xx/xx.", None),
        ("1 xx.\n2 xxx", Square, "xx./xxx", None),
        ("xx.  .xx", Square, "xx.__.xx", None),
        ("x x .     . x x", Square, "xx.__.xx", None),
        ("x,,x,,.", Square, "x_x_.", None),
        ("x_x_.", Square, "x_x_.", None),
        ("____/__xx./_xx", Square, "_xx./xx__", None),
        ("xx.\n\nxxx\n\n.xx", Square, "xx./xxx/.xx", Some("blank lines")),
        ("oo.\n ooo", Square, "xx._/_xxx", Some("--peg")),
        ("0 1 1 0\n1 1 -1 1", Square, "_xx_/xx.x", Some("'0' was read as off")),
        ("-1 1 1 -1\n1 1 0 1", Square, "_xx_/xx.x", Some("'-1' was read as off")),
        (".**\n\n*O*", Square, "_xx/x.x", Some("blank lines")),
        ("#x#\nxxx", Square, "_x_/xxx", Some("'#' was read as off")),
        ("010\n111\n010", Square, ".x./xxx/.x.", Some("--symbols '1.0'")),
        ("x\n.x\nxx.\nx.xx", Triangular, triangle, None),
        ("x\n. x\nx x .\nx . x x", Triangular, triangle, None),
        ("   x\n  . x\n x x .\nx . x x", Triangular, triangle, None),
        ("1     x\n2    . x\n3   x x .\n4  x . x x\n  a b c d", Triangular, triangle, None),
        (",,,1,,,\n,,0,,1,,\n,1,,1,,0,\n1,,0,,1,,1", Triangular, triangle, None),
        ("[[1],[0,1],[1,1,0],[1,0,1,1]]", Triangular, triangle, None),
        ("x\n  . x\n x x .\nx . x x", Triangular, triangle, Some("as a triangle")),
        (" x x\nx . x\n x x", Triangular, hexagon, None),
        ("xx\nx.x\n xx", Triangular, hexagon, None),
        ("x x x\n x x\n  .", Triangular, "xxx/_xx/__.", None),
    ]
    .into_iter()
    .filter_map(|(text, lattice, grid, note)| match (read(text, lattice), note) {
        (Ok((found, None)), None) if found == grid => None,
        (Ok((found, Some(noted))), Some(note)) if found == grid && noted.contains(note) => None,
        (other, _) => Some(format!("{text} => {other:?}")),
    });
    assert_none(&faults.collect::<Vec<_>>());
}

#[test]
fn the_largest_board_has_128_holes() {
    let row: Puzzle = "x".repeat(64).parse().unwrap();
    assert_eq!(row.start().to_string(), u64::MAX.to_string());
    assert_eq!(row.board().hole("aa1").unwrap().column(), 26);
    let error = read(&"xxxxxxxx\n".repeat(17), Square).unwrap_err();
    assert!(error.ends_with(": line 17: the board has 136 holes; the largest accepted has 128"));
}

#[test]
fn positions_of_128_holes_read_back_from_every_notation() {
    let text = format!("xx.xxxxxxxxxxxxx\n{}", "xxxxxxxxxxxxxxxx\n".repeat(7));
    let puzzle: Puzzle = text.parse().unwrap();
    let (board, start) = (puzzle.board(), puzzle.start());
    assert_eq!(start.to_string(), (u128::MAX - (1 << 111)).to_string());
    for (name, text) in board.notations(start) {
        assert_eq!(board.read_position(&text, None).unwrap().value, start, "{name}");
    }
    let too_large = board.read_position(&format!("{}0", u128::MAX), None).unwrap_err();
    assert!(too_large.to_string().contains("too large"), "{too_large}");
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let wide = format!("x{}x", "_".repeat(300));
    let unindented = GAME.replace('_', "").replace('/', "\n");
    let lettered = respelt(GAME, ["A", "B", " "], "", "\n");
    let faults = [
        ("\n\n", "the text is empty"),
        ("hello world", "no grid"),
        ("...", "no pegs"),
        ("#DIV/0!,1,1\n1,0,1", "line 1"),
        ("1,0,1\nabout 1,1,1", "line 2: 'about 1' is not one cell"),
        ("inf 1 1\n1 0 1", "line 1: unknown character"),
        ("xqx\nxx.", "line 1: unknown character 'q'"),
        ("xx.\nxx?", "line 2: unknown character '?'"),
        ("xxx\nxox\nx.x\nx.x", "line 2: unexpected character 'o'"),
        ("  x\n x x\nx . x", "line 2: the cells do not line up"),
        ("0 1\n1 -1", "can be read as _x/x., with '1' as a peg, '-1' as an empty hole"),
        ("xx.\n\n.xx", "there are 2 grids"),
        ("xx. .x\nxxx xx", "2 grids side by side"),
        ("xx,\n,,,\nx,x", "','"),
        ("[[1,1,0],1,[1,1,1]]", "'1' is not in any row's brackets"),
        (&unindented, "as those of the board english"),
        ("[x][x][.]", "round them all"),
        (&wide, "spans more than 256"),
        (&lettered, "unknown character 'A'"),
    ]
    .into_iter()
    .filter_map(|(text, cause)| match read(text, Square) {
        Err(error) if error.contains(cause) => None,
        other => Some(format!("{text} => {other:?}")),
    });
    assert_none(&faults.collect::<Vec<_>>());
}
