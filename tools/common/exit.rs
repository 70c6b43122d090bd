//! From the command line to an exit status.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use clap::error::{ContextKind, ErrorKind as ClapKind};

use lastpeg::formats::one_line;
use lastpeg::{Error, ErrorKind};

const FAILURE: u8 = 1;
const BAD_INPUT: u8 = 2;

/// The commands that only one of the two programs has.
const COMMANDS: [(&str, &str); 2] = [
    ("lastpeg", "explore problems census graphs levels boards cache play serve accordion"),
    (
        "lastpeg-query",
        "info verify plot solvable solve hints count shortest sweep fool review step show sample export",
    ),
];

/// Parses the command line, runs the command, and reports any error on one line.
pub fn main<Args: Parser>(run: impl FnOnce(Args) -> anyhow::Result<()>) -> ExitCode {
    // Caught, the signal for a file past its size limit leaves the write to fail with an error.
    #[cfg(unix)]
    drop(signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false)),
    ));
    let result = match Args::try_parse() {
        Ok(args) => run(args),
        Err(error) => Err(Error::input(complaint(&error)).into()),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    let closed_pipe = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    if !error.is::<Error>()
        && error.chain().any(|cause| cause.downcast_ref().is_some_and(closed_pipe))
    {
        return ExitCode::SUCCESS;
    }
    // Every other I/O error has been given the name of its file.
    let bare = error.chain().next().is_some_and(|first| first.is::<io::Error>());
    let error = if bare { error.context("cannot write to standard output") } else { error };
    // With standard error closed too, the status is all that is left to say it with.
    let _ = writeln!(io::stderr(), "error: {}", worded(&error));
    ExitCode::from(if is_bad_input(&error) { BAD_INPUT } else { FAILURE })
}

/// The error and its context on one line, whatever the names that they quote.
pub fn worded(error: &anyhow::Error) -> String {
    let mut parts = Vec::new();
    for cause in error.chain() {
        // The library's words include those of its source.
        if let Some(error) = cause.downcast_ref::<Error>() {
            parts.push(format!("{error:#}"));
            break;
        }
        parts.push(cause.to_string());
    }
    one_line(&parts.join(": "))
}

/// Whether the fault lies in what the user gave.
pub fn is_bad_input(error: &anyhow::Error) -> bool {
    error.downcast_ref::<Error>().is_some_and(|e| e.kind() == ErrorKind::Input)
}

/// Clap's complaint and its tip, without the usage block. Help and version end the program here.
fn complaint(error: &clap::Error) -> String {
    if !error.use_stderr() || error.kind() == ClapKind::DisplayHelpOnMissingArgumentOrSubcommand {
        error.exit();
    }
    let unknown =
        error.get(ContextKind::InvalidSubcommand).map(ToString::to_string).unwrap_or_default();
    if let Some((program, _)) =
        COMMANDS.iter().find(|it| it.1.split(' ').any(|name| name == unknown))
        && error.kind() == ClapKind::InvalidSubcommand
        && std::env::args().nth(1).is_some_and(|first| first == unknown)
    {
        return format!("'{unknown}' is a command of the other program; run {program} {unknown}");
    }
    let text = error.to_string();
    let paragraphs = (text.trim_start_matches("error: ").split("\n\n"))
        .take_while(|part| !part.starts_with("Usage:") && !part.starts_with("For more"))
        .map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "));
    paragraphs.collect::<Vec<_>>().join("; ")
}
