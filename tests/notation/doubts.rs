//! Text that has more than one reading gets a note or an error, and never a silent guess.

use lastpeg::peg::Setup;

use super::assert_none;

/// The start's grid and the notes, or the error. `fields` are of the setup, as in `lattice=square`.
fn read(fields: &str, board: &str) -> String {
    let field = |field: &str| field.split_once('=').map(|(name, to)| (name.into(), to.into()));
    let mut fields: serde_json::Map<_, _> = fields.split(' ').flat_map(field).collect();
    fields.insert("board".into(), board.into());
    let (setup, mut notes): (Setup, _) = (serde_json::from_value(fields.into()).unwrap(), vec![]);
    match setup.resolve(&mut notes) {
        Ok(puzzle) => notes.iter().fold(puzzle.board().grid(puzzle.start()), |all, note| {
            format!("{all} ({})", note.advising("--"))
        }),
        Err(error) => format!("error ({error})"),
    }
}

/// Each case has fields, a board, its grid or `error`, and part of what must be said of it, if anything.
fn check(cases: &[(&str, &str, &str, &str)]) {
    let faults = cases.iter().filter_map(|&(fields, board, grid, said)| {
        let found = read(fields, board);
        let is_right = match found.split_once(' ') {
            Some((found, notes)) => found == grid && !said.is_empty() && notes.contains(said),
            None => found == grid && said.is_empty(),
        };
        (!is_right).then(|| format!("{board} => {found}"))
    });
    assert_none(&faults.collect::<Vec<_>>());
}

#[test]
fn no_line_is_dropped_in_silence() {
    check(&[
        ("", "xxx\nxxx\nx.x\nxqz", "xxx/xxx/x.x", "line 4: 'xqz' was passed over"),
        ("", "xxx\nx.x\nXYZ", "xxx/x.x", "line 3: 'XYZ' was passed over"),
        ("", "xx.x first row\nxxxx", "error", "line 1: 'xx.x first row' is not a row"),
        ("", "*** Level 10 ***\n**.\n***", "xx./xxx", ""),
        ("", "Level 1\nxxx\nx.x", "xxx/x.x", ""),
        ("", "2 3\n1 1 1\n1 0 1", "xxx/x.x", ""),
        ("", "3\n110\n111\n111", "xx./xxx/xxx", "'3' was passed over"),
        ("lattice=triangular", "3\n0\n1 1\n1 1 1", ".__/xx_/xxx", "'3' was passed over"),
        ("", "1\n1 1 0 1", "error", "x___/xx.x; or as xx.x"),
        ("", "1 1 0\n1 1 1\n0 0", "error", "xx./xxx/.._; or as xx./xxx"),
        ("", "3x1:PPH\nx.x", "xx.", "line 2: 'x.x' was passed over"),
        ("", "My game\n3x1:PPH", "xx.", ""),
        ("", "xxx\nx.x # xx", "error", "grids side by side"),
        ("", "xx.\n#VALUE!", "error", "line 2: '#VALUE!' is a spreadsheet's error"),
        ("", "Err:502\nxx.", "error", "line 1: 'Err:502' is a spreadsheet's error"),
    ]);
}

#[test]
fn several_grids_are_not_joined_in_silence() {
    check(&[
        ("", "[[1,1,0],[1,1,1]]\n[[1,0,1],[1,1,1]]", "error", "there are 2 grids"),
        ("", "[[[1,1,0]],[[1,0,1]],[[0,1,1]]]", "error", "there are 3 grids"),
        ("", r#"{"start": [[1,1,0]], "goal": [[0,0,1]]}"#, "error", "there are 2 grids"),
        ("", "A = [1 1\n1 -1]\nB = [1 1\n-1 1]", "error", "there are 2 grids"),
        ("", "[1, 1, 0]\n[1, 1, 1]", "xx./xxx", ""),
        ("", "xx.\nxxx\n===\n.xx\nxxx", "error", "there are 2 grids"),
        ("", "+---+\n|xx.|\n+---+\n|xxx|\n+---+", "xx./xxx", ""),
        ("", "xx.\nxxx\n\n.xx\nxxx", "error", "there are 2 grids"),
    ]);
}

#[test]
fn matrices_masks_and_indexes() {
    check(&[
        ("", "0 1 0\n1 2 1\n0 1 0", "_x_/x.x/_x_", "'0' as off the board"),
        ("", "2 1 2\n1 0 1\n2 1 2", "_x_/x.x/_x_", "'2' was read as off"),
        ("", "1 1 0\n1 2 1", "xx./x_x", "--symbols 120"),
        ("symbols=120", "1 1 0\n1 2 1", "xx_/x.x", ""),
        ("", "1 1 2 1", "xx.x", "'2' as an empty hole"),
        ("vacate=b2", "0 1 0\n1 1 1\n0 1 0", "_x_/x.x/_x_", "'0' was read as off"),
        ("vacate=b2", ".#.\n###\n.#.", "_x_/x.x/_x_", "'.' was read as off"),
        ("vacate=b2", "1 1 0\n1 1 1\n1 1 1", "xxx/x.x/xxx", ""),
        ("", "1,1,0\n1,NaN,1", "xx./x_x", ""),
        ("", ",0,1,2\n0,1,1,0\n1,1,1,1\n2,1,1,1", "xx./xxx/xxx", ""),
        ("", "0,1,1,0\n1,1,1,1\n2,1,1,1\n3,1,1,1", "xx./xxx/xxx/xxx", ""),
        ("", "0,1,1,0\n1,1,1,1\n2,1,1,1", "error", "if an index was passed over"),
    ]);
}

#[test]
fn rings_crosses_and_underscores() {
    check(&[
        ("", "ooo\noxo", ".../.x.", "give --peg o"),
        ("", "ooxo", "error", "read as ..x., with 'x' as a peg"),
        ("peg=o", "ooo\noxo", "xxx/x.x", ""),
        ("", "ooo\no_o", "xxx/x.x", "'_' was read as an empty hole"),
        ("", "O O _ _", "xx..", "'_' was read as an empty hole"),
        ("", "_ O O _", ".xx.", "'_' was read as an empty hole"),
        ("", "##o##\n#o_o#\n##o##", "_x_/x.x/_x_", "--symbols '#o_'"),
        ("", "oo#\no_o", "..x/._.", "give --symbols 'o_#'"),
        ("", "##__\n####", "xx../xxxx", "'_' was read as an empty hole"),
        ("", "xxx\nx_x", "xxx/x_x", "the start has no empty hole"),
    ]);
}

#[test]
fn triangles() {
    let triangular = "lattice=triangular";
    check(&[
        (triangular, "xxx\nx.\nx", "xxx/_x./__x", "on its point"),
        (triangular, "x x x\n x .\n  x", "xxx/_x./__x", ""),
        (triangular, "1 1 1\n1 0 2\n1 2 2", "xxx/_x./__x", "on its point"),
        (triangular, "1 0 0 0\n0 1 0 0\n1 1 1 0\n1 1 1 1", "error", "the board triangle10"),
        (triangular, "xx\nx.x\nxx", "xx_/x.x/xx_", "flush left"),
        ("", "xxx\nx.\nx", "xxx/x._/x__", "--lattice triangular"),
        ("lattice=square", "xxx\nx.\nx", "xxx/x._/x__", ""),
        ("start=xxxx/x.x/xx/x", "triangle10", "x___/xx__/x.x_/xxxx", "from its last row up"),
    ]);
}

#[test]
fn numbers_that_could_be_holes() {
    let start = ".___/xx__/xxx_/xxxx";
    check(&[
        ("vacate=a1 goal=10", "triangle10", start, "give --numbered"),
        ("vacate=a1 goal=23", "triangle10", start, "a hole is named as in b3"),
        ("vacate=a1 goal=96", "triangle10", start, ""),
        ("goal=2,3", "triangle10", "error", "holes are named as in b3"),
        ("start=x/xx/xxx/xxxx/xx.xx", "triangle10", "error", "fits the board triangle15"),
    ]);
}
