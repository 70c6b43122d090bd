//! No file is lost to an output, and an output's format goes by its name.

use std::fs::{self, File};

use crate::common::{Home, Output};

const EXPORT: &str = "lastpeg-query export states --board triangle15 --depth 7";

/// Each command that writes a file, and that file. All are larger than 1 KiB.
#[cfg(unix)]
const WRITERS: [(&str, &str); 6] = [
    ("lastpeg-query export states --board triangle15 --depth 7 --out a.csv", "a.csv"),
    ("lastpeg-query plot --board triangle15 --out a.png", "a.png"),
    ("lastpeg-query sample --board triangle15 --gif a.gif", "a.gif"),
    ("lastpeg-query sample --board triangle15 --pictures .", "solution-1.png"),
    ("lastpeg accordion solve 7C 2D 7D 7H --picture a.svg", "a.svg"),
    ("lastpeg levels --board triangle15 --pegs 5 --sheet a.html", "a.html"),
];

#[cfg(unix)]
#[test]
fn an_old_file_survives_a_full_disk() {
    let home = Home::new();
    home.text("lastpeg explore --board triangle15");
    for (line, name) in WRITERS {
        fs::write(home.path(name), "precious").unwrap();
        let program = home.command(line);
        let mut limited = std::process::Command::new("sh");
        limited.args(["-c", r#"ulimit -f 1; exec "$0" "$@""#]).arg(program.get_program());
        limited.args(program.get_args()).current_dir(home.path(""));
        let output = Output::of(limited.env("LASTPEG_HOME", home.path("cache")));
        assert!(output.status == 1 && output.stderr.contains(name), "{line}: {}", output.stderr);
        assert_eq!(fs::read(home.path(name)).unwrap(), b"precious", "{line}");
        home.text(line);
        assert!(fs::metadata(home.path(name)).unwrap().len() > 1024, "{line}");
    }
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), WRITERS.len() + 1);
}

#[test]
fn no_output_replaces_a_file_that_the_command_reads() {
    let (board, start, deal) = ("xx.xxx", "16383", "7C 7H");
    for (line, name, text) in [
        ("lastpeg-query export states --depth 1 --board b.txt --out b.txt", "b.txt", board),
        ("lastpeg-query --board b.txt export states --depth 1 --out ./other.csv", "b.txt", board),
        ("lastpeg-query export states --depth 1 --board - --out b.txt", "b.txt", board),
        ("lastpeg-query plot --board triangle15 --start s.svg --out s.svg", "s.svg", start),
        ("lastpeg-query plot --board triangle15 --goal g.svg --out g.svg", "g.svg", "1"),
        ("lastpeg-query sample --board triangle15 s.gif --gif s.gif", "s.gif", start),
        (
            "lastpeg-query sample --board triangle15 -n 3 --from solution-2.png --pictures .",
            "solution-2.png",
            start,
        ),
        ("lastpeg accordion solve d.svg --picture d.svg", "d.svg", deal),
        ("lastpeg levels --pegs 2 --board b.html --sheet b.html", "b.html", board),
    ] {
        let home = Home::new();
        fs::write(home.path(name), text).unwrap();
        fs::hard_link(home.path(name), home.path("other.csv")).unwrap();
        let output = Output::of(home.command(line).stdin(File::open(home.path(name)).unwrap()));
        let is_refused = output.status == 2 && output.stderr.contains("that this command reads");
        assert!(is_refused, "{line}: {}", output.stderr);
        assert_eq!(fs::read_to_string(home.path(name)).unwrap(), text, "{line}");
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_streams_are_written_into() {
    use std::os::unix::fs::symlink;

    let home = Home::new();
    let table = home.text(EXPORT);
    symlink("not-yet.csv", home.path("link.csv")).unwrap();
    for _ in 0..2 {
        home.text(&format!("{EXPORT} --out link.csv"));
        assert!(home.path("link.csv").is_symlink());
        assert_eq!(fs::read_to_string(home.path("not-yet.csv")).unwrap(), table);
    }
    let to_stdout = format!("{EXPORT} --out /dev/stdout");
    assert_eq!(home.text(&to_stdout), table);
    let log = File::options().append(true).open(home.path("not-yet.csv")).unwrap();
    assert!(home.command(&to_stdout).stdout(log).status().unwrap().success());
    assert_eq!(fs::read_to_string(home.path("not-yet.csv")).unwrap(), table.repeat(2));

    home.text("lastpeg explore --board triangle15 --store s");
    symlink("s/layer-03", home.path("layer.png")).unwrap();
    home.fails("lastpeg-query plot --store s --out layer.png", 2, "part of a store");
    home.fails("lastpeg-query sample --store s --gif s/manifest", 2, "part of a store");
}

#[test]
fn the_format_goes_by_the_ending_in_any_letter_case() {
    let home = Home::new();
    for (line, start) in [
        (format!("{EXPORT} --out T.NPY"), &b"\x93NUMPY"[..]),
        (format!("{EXPORT} --out T.Csv"), b"position\n"),
        (format!("{EXPORT} --out plain"), b"position\n"),
        (format!("{EXPORT} --format npy --out T.bin"), b"\x93NUMPY"),
        ("lastpeg-query plot --board triangle15 --out a.PNG".to_owned(), b"\x89PNG"),
        ("lastpeg-query plot --board triangle15 --out a.Svg".to_owned(), b"<svg"),
        ("lastpeg-query sample --board triangle15 --gif a.GIF".to_owned(), b"GIF89a"),
    ] {
        home.text(&line);
        let name = line.rsplit(' ').next().unwrap();
        assert!(fs::read(home.path(name)).unwrap().starts_with(start), "{line}");
    }
}

#[test]
fn a_bad_name_is_refused_before_any_search() {
    let home = Home::new();
    for (verb, status, cause) in [
        ("export states --depth 9 --out T.mat", 2, "T.mat must end in .csv or .npy"),
        ("plot --out x.jpg", 2, "x.jpg must end in .png or .svg"),
        ("sample --gif x.png", 2, "x.png must end in .gif"),
        ("export states --depth 9 --out missing/a.csv", 1, "cannot write missing/a.csv"),
        ("plot --out missing/a.svg", 1, "cannot write missing/a.svg"),
        ("sample --gif .", 1, "cannot write ."),
    ] {
        home.fails(&format!("lastpeg-query {verb}"), status, cause);
    }
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 0);
}

#[test]
fn a_labelled_sample_has_mirror_images_only_on_request() {
    let home = Home::new();
    let line = "lastpeg-query export labelled --board triangle15 --depth 1 -n 9 --seed 1";
    let rows = |flag| home.text(&format!("{line} {flag}")).lines().count() - 1;
    assert_eq!([rows(""), rows("--all-images")], [1, 2]);
}
