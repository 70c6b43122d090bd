//! The moves of a game, as people write them.

use std::sync::Arc;

use lastpeg::coach::Review;
use lastpeg::peg::Setup;
use lastpeg::{Cache, Silent, Solver};

/// The jumps that are played and the number of notes, or the error.
fn pegs(setup: &str, text: &str) -> Result<(String, usize), String> {
    let puzzle = serde_json::from_str::<Setup>(setup).unwrap().resolve(&mut Vec::new()).unwrap();
    let (solver, mut notes) = (Solver::read_only(puzzle.clone(), Cache::at("none")), Vec::new());
    let review = Review::of_pegs(&solver, puzzle.start(), text, &mut notes, Arc::new(Silent));
    let review = review.map_err(|error| error.to_string())?;
    review.why_illegal.map_or(Ok((review.played.join(" "), notes.len())), Err)
}

const CROSS: &str = r#"{"start": "cross"}"#;

#[test]
fn jumps_read_alike_however_they_are_written() {
    for text in [
        "d3-f3 d5-d3 c3-e3",
        "\u{feff}D3–F3,\u{a0}D5 — D3;\r\nC3‑E3.\r\n",
        "d3f3 d5d3 c3e3",
        "d3 f3 d5 d3 c3 e3",
        "d3 f3, d5 d3, c3 e3",
        "d3,f3\nd5,d3\nc3,e3",
        "1. d3->f3 2. d5→d3! 3. c3=>e3?",
        "1) d3xf3\n2) d5 x d3\n3) c3:e3",
        "(1) d3-f3 (2) d5-d3 (3) c3-e3",
        "1\td3\tf3\n2\td5\td3\n3\tc3\te3",
        "Move 1: d3 to f3\nMove 2: jump from d5 over d4 to d3, and then c3 to e3",
        "Moves: d3-f3 d5-d3 c3-e3  # not bad",
        "```\n- `d3-f3`\n- **d5-d3** // the second\n* c3-e3\n```",
        "d3-e3-f3 d5-d4-d3 c3-d3-e3",
        "(d3,f3), (d5,d3), (c3,e3)",
        "['d3-f3', 'd5-d3', 'c3-e3']",
        r#"[["d3","f3"],["d5","d3"],["c3","e3"]]"#,
        r#"{"jumps": ["d3-f3", "d5-d3", "c3-e3"], "end": "4"}"#,
        r#"{"moves": [{"from": "d3", "to": "f3"}, {"move": "d5-d3"}, {"jump": "c3-e3"}]}"#,
        "sep=;\nmove;from;over;to;remark\n1;d3;e3;f3;a4 later\n2;d5;d4;d3;\n3;c3;d3;e3;\n;;;;",
        "no,jump\n1,d3-f3\n2,\"d5-d3\"\n3,c3-e3",
        "move\nd3-f3\nd5-d3\nc3-e3",
        "from,to,remark\nd3,f3,\"first\nof three\"\nd5,d3,\nc3,e3,",
        "d3 right, d5 up, c3 east",
        "1. d3 R\n2. d5 U\n3. c3 R",
        "d3→ d5↑ c3→",
        "d3 right to f3\nd5-d3\nc3,e",
        "d3-f3 right\nd5 to d3, up\nc3-e3 left 3 pegs",
        "d3 over e3\nd5 over d4\nc3xd3",
        "f3 <- d3, d3 ← d5, e3 <- c3",
        "Jump the peg in d3 over e3 into f3.\nMove peg d5 to d3, removing d4.\nFill e3 from c3.",
        "Move #1: d3-f3\nMove #2: d5-d3 leaving 4 pegs\n#3. c3-e3 #1 choice",
    ] {
        assert_eq!(pegs(CROSS, text), Ok(("d3-f3 d5-d3 c3-e3".to_owned(), 0)), "{text}");
    }
    for text in [
        "jl Jj ik",
        "j-l, J-j, i-k",
        "10-12 24-10 9-11",
        "9-11 23-9 8-10",
        "43-63 45-43 33-53",
        "(2,3) to (2,5)\n(4,3) to (2,3)\n(2,2) to (2,4)",
        "3 4 3 6\n5 4 3 4\n3 3 3 5",
        "[[[2,3],[2,5]],[[4,3],[2,3]],[[2,2],[2,4]]]",
        "d3-e3 d5-d4 c3-d3",
    ] {
        assert_eq!(pegs(CROSS, text), Ok(("d3-f3 d5-d3 c3-e3".to_owned(), 1)), "{text}");
    }
    assert_eq!(pegs("{}", "d2, f3, e1"), Ok(("d2-d4 f3-d3 e1-e3".to_owned(), 0)));
    assert_eq!(pegs(CROSS, "My 2nd game\n\nd3-f3"), Ok(("d3-f3".to_owned(), 1)));
    for run in ["f3-d3-d1", "f3 d3 d1", "f3>d3>d1"] {
        let played = pegs(CROSS, &format!("d3-f3, d5-d3, c3-e3, {run}")).unwrap().0;
        assert_eq!(played, "d3-f3 d5-d3 c3-e3 f3-d3 d3-d1");
    }
}

#[test]
fn holes_may_go_by_number_or_by_any_name() {
    let numbered = r#"{"board": "triangle15", "numbered": 1}"#;
    for text in [
        "4-1 6-4",
        "4 1\n6 4",
        "1. 4-1 2. 6-4.",
        "4:1 6/4",
        "4 to 1, 6 to 4",
        "(4,2,1) (6,5,4)",
        "4,2,1,6,5,4",
        "[[4,1],[6,4]]",
        "a3-a1 c3-a3",
        "1 4-1\n2 6-4",
    ] {
        assert_eq!(pegs(numbered, text), Ok(("4-1 6-4".to_owned(), 0)), "{text}");
    }
    let board = r##"{"holes": ["far left", "a-b", "to", "#1", "7"], "lines": [["far left", "a-b", "to"], ["to", "#1", "7"], ["to", "a-b", "7"]], "empty": ["to", "7"]}"##;
    let named = serde_json::json!({"board": board}).to_string();
    for text in ["far left-to to-7/#1", "Far Left > to > 7/#1", "1. far left to\n2. to #1 7"] {
        assert_eq!(pegs(&named, text), Ok(("far left-to to-7/#1".to_owned(), 0)), "{text}");
    }
}

#[test]
fn what_is_no_move_is_an_error_that_names_it() {
    for (text, cause) in [
        ("d3-f3 d5", "'d5' is not a move"),
        ("d3-f3\nd5-d3-", "line 2: 'd3-' is not a move"),
        ("d3-ff\nd5-d3", "line 1: 'ff' is not a move"),
        ("d3-f3\nI gave up", "line 2: 'I' is not a move"),
        ("d3-f3\n#N/A", "line 2: '#N/A' is a spreadsheet's error value"),
        ("from,to\nd3,f3\nd5,", "line 3: the cell in column 2 is empty"),
        ("d3\u{fffd}f3", "save it as UTF-8"),
        ("nothing here", "'nothing' is not a move"),
        ("d3-f3 ff-ee", "'ff' is not a move"),
        ("17-99 3-4", "is not a move such as d2-d4"),
        ("d4, c3", "is not a move"),
        ("Slide the peg from d3 to g4", "is not a move"),
    ] {
        let error = pegs(CROSS, text).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
    assert!(pegs(CROSS, &"d3-f3 ".repeat(200_000)).unwrap_err().contains("limit"));
}

#[test]
fn moves_of_cards_read_alike() {
    let row = "7C 10D 7D 7H".parse().unwrap();
    for text in [
        "7D>TD 7H>7D 7H>7C",
        "7d-10d, 7h-7d, 7h-7c",
        "1. 7♦ → 10♦\u{fe0f}\n2. ♥7 on ♦7\n3. 7-H onto 7-C",
        "7D 10D\n7H 7D\n7H 7C",
        "7D>TD deal 7H>7D>7C",
        "3>2 3 2\n2-1",
        "3 1\n3 1\n2 1",
        "7D 1, 7H 1, 7H 1",
        "2>1 2>1 1>0",
        "TD <- 7D\n7D ← 7H\n7C <- 7H",
        "Seven of Diamonds onto ten of diamonds\n7 H on 7 D\nPut the 7 of hearts on the 7 of clubs.",
        "won in 3 moves (4 cards)\n7D>TD 7H>7D 7H>7C",
        r#"{"verdict":"won","moves":["7D>TD","7H>7D","7H>7C"],"cards":4}"#,
    ] {
        let review =
            Review::of_cards(row, text, None, None, &mut Vec::new(), Arc::new(Silent)).expect(text);
        assert_eq!(
            (review.played.join(" "), review.won),
            ("7D>TD 7H>7D 7H>7C".to_owned(), true),
            "{text}"
        );
    }
}
