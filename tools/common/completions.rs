//! The `completions` subcommand of either program.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use super::console::stdout;

pub const ABOUT: &str = "Print a script that completes this program's commands in a shell";

#[derive(clap::Args)]
#[command(
    about = ABOUT,
    after_help = "Example:\n  source <(lastpeg completions bash; lastpeg-query completions bash)"
)]
pub struct CompletionsArgs {
    shell: Shell,
}

pub fn run<Program: CommandFactory>(args: &CompletionsArgs) -> anyhow::Result<()> {
    let (mut program, mut script) = (Program::command(), Vec::new());
    let name = program.get_name().to_owned();
    clap_complete::generate(args.shell, &mut program, name, &mut script);
    let mut out = stdout();
    out.write_all(&script)?;
    Ok(out.flush()?)
}
