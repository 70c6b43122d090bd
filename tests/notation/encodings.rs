//! Files that are not in UTF-8.

use std::fs;

use super::GAME;
use crate::common::Home;

/// The text in Windows-1252, for the characters that have the same number there.
fn legacy(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

fn run(bytes: &[u8], command: &str) -> (i32, String) {
    let home = Home::new();
    fs::write(home.path("file"), bytes).unwrap();
    let output = home.run(command);
    (output.status, output.stdout + &output.stderr)
}

#[test]
fn a_stray_byte_in_a_title_or_a_comment_still_reads() {
    let rows = GAME.replace('/', "\n");
    for title in ["Solitär", "Été", "# ÈÃÐÀ", "// © me", "Partie n° 3 du café"] {
        let text = legacy(&format!("{title}\n{rows}\n{title}\n"));
        let (status, output) = run(&text, "lastpeg-query show file");
        assert!(status == 0 && output.contains(GAME), "{title}: {output}");
    }
    let (status, output) = run(&legacy("# café\n7C 7H # é\n"), "lastpeg accordion solve file");
    assert!(status == 0 && output.contains("7H>7C"), "{output}");
    let batch = legacy("# café\n1\n");
    let answer = run(&batch, "lastpeg-query count --board triangle10 --batch file");
    assert_eq!((answer.0, answer.1.lines().next()), (0, Some("1\t1")));
}

#[test]
fn a_stray_byte_among_holes_or_cards_gets_the_remedy() {
    let unmarked = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, command) in [
        (legacy("···\noo·\nooo"), "lastpeg-query solve --board file"),
        (legacy("xx.\nxxx\n· · ·"), "lastpeg-query solve --board file"),
        (legacy("##·\no·o"), "lastpeg-query solve --board file --peg o"),
        (legacy("o/··/···/····"), "lastpeg-query show file --board triangle10 --peg o"),
        (legacy("o/··/···/····"), "lastpeg-query count --batch file --board triangle10"),
        (legacy("8\u{a0}589\u{a0}869\u{a0}055"), "lastpeg-query show file"),
        (legacy("3x1:PP·"), "lastpeg-query solve --board file"),
        (legacy("7C 7¥"), "lastpeg accordion solve file"),
        (unmarked("xx.\n"), "lastpeg-query solve --board file"),
        (unmarked("3\n5\n"), "lastpeg-query count --batch file --board triangle10"),
        (unmarked("7C 7H\n"), "lastpeg accordion solve --batch file"),
    ] {
        let (status, output) = run(&bytes, command);
        assert!(status == 2 && output.contains("save it as UTF-8"), "{command}: {output}");
    }
}
