//! What to do about a search that was not run.

use std::time::Duration;

use super::forecast::{Forecast, in_words};
use super::search::Explore;
use crate::base::{Error, Limit, Size};
use crate::peg::Puzzle;

/// What can be had where no table can.
pub const WITHOUT_COUNTS: &str = "`solve` and `hints --no-counts` need no table";

/// A search that takes more than a workstation has to give is never advised.
fn can_finish(forecast: &Forecast) -> bool {
    forecast.time <= Duration::from_secs(48 * 3600) && forecast.disk <= Size(4 << 40)
}

impl Explore {
    /// The error for an answer that needs this search, which costs too much to run unasked.
    pub(crate) fn not_built(&self, forecast: Forecast) -> Error {
        let state = if self.has_begun() { "is unfinished" } else { "was never built" };
        let message =
            format!("this needs a table that {state} and takes about {}", in_words(forecast.time));
        Error::undecided(Limit::Time, message).advise(match can_finish(&forecast) {
            true => format!("run `{}`; {WITHOUT_COUNTS}", command(self)),
            false => format!("that is out of reach, but {WITHOUT_COUNTS}"),
        })
    }

    /// The error for an answer that needs a table of verdicts of that `size`, which has no place.
    pub(crate) fn verdicts_not_built(&self, size: Size) -> Error {
        let message =
            format!("this needs a table of {size}, which fits neither the cache nor the memory");
        Error::undecided(Limit::Disk, message)
            .advise(format_args!("run `{}`", command(&self.clone().table())))
    }

    /// The warning for a table that a question needs, and that is too large to be stored unasked.
    pub(crate) fn unstored(&self, forecast: &Forecast) -> Error {
        let message =
            format!("building a table in memory, which takes about {}", in_words(forecast.time));
        Error::undecided(Limit::Disk, message)
            .advise(format_args!("`{}` would keep it for later questions", command(self)))
    }
}

/// The command that runs `search` into the cache.
fn command(search: &Explore) -> String {
    let puzzle = &search.puzzle().numbered(None);
    // A drawn board's file may be anywhere, or nowhere.
    let setup = puzzle.setup();
    let mut command =
        format!("lastpeg explore --board {}", for_a_shell(&setup.board.unwrap_or_default()));
    if let Some(lattice) = setup.lattice.filter(|lattice| lattice != "lines") {
        let is_named = Puzzle::named(puzzle.board().name()).is_ok();
        if is_named || lattice != "square" {
            command += &format!(" --lattice {lattice}");
        }
    }
    command += &match puzzle.vacancy() {
        _ if search.verdicts => " --table".to_owned(),
        _ if search.is_backward() => " --backward".to_owned(),
        Some(hole) => format!(" --vacate{}", as_a_value(&hole.to_string())),
        None => format!(" --start {}", puzzle.start()),
    };
    command += &format!(" --goal{}", as_a_value(&puzzle.goal_name()));
    if search.winning_only {
        command += " --winning-only";
    } else if !search.is_backward() && !search.writes_transitions() {
        command += " --no-transitions";
    }
    if let Some(depth) = search.depth_limit() {
        command += &format!(" --max-depth {depth}");
    }
    command
}

/// `text` as one word that a shell takes as it is.
fn for_a_shell(text: &str) -> String {
    let is_plain =
        !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "_./".contains(c));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// `text` after its flag, joined to it if it would be taken for another.
fn as_a_value(text: &str) -> String {
    format!("{}{}", if text.starts_with('-') { '=' } else { ' ' }, for_a_shell(text))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::peg::Setup;

    #[test]
    fn a_shell_gives_the_names_in_a_command_back_as_they_are() {
        let (vacancy, goal) = ("-$(exit) 'a'", "`b`; \"c\"");
        let board =
            serde_json::json!({"holes": [goal, "*", vacancy], "lines": [[goal, "*", vacancy]]});
        let mut setup = Setup::default();
        (setup.board, setup.vacate, setup.goal) =
            (Some(board.to_string()), Some(vacancy.into()), Some(goal.into()));
        let script = command(&Explore::new(setup.resolve(&mut Vec::new()).unwrap()));
        let script = script.replace("lastpeg explore", r"printf '%s\n'");
        let printed =
            std::process::Command::new("sh").args(["-c", &script]).output().unwrap().stdout;
        let expected = format!("--board\n{board}\n--vacate={vacancy}\n--goal\n{goal}\n");
        assert_eq!(String::from_utf8(printed).unwrap(), expected);
    }
}
