//! Users' text stays text.

use std::fs;

use serde_json::json;

use crate::common::Home;

#[test]
fn no_cell_of_a_batch_is_a_formula() {
    let home = Home::new();
    fs::write(home.path("batch"), "6\n").unwrap();
    for name in ["=1+1", "+1", "-A1", "@SUM(1)", "\"=1\""] {
        let board = json!({"holes": [name, "b", "c"], "lines": [[name, "b", "c"]], "empty": ["c"]});
        fs::write(home.path("board.json"), board.to_string()).unwrap();
        for verb in ["solve", "hints", "shortest"] {
            let line = format!("lastpeg-query {verb} --board board.json --batch batch");
            let text = home.text(&line);
            assert!(text.contains(&format!("\t'{name}-c")), "{verb}: {text}");
            assert!(!home.text(&format!("{line} --json")).contains('\''));
        }
    }
}

#[cfg(unix)]
#[test]
fn no_control_character_of_a_name_is_printed() {
    use crate::common::Output;

    let (home, name) = (Home::new(), "a\x1b]0;b\x07\x1b[33m\u{9b}\x7f\r.txt");
    fs::write(home.path(name), "xx.x").unwrap();
    for (line, status) in [
        ("lastpeg-query solve --board NAME", 0),
        ("lastpeg-query solve --board NAME --json", 0),
        ("lastpeg-query sample --board NAME --json", 0),
        ("lastpeg-query plot --board NAME --out NAME.svg", 0),
        ("lastpeg-query count --batch NAME-missing", 2),
        ("lastpeg-query solve --start NAME", 2),
        ("lastpeg-query NAME", 2),
        ("lastpeg explore --board NAME --store NAME-store", 0),
        ("lastpeg levels --board NAME --pegs 2 --sheet NAME.html", 0),
        ("lastpeg play --board NAME", 0),
    ] {
        let mut words = line.split(' ');
        let mut command = home.command(words.next().unwrap());
        let output = Output::of(command.args(words.map(|word| word.replace("NAME", name))));
        assert_eq!(output.status, status, "{line}: {}", output.stderr);
        assert_is_text(&output.stderr);
        assert_is_text(&output.stdout);
        if line.ends_with("--json") {
            serde_json::from_str::<serde_json::Value>(&output.stdout).unwrap();
        }
    }
    for ending in ["svg", "html"] {
        assert_is_text(&fs::read_to_string(home.path(format!("{name}.{ending}"))).unwrap());
    }
    let missing = Output::of(home.command("lastpeg-query count --batch").arg("a\nerror: b"));
    assert_eq!(missing.stderr.lines().count(), 1, "{}", missing.stderr);

    #[track_caller]
    fn assert_is_text(text: &str) {
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    }
}
