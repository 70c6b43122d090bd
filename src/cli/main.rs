//! `lastpeg`: explores peg solitaire, solves Accordion, and plays both.

mod shared;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Solves peg solitaire and Accordion completely.
#[derive(Parser)]
#[command(name = "lastpeg", version)]
struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    threads: shared::run::Threads,
}

#[derive(Subcommand)]
enum Command {}

fn main() -> ExitCode {
    shared::exit::main(|args: Args| {
        args.threads.apply()?;
        match args.command {}
    })
}
