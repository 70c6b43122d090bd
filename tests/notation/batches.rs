//! How the lines of a batch become questions.

use std::cell::RefCell;

use lastpeg::Result;
use lastpeg::accordion::Row;
use lastpeg::base::Lines;
use lastpeg::batch::Batch;
use lastpeg::formats::Notation;
use lastpeg::peg::Setup;

use super::{assert_none, named};

/// Each question as `read` writes it, or `!` and its line; and the batch's own notes.
fn questions(batch: Batch, read: impl Fn(&str) -> Result<String> + Sync) -> (String, String) {
    let notes = RefCell::new(String::new());
    let batch = batch.on_note(|note| *notes.borrow_mut() += &format!("{note}\n"));
    let answers = batch.answers(read).map(|answer| answer.unwrap());
    let answers: Vec<_> =
        answers.map(|a| a.unwrap_or_else(|bad| format!("!{}", bad.line))).collect();
    (answers.join(" "), notes.take())
}

#[test]
fn positions() {
    let board = named("triangle10");
    let read = |text: &str| Ok(board.read_position(text, None)?.value.to_string());
    let faults = [
        ("position\n511\n\n# a note\n767", "511 767", ""),
        (",position\n0,511\n1,767", "511 767", "only the column"),
        ("id;position;note\n1;511;a\n2;#REF!;b\n3;;c", "511 !3 !4", "only the column"),
        ("position,note\n511,\"won\n\n767,at once\"\n9999,\"\"\"\"\n767,a", "511 !5 767", ""),
        ("position,\"my\nnote\"\n\".\nxx\nxxx\nxxxx\",a\n767,grid", "511 767", ""),
        ("position,note\n511,\"never closed\n767,a", "!2 767", ""),
        ("position,note\n511,a 5\" nail\n767, \"a,b\"", "511 767", ""),
        ("index,state\n0,511\n1,767", "511 767", "only the column"),
        ("\tposition\n0\t511\n1\t767", "511 767", "only the column"),
        ("767,0\n511,1\n48,2", "!1 !2 !3", ""),
        ("0,511\n1\t767", "!1 !2", ""),
        ("1. 511\n2: x/.x/xxx/xxxx\n3,./xx/xxx/xxxx", "511 767 511", ""),
        ("511\n#DIV/0!\n#n/a\nErr:502\n767", "511 !2 !3 !4 767", ""),
        ("a1 a2\nb2,b3", "768 48", ""),
        ("#/0#/###/####\n#./xx/xxx/xxxx", "767", ""),
        ("My list\n\n511\n767", "511 767", "'My list' was passed over"),
        ("2\n./xx/xxx/xxxx\nx/.x/xxx/xxxx", "511 767", "'2' was passed over"),
        ("2\n511\n767", "2 511 767", "if it is a count"),
        (".\nxx\nxxx\nxxxx\n\nx\n.x\nxxx\nxxxx", "511 767", ""),
        (".\nxx\nxxx\nxxxx\nx\n.x\nxxx\nxxxx", "511 767", ""),
        (".\nxx\nxxx\nxxxx\n---\nx\n.x\nxxx\nxxxx", "511 767", ""),
        (".\nxx\nxxx\n\nx\n.x\nxxx\nxxxx", "!1 767", ""),
        ("Game 1\n.\nxx\nxxx\nxxxx\nGame 2\nx\n.x\nxxx\nxxxx", "511 767", "line 6: 'Game 2'"),
        ("0,,,\n1,1,,\n1,1,1,\n1,1,1,1\n,,,\n1,,,\n0,1,,\n1,1,1,\n1,1,1,1", "511 767", ""),
        ("0\n11\n111\n1111\n\n1\n01\n111\n1111", "511 767", "rows of a grid"),
        ("1\n11\n101\n1001", "1 11 101 1001", "read as numbers"),
        ("[[0],\n [1,1],\n [1,1,1],\n [1,1,1,1]]\n767", "511 767", ""),
        ("\n# none\n", "", "no positions"),
    ]
    .into_iter()
    .filter_map(|(text, expected, note)| {
        let lines = Lines::new("batch", text.as_bytes());
        let (found, notes) =
            questions(Batch::of_positions(lines, &board, Notation::default()), read);
        (found != expected || !notes.contains(note)).then(|| format!("{text} => {found} {notes}"))
    });
    assert_none(&faults.collect::<Vec<_>>());
}

#[test]
fn a_deck_wrapped_at_any_width_is_one_deal() {
    let deals = [0, 1, 2].map(|index| Row::seeded(1, index));
    let expected = deals.map(|deal| deal.to_string()).join(" ");
    let read = |text: &str| Ok(format!("[{}]", text.parse::<Row>()?));
    for (width, between) in (1..52).zip(["\n", "\n\n", "\nNext deal\n"].into_iter().cycle()) {
        let wrapped = |deal: Row| {
            let cards: Vec<_> = deal.cards().iter().map(ToString::to_string).collect();
            cards.chunks(width).map(|line| line.join(" ")).collect::<Vec<_>>().join("\n")
        };
        let text = deals.map(wrapped).join(between);
        let (found, notes) = questions(Batch::of_deals(Lines::new("deals", text.as_bytes())), read);
        assert_eq!(found.matches('[').count(), 3, "{text}");
        assert_eq!(found.replace(['[', ']'], ""), expected);
        assert!(notes.contains("read as one deal"));
    }
}

#[test]
fn an_empty_cell_of_a_table_of_puzzles_is_an_absent_field() {
    let text = "board,lattice,start,goal,note\ntriangle15,,,a1,\nenglish,,cross,,puzzle\nenglish,\n\
                \"{\"\"holes\"\":[1,2,3],\n\"\"lines\"\":[[1,2,3]],\"\"empty\"\":[3]}\",,,,";
    let batch = Batch::of_puzzles(Lines::new("puzzles", text.as_bytes()), Notation::default());
    let read =
        |line: &str| Ok(format!("({})", Setup::default().resolve_line(line, &mut Vec::new())?));
    let (found, _) = questions(batch, read);
    assert!(found.starts_with("(triangle15, a1 vacant, goal a1) (english, "), "{found}");
    assert!(found.ends_with(") !4 (lines, 3 vacant, goal any)"), "{found}");
}
