//! Peg notations and pictures.

mod advice;
mod batches;
mod boards;
mod dialects;
mod doubts;
mod edits;
mod encodings;
mod files;
mod moves;
mod near;
mod numbered;
mod pictures;
mod positions;
mod properties;
mod sources;

use lastpeg::base::Note;
use lastpeg::peg::{Board, Lattice, Puzzle, Setup};

fn named(name: &str) -> Board {
    Puzzle::named(name).unwrap().board().clone()
}

/// A grid of `x`, `.` and `_` in other symbols, with other separators.
fn respelt(grid: &str, [peg, empty, off]: [&str; 3], cells: &str, rows: &str) -> String {
    let symbol = |cell| match cell {
        'x' => peg,
        '.' => empty,
        _ => off,
    };
    let row = |row: &str| row.chars().map(symbol).collect::<Vec<_>>().join(cells);
    grid.split('/').map(row).collect::<Vec<_>>().join(rows)
}

/// An English position with no symmetry, so that a turned or mirrored reading shows.
const GAME: &str = "__xx.__/__x.x__/xxxxx.x/xx..xxx/.xxxxxx/__xxx__/__.xx__";

/// Peg, empty and off, in notations that need no guess.
const SYMBOLS: [[&str; 3]; 16] = [
    ["x", ".", "_"],
    ["x", ".", " "],
    ["x", ".", "#"],
    ["1", "-1", "0"],
    ["1", "0", " "],
    ["1", "0", "2"],
    ["1", "0", "-1"],
    ["P", "O", " "],
    ["*", "O", "."],
    ["*", "o", " "],
    ["*", ".", " "],
    ["*", "-", " "],
    ["+", "-", " "],
    ["#", "0", " "],
    ["·", "o", " "],
    ["●", "○", " "],
];

/// [`GAME`] in each notation, with each separator and in each dress.
fn pasted_forms() -> Vec<String> {
    styles(GAME)
}

/// The same for any grid of seven rows and columns.
fn styles(grid: &str) -> Vec<String> {
    let mut forms = Vec::new();
    for symbols in SYMBOLS {
        for separator in ["", " ", "  ", "\t", ",", ", ", ";", " | "] {
            let plain = respelt(grid, symbols, separator, "\n");
            let each = |dress: &dyn Fn(usize, &str) -> String| -> String {
                (1..).zip(plain.lines()).map(|(number, line)| dress(number, line) + "\n").collect()
            };
            let gap = if separator.is_empty() { " " } else { separator };
            let header = |labels: &str| {
                let labels: Vec<_> = labels.split(' ').collect();
                format!(" {gap}{}\n", labels.join(separator))
            };
            let letter = |number: usize| char::from(b'@' + number as u8);
            forms.extend([
                plain.replace('\n', "/"),
                plain.replace('\n', "\r"),
                format!("\u{feff}{}\r\n\r\n", plain.replace('\n', "\r\n")),
                format!("My game, after 6 moves (3/4/2025)\n\n{plain}\nCan it be won?\n"),
                format!("# saved game\n```\n{plain}\n```"),
                format!("Game [draft]\n============\n{plain}"),
                format!("7 7\n{plain}"),
                each(&|_, line| format!("    {}", line.trim_end())),
                each(&|_, line| format!("\"{line}\"")),
                each(&|n, line| format!("{n}{gap}{line}")),
                header("a b c d e f g") + &each(&|n, line| format!("{n}{gap}{line}")),
                header("0 1 2 3 4 5 6") + &each(&|n, line| format!("{}{gap}{line}", n - 1)),
                header("1 2 3 4 5 6 7") + &each(&|n, line| format!("{}{gap}{line}", letter(n))),
                each(&|n, line| format!("{}{gap}{line}{gap}{0}", n)) + &header("A B C D E F G"),
                plain.clone(),
            ]);
        }
    }
    let spelt = |symbols, cells, rows| respelt(grid, symbols, cells, rows);
    let (octave, array) = (["1", "-1", "0"], ["1", "0", "2"]);
    forms.extend([
        format!("board = [{}];", spelt(octave, " ", "; ")),
        format!("% start\nB = [ {} ]; % done\n", spelt(octave, ", ", ";\n      ")),
        spelt(octave, " ", "; "),
        format!("ans =\n\n{}\n\n", spelt(["   1", "  -1", "   0"], "", "\n")),
        format!("[[{}]]", spelt(array, ",", "],[")),
        format!("{{\"board\": [\n [\n  {}\n ]\n]}}", spelt(array, ",\n  ", "\n ],\n [\n  ")),
        format!("int b[7][7] = {{\n{{{}}}\n}};", spelt(["1", "0", "-1"], ", ", "}, // a row\n{")),
        format!("array([[{}]], dtype=int8)", spelt(octave, ", ", "],\n       [")),
        format!("[[{}]]", spelt([" 1.", "-1.", " 0."], " ", "]\n [")),
        format!("[[{}]]", spelt(["true", "false", "null"], ", ", "], [")),
        format!("[[{}]]", spelt(["'P'", "'O'", "' '"], ", ", "],\n [")),
        format!("[\"{}\"]", spelt(["x", ".", " "], "", "\", \"")),
        format!("[\n  \"{}\"\n]", spelt(["1", "0", "2"], "", "\",\n  \"")),
        spelt(["1.000e+00", "-1.000e+00", "0.000e+00"], " ", "\n"),
        spelt(["1.0", "0.0", ""], ",", "\n"),
        format!("(({}))", spelt(array, ", ", "), (")),
        format!("[{}]", spelt(array, ",", "],[")),
        format!("b = [{}]", spelt(octave, " ", "; ...\n")),
        format!("V1,V2,V3,V4,V5,V6,V7\n{}", spelt(octave, ",", "\n")),
        format!("2025-03-04\n{grid}"),
        (1..)
            .zip(spelt(octave, ",", "\n").lines())
            .fold("row,1,2,3,4,5,6,7".into(), |text, (n, row)| format!("{text}\n\"{n}\",{row}")),
        spelt(["1E+00", "-1E+00", "0E+00"], ",", "\n"),
        spelt(["１", "０", "\u{3000}"], "", "\n"),
        spelt(["\"x\"", "\".\"", "\"\""], ",", "\r\n"),
        format!("sep=;\nGame;;;;;;\n;;;;;;\n{};;\n;;;;;;\n", spelt(["1", "0", ""], ";", ";;\n")),
        format!("|a|b|c|d|e|f|g|\n|---|---|\n|{}|\n", spelt(["x", ".", " "], "|", "|\n|")),
        format!("+-------+\n|{}|\n+-------+\n", spelt(["x", ".", " "], "", "|\n|")),
        format!("#########\n#{}#\n#########\n", spelt(["x", ".", "#"], "", "#\n#")),
        format!("Game\n----\n{}", spelt(["x", ".", "\u{a0}"], "", "\n")),
        format!("7x7cross:{}", spelt(["P", "H", "O"], "", "")),
        format!("7x7:{}\n", spelt(["P", "H", "O"], "", "")),
        format!("\"{grid}\",,"),
        grid.replace("__/", "/"),
        grid.replace('/', " / "),
        grid.replace('/', ","),
        grid.replacen('x', "X", 3),
    ]);
    forms
}

/// The notes that the programs print, as one text.
fn printed(notes: &[Note]) -> Option<String> {
    let weighty = notes.iter().filter(|note| !note.is_slight());
    weighty.map(|note| note.advising("--")).reduce(|all, next| all + "; " + &next)
}

/// The puzzle of a board file that holds `text`, and its notes.
fn board_file(
    text: &str,
    lattice: Lattice,
    mut setup: Setup,
) -> lastpeg::Result<(Puzzle, Option<String>)> {
    let (file, mut notes) = (tempfile::NamedTempFile::new().unwrap(), Vec::new());
    std::fs::write(&file, text).unwrap();
    (setup.board, setup.lattice) =
        (file.path().to_str().map(str::to_owned), Some(lattice.to_string()));
    Ok((setup.resolve_with_files(None, &mut notes)?, printed(&notes)))
}

/// Fails with a few of the faults, if there are any.
fn assert_none(faults: &[String]) {
    let shown: Vec<_> = faults.iter().step_by(faults.len() / 25 + 1).collect();
    assert!(faults.is_empty(), "{} faults, such as {shown:#?}", faults.len());
}
