//! Rows as people and programs write them.

use std::fs;

use lastpeg::ErrorKind;
use lastpeg::accordion::{Card, Move, Row, Sweeper};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use super::{deck, row};

const FORMS: [&str; 17] = [
    "AS TH QC 7D",
    "as 10h qc 7d",
    "1-S 10-H 12-C 7-D",
    "1S 10H 12C 07D",
    "SA H10 CQ D7",
    "A♠ 10♥ Q♣ 7♦",
    "♤A ♡T ♧Q ♢7",
    "A♠\u{fe0f} 10♥\u{fe0f} ♣\u{fe0f}Q 7♦\u{fe0e}",
    "AS,TH, QC ,7D,",
    "\"AS\";\"TH\";\"QC\";\"7D\";;",
    "['AS', 'TH', 'QC', '7D']",
    "\u{feff}# my game\r\nAS\tTH # KD\r\n\r\nQC\u{a0}7D\r\n",
    "sep=;\nAS;TH;QC;7D",
    "```\nAS\rTH\rQC\r7D\n```",
    r#"{"accordion": ["AS", "10H", "QC", "7D"]}"#,
    "{\n \"accordion\": [\n  [\"AS\"], [\"10H\"],\n  [\"QC\"], [\"7D\"]\n ]\n}\n",
    "```json\n// saved\n{\"accordion\": [\"as\", \"th\", \"qc\", \"7d\"]}\n```",
];

#[test]
fn every_notation_gives_the_same_row() {
    for form in FORMS {
        assert_eq!(row(form).to_string(), "AS TH QC 7D", "{form}");
    }
}

#[test]
fn an_error_names_the_fault_and_its_place() {
    let too_many = format!("{} AC", Row::new(&deck()).unwrap());
    for (text, message) in [
        ("AS TH as", "AS is repeated: it is card 1 and card 3"),
        (&too_many, "AC is repeated: it is card 1 and card 53"),
        ("AS 14H", "card 2: '14H' is not a card"),
        ("AS 0H", "card 2: '0H' is not a card"),
        ("AS TH\n\nQX", "card 3, on line 3: 'QX' is not a card"),
        ("AS \u{1b}[1m", "card 2: '\\u{1b}' is not a card"),
        ("", "the row is empty"),
        (" ,, # AS", "the row is empty"),
        (r#"{"accordion": []}"#, "the row is empty"),
        (r#"{"accordion": [["AS", "TH"]]}"#, "card 1: "),
        (r#"{"accordion": ["AS", 7]}"#, "card 2: '7' is not a card"),
        (r#"{"tableau": ["AS"]}"#, "a JSON deal needs a list of cards"),
        (r#"{"accordion": ["AS""#, "the deal is not valid JSON"),
        (&format!("{{\"accordion\": {}", "[".repeat(9999)), "the deal is not valid JSON"),
        (&" ".repeat(Row::MAX_TEXT + 1), "the row's text is longer than the limit, 65536 bytes"),
    ] {
        let error = text.parse::<Row>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.to_string().starts_with(message), "{error}");
    }
}

#[test]
fn a_file_is_read_in_any_encoding_and_up_to_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("deal.txt");
    let read = |bytes: Vec<u8>| {
        fs::write(&path, bytes).unwrap();
        Row::read(&path)
    };
    let utf16 = "\u{feff}A♠ 10♥\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16).unwrap(), row("AS TH"));
    let padded = |length: usize| [b"AS".to_vec(), vec![b' '; length - 2]].concat();
    assert_eq!(read(padded(Row::MAX_TEXT)).unwrap(), row("AS"));
    let error = read(padded(Row::MAX_TEXT + 1)).unwrap_err().to_string();
    assert!(error.ends_with("deal.txt is larger than the limit, 65536 bytes"), "{error}");
}

/// One of the ways to write a card, picked by the digits of `style`.
fn spelt(card: Card, style: usize) -> String {
    let ranks = [card.rank().to_string(), card.rank().number().to_string()];
    let suits = ["CDHS", "cdhs", "♣♦♥♠", "♧♢♡♤"][style / 2 % 4];
    let (rank, suit) = (&ranks[style % 2], suits.chars().nth(card.suit() as usize).unwrap());
    let dash = ["", "-"][style / 8 % 2];
    let forms = [format!("{rank}{dash}{suit}"), format!("{suit}{dash}{}", rank.to_lowercase())];
    forms[style / 16 % 2].clone()
}

fn texts() -> impl Strategy<Value = String> {
    let stray = || "[AKQJT0-9CDHSh♠♡\u{fe0f}>#,;\"{}\\[\\] \n\r–-]{0,4}";
    let edited = (select(&FORMS[..]), any::<Index>(), 0..4usize, stray()).prop_map(
        |(form, at, cut, new)| {
            let mut chars: Vec<_> = form.chars().collect();
            let at = at.index(chars.len());
            chars.splice(at..chars.len().min(at + cut), new.chars());
            chars.into_iter().collect()
        },
    );
    prop_oneof![any::<String>(), vec(stray(), 0..8).prop_map(|parts| parts.concat()), edited]
}

proptest! {
    #![proptest_config(crate::common::seeded(8.0))]

    #[test]
    fn any_mix_of_notations_reads_back(
        cards in subsequence(deck(), 1..=52).prop_shuffle(),
        styles in vec((0..32usize, select(vec![" ", ",", ", ", ";", "\t", "\r\n", " # 2C\n"])), 52),
    ) {
        let written = cards.iter().zip(styles).map(|(&card, (style, gap))| spelt(card, style) + gap);
        let read = row(&written.collect::<String>());
        prop_assert_eq!(read.cards(), cards);
    }

    #[test]
    fn any_text_is_read_or_refused_in_one_line(text in texts()) {
        let errors = [
            text.parse::<Row>().map(|read| assert_eq!(row(&read.to_string()), read)).err(),
            text.parse::<Move>().err(),
            text.parse::<Sweeper>().err(),
            Row::pysol(&text).err(),
        ];
        for error in errors.into_iter().flatten() {
            prop_assert_eq!(error.kind(), ErrorKind::Input);
            prop_assert!(!error.to_string().contains(char::is_control), "{}", error);
        }
    }
}
