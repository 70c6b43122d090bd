//! Positions on a known board.

use lastpeg::ErrorKind;
use lastpeg::peg::Lattice;

use super::{GAME, SYMBOLS, assert_none, named, pasted_forms, printed, respelt};

/// The grid that was read and the note, or the error.
fn read(board: &str, text: &str, peg: Option<char>) -> Result<(String, Option<String>), String> {
    let board = named(board);
    let reading = board.read_position(text, peg).map_err(|error| {
        assert_eq!(error.kind(), ErrorKind::Input);
        error.to_string()
    })?;
    Ok((board.grid(reading.value), printed(&reading.notes)))
}

#[test]
fn pasted_forms_read_without_a_guess() {
    let mut forms = pasted_forms();
    for symbols in SYMBOLS.into_iter().filter(|symbols| symbols[2] == " ") {
        for separator in ["", " ", "\t"] {
            let text = respelt(GAME, symbols, separator, "\n");
            forms.push(text.trim().to_owned());
            forms.push(text.lines().map(str::trim).collect::<Vec<_>>().join("\n"));
        }
    }
    forms.push(format!("[{}]", respelt(GAME, ["1", "0", "2"], ",", ",")));
    let faults = forms.iter().filter_map(|text| {
        let found = read("english", text, None);
        (found != Ok((GAME.to_owned(), None))).then(|| format!("{text} => {found:?}"))
    });
    assert_none(&faults.collect::<Vec<_>>());
}

#[test]
fn numbers_and_patterns() {
    let board = named("english");
    let number = |text| board.read_position(text, None).unwrap().value.number();
    assert_eq!(number("__xxx/__xxx/xxxxxxx/xxx.xxx/xxxxxxx/__xxx/__xxx"), 8589869055);
    assert_eq!(number("__xxx/__xxx/xxxxxxx/xxxx..x/xxxxxxx/__xxx/__xxx"), 8589934063);
    assert_eq!(number("010"), 10);
    assert_eq!(number(" Cross\n"), number("__.../__.x./..xxx../...x.../...x.../__.../__..."));
    for text in [
        "65536",
        "0000000000000000000000065536",
        "\u{feff} 65536\r\n",
        "\"65536\";;",
        "position\n65536\n",
        "65,536",
        "65536.0",
        r#"{"position":"65536","solvable":true}"#,
    ] {
        assert_eq!(number(text), 65536, "{text}");
    }
}

#[test]
fn triangles_flush_with_either_side_or_centred() {
    for text in [
        "x\n.x\nxx.\nx.xx",
        "x\n. x\nx x .\nx . x x",
        "   x\n  . x\n x x .\nx . x x",
        "      1\n    0   1\n  1   1   0\n1   0   1   1",
        "___x/__.x/_xx./x.xx",
        "__x/_.x/_xx./x.xx",
        "___x___/__._x__/_x_x_._/x_._x_x",
        ",,,1,,,\n,,0,,1,,\n,1,,1,,0,\n1,,0,,1,,1",
        "[[1],[0,1],[1,1,0],[1,0,1,1]]",
        "1\n01\n110\n1011",
        "1 0 0 0\n-1 1 0 0\n1 1 -1 0\n1 -1 1 1",
        "1     x\n2    . x\n3   x x .\n4  x . x x\n  a b c d",
    ] {
        let expected = Ok(("x___/.x__/xx._/x.xx".to_owned(), None));
        assert_eq!(read("triangle10", text, None), expected, "{text}");
    }
}

#[test]
fn guesses_come_with_a_note() {
    let spelt = |symbols| respelt(GAME, symbols, "", "\n");
    let reverse = respelt(GAME, [".", "x", "_"], "", "/");
    let (full, empty) = (GAME.replace('.', "x"), GAME.replace('x', "."));
    for (text, peg, grid, note) in [
        (spelt(["o", "-", " "]), None, GAME, Some("'o' was read as a peg")),
        (spelt(["o", ".", "#"]), None, GAME, Some("--peg '.'")),
        (spelt(["o", ".", "#"]), Some('o'), GAME, None),
        (spelt(["o", ".", " "]), Some('.'), &reverse, None),
        (spelt(["O", "o", " "]), Some('O'), GAME, None),
        (spelt(["1", "2", "0"]), Some('1'), GAME, None),
        (spelt(["A", "B", "C"]), Some('A'), GAME, None),
        (spelt(["x", ".", "_"]), Some('o'), GAME, Some("'x' was read as the peg")),
        (spelt(["1", "0", "0"]), None, GAME, Some("'0' is off the board, but")),
        (spelt(["x", ".", "."]), None, GAME, Some("'.' is off the board, but")),
        (spelt(["x", ".", "  "]).replacen(' ', "", 1), None, GAME, Some("not spaced like")),
        (spelt(["1", "1", "0"]), None, &full, None),
        (spelt(["-1", "-1", "0"]), None, &empty, None),
        (spelt(["0", "0", "-1"]), None, &empty, None),
        (spelt(["o", "o", " "]), None, &full, Some("--peg")),
        (spelt(["o", "o", " "]), Some('x'), &empty, None),
        (spelt(["O", "O", "."]), None, &empty, Some("--peg")),
    ] {
        let (found, noted) = read("english", &text, peg).unwrap();
        assert_eq!(found, grid, "{text}");
        assert_eq!(noted.is_some(), note.is_some(), "{text}: {noted:?}");
        assert!(noted.unwrap_or_default().contains(note.unwrap_or("")), "{text}");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let lines = GAME.replace('/', "\n");
    let faults = [
        (String::new(), "the text is empty"),
        ("8589934592".into(), "8589934592 is too large"),
        ("Saved\n8589934592\n".into(), "line 2: 8589934592 is too large"),
        ("1".repeat(33), "is too large: positions of the 33-hole board end at 8589934591"),
        ("8.58987E+09".into(), "lost digits"),
        ("65536\n8589869055\n".into(), "line 2: a second number"),
        ("-5".into(), "not a position's number"),
        (GAME.replace("xx..xxx", "xx..xx"), "row 4: 6 holes, but row 4 of the board english has 7"),
        (format!("Title\n{}", lines.replace("xx..xxx", "xx..xxxx")), "line 5: 8 holes"),
        (GAME.replace('.', "x").replacen("xxxxxxx", "xxxxxxx.", 1), "row 3: 8 holes"),
        (lines.replace("xx..", "xq.."), "line 4: unknown character 'q'"),
        (lines.replace("__xx.", "__xq."), "line 1: unknown character 'q'"),
        (lines.replace("xx..", "xo.."), "line 4: unexpected character 'o'"),
        (lines.replace("xx..", "xx._"), "line 4: 6 holes"),
        (lines.replace("__xxx__", "_xxx___"), "line 6: the cells are not in the columns of row 6"),
        (lines.replace("__xx.__", "___xx._"), "line 1: the cells are not in the columns of row 1"),
        (
            lines.replace("\n__.xx__", ""),
            "line 6: the grid has 6 rows, but the board english has 7",
        ),
        (format!("{lines}\n__xxx__"), "line 8: the grid has 8 rows"),
        (format!("{lines}\nAnother\n{lines}"), "line 8: 'Another' is not a row"),
        (respelt(GAME, ["1", "2", "0"], " ", "\n"), "'2' as a peg, '1' as an empty hole"),
        (respelt(GAME, ["O", "o", " "], "", "\n"), "can be read as"),
        (respelt(GAME, ["o", ".", " "], "", "\n"), "'.' as a peg and 'o' as an empty hole"),
        (respelt(GAME, ["X", "O", " "], "", "\n"), "'O' as a peg and 'X' as an empty hole"),
        (respelt(GAME, ["#", "0", "#"], "", "\n"), "both off the board and a peg"),
        (respelt(GAME, ["1", "0", ""], ",", "\n").replacen("1,1", "11", 1), "line 1: '11' is not"),
        (format!("[[{}", respelt(GAME, ["1", "0", "2"], ",", "],[")), "never closed"),
        ("7x7cross:OOPPP".into(), "a 7 by 7 grid, but has 5 cells"),
        ("7x7:OOPQP".into(), "not 'Q'"),
        ("x".repeat((1 << 20) + 1), "over the limit"),
        ("x\n".repeat(500_000), "at most 10000 lines"),
        ("x/".repeat(500_000), "spans more than 256"),
        (format!("[{}]", "[1,0],".repeat(100_000)), "spans more than 256"),
    ]
    .into_iter()
    .filter_map(|(text, cause)| match read("english", &text, None) {
        Err(error) if error.contains(cause) => None,
        other => Some(format!("{cause}: {other:?}")),
    });
    assert_none(&faults.collect::<Vec<_>>());
    assert!(read("triangle15", "cross", None).unwrap_err().contains("does not fit"));
}

#[test]
fn holes_jumps_and_lattices() {
    let board = named("english");
    assert_eq!(board.hole(" D4 ").unwrap(), board.hole_at(3, 3).unwrap());
    for text in ["d2-d4", "D2-D4", "d2 d4", "d2d4", "d2 -> d4"] {
        assert_eq!(board.jump(text).unwrap().to_string(), "d2-d4");
    }
    for text in ["", "d", "4", "4d", "a1", "d0", "d4x", "é4", "d99999999999999999999999"] {
        assert_eq!(board.hole(text).unwrap_err().kind(), ErrorKind::Input, "{text}");
    }
    for text in ["", "d2", "d2-", "d2-d3", "c3-e5", "d7-d5-f5", "a1-c1"] {
        assert_eq!(board.jump(text).unwrap_err().kind(), ErrorKind::Input, "{text}");
    }
    assert_eq!(named("triangle15").jump("a1-c3").unwrap().over().to_string(), "b2");
    assert_eq!("Triangular".parse::<Lattice>().unwrap(), Lattice::Triangular);
    assert!("hex".parse::<Lattice>().is_err());
}

#[test]
fn a_game_id_is_given_only_where_tathams_pegs_would_take_it() {
    let board = named("english");
    let has_id = |text| {
        let position = board.read_position(text, None).unwrap().value;
        board.notations(position).iter().any(|(name, _)| *name == "tatham")
    };
    assert_eq!(
        ["0", "[d4]", "c4 d4", "8589869055", "8589934591"].map(has_id),
        [false, false, true, true, false]
    );
}
