//! The manual's examples and links.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::common::{Home, Output};

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let read = |path: PathBuf| (path.clone(), fs::read_to_string(path).unwrap());
    pages.chain([root.join("README.md")]).map(read).collect()
}

/// The language and the text of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

fn shell(home: &Home, line: &str) -> Output {
    let programs = Path::new(env!("CARGO_BIN_EXE_lastpeg")).parent().unwrap().to_owned();
    let path = env::var_os("PATH").unwrap();
    let path = env::join_paths([programs].into_iter().chain(env::split_paths(&path))).unwrap();
    let mut command = Command::new("sh");
    command.args(["-c", line]).current_dir(home.path("")).env("PATH", path);
    let output = Output::of(command.env("LASTPEG_HOME", home.path("cache")));
    assert_eq!(output.status, 0, "{line}: {}", output.stderr);
    output
}

/// Whether `printed` is what is `shown`, in which a line of `…` stands for any lines.
fn is_as_shown(printed: &[&str], shown: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["…", rest @ ..] => (0..=printed.len()).any(|from| is_as_shown(&printed[from..], rest)),
        [line, rest @ ..] => printed.first() == Some(line) && is_as_shown(&printed[1..], rest),
    }
}

#[test]
fn every_example_runs_and_prints_what_is_shown() {
    let (home, mut ran) = (Home::new(), 0);
    fs::create_dir_all(home.path("tools/check")).unwrap();
    fs::write(home.path("tools/check/check.py"), include_str!("../../tools/check/check.py"))
        .unwrap();
    for (path, page) in pages() {
        for (language, text) in blocks(&page) {
            match language {
                "console" => {
                    for example in format!("\n{text}").split("\n$ ").skip(1) {
                        let lines: Vec<_> = example.lines().collect();
                        let printed = shell(&home, lines[0]).stdout;
                        let is_right = is_as_shown(&Vec::from_iter(printed.lines()), &lines[1..]);
                        assert!(lines.len() == 1 || is_right, "{}:\n{printed}", lines[0]);
                        ran += 1;
                    }
                }
                // The flags before `--help` are parsed.
                "sh" => {
                    let ours = text.lines().filter(|line| line.starts_with("lastpeg"));
                    let ours =
                        ours.filter(|line| cfg!(feature = "serve") || !line.contains(" serve"));
                    ours.for_each(|line| {
                        drop(shell(&home, &format!("{} --help", line.split('#').next().unwrap())))
                    });
                }
                "text" | "json" | "python" | "py" | "js" => {}
                _ => panic!("{} has a block that nothing checks:\n{text}", path.display()),
            }
        }
    }
    assert!(ran >= 30, "{ran}");
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches(['#', ' '])
            .replace(|c: char| !c.is_alphanumeric() && !" -".contains(c), "");
        kept.to_lowercase().replace(' ', "-")
    };
    let mut followed = 0;
    for (path, page) in pages() {
        let targets = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for target in targets.filter(|target| !target.starts_with("https://")) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&file).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(
                file.exists() && (heading.is_empty() || has_heading()),
                "{}: {target}",
                path.display()
            );
            followed += 1;
        }
    }
    assert!(followed > 50, "{followed}");
}

#[test]
fn each_verb_s_help_begins_as_the_list_of_verbs_has_it() {
    let home = Home::new();
    for program in ["lastpeg", "lastpeg-query"] {
        let list = shell(&home, &format!("{program} -h")).stdout;
        let verbs = list.lines().skip_while(|&line| line != "Commands:").skip(1);
        let verbs = verbs.take_while(|line| !line.starts_with("  help"));
        let verbs: Vec<_> = verbs.filter_map(|line| line[2..].split_once(' ')).collect();
        assert!(verbs.len() > 8);
        for (verb, about) in verbs.into_iter().filter(|(verb, _)| !verb.is_empty()) {
            let help = shell(&home, &format!("{program} {verb} -h")).stdout;
            assert!(help.starts_with(&about.trim()[..20]), "{help}");
        }
    }
}
