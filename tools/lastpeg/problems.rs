//! `lastpeg problems`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, bail};

use crate::common::console::{Console, counted, csv_line, grouped, json_line, print_csv, stdout};
use crate::common::output::{CertificateFile, Inputs};
use crate::common::puzzle::PuzzleArgs;
use crate::common::run::LimitArgs;
use lastpeg::formats::names;
use lastpeg::peg::{Board, Hole};
use lastpeg::record::ProblemRecord;
use lastpeg::solver::Problem;
use lastpeg::{Problems, Reporter};

#[derive(clap::Args)]
#[command(
    mut_arg("vacate", |flag| flag.help("Only the problems that start with this hole empty")),
    mut_arg("start", |flag| flag.hide(true)),
    mut_arg("goal", |flag| flag.hide(true)),
    after_help = "\
Examples:
  lastpeg problems --board wiegleb --vacate e5
  lastpeg problems --shortest --count
  lastpeg problems --board triangle15 --all --csv --certificates proofs"
)]
pub struct ProblemsArgs {
    #[command(flatten)]
    inputs: Inputs,

    /// List those that position class rules out too
    #[arg(long)]
    all: bool,

    /// Solve each in the fewest moves
    #[arg(long)]
    shortest: bool,

    /// Count the solutions of each
    #[arg(long)]
    count: bool,

    /// Write a proof of each row into this folder, for tools/check/check.py
    #[arg(long, value_name = "DIR")]
    certificates: Option<PathBuf>,

    #[command(flatten)]
    limits: LimitArgs,

    /// Print one JSON object a problem
    #[arg(long)]
    json: bool,

    /// Print CSV: a header, and a row for each problem
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

pub fn run(args: &ProblemsArgs) -> anyhow::Result<()> {
    if args.puzzle.has_start_or_goal() {
        bail!(lastpeg::Error::input(
            "each problem has its own start and goal; --vacate picks a start"
        ));
    }
    let console = Arc::new(Console::default());
    let puzzle = args.puzzle.resolve(None, &*console)?;
    if args.puzzle.has_vacancy() && puzzle.vacancy().is_none() {
        bail!(lastpeg::Error::input(
            "a problem starts with one hole empty, so --vacate takes only one"
        ));
    }
    let board = puzzle.board();
    let vacancy = puzzle.vacancy().filter(|_| args.puzzle.has_vacancy());
    let problems = Problems::new(board.clone()).vacating(vacancy).all(args.all);
    let problems = problems.shortest(args.shortest).counts(args.count).reporter(console.clone());
    let problems = problems.memory(args.limits.memory).time_limit(args.limits.time);
    if let Some(folder) = &args.certificates {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
    }

    let (mut out, mut verdicts, mut undecided, mut unproved) =
        (stdout(), Vec::new(), Vec::new(), Vec::new());
    if args.csv {
        print_csv::<ProblemRecord>(&[])?;
    }
    problems.run(|problem| -> anyhow::Result<()> {
        console.finished();
        let record = ProblemRecord::new(board, &problem);
        if args.json {
            json_line(&mut out, &record)?;
        } else if args.csv {
            csv_line(&mut out, &record)?;
        } else {
            if verdicts.is_empty() {
                let header =
                    ["vacate", "finish", "solvable", "solutions", "moves", "line or reason"];
                writeln!(out, "{}", args.row(board, header.map(String::from)))?;
            }
            writeln!(out, "{}", args.row(board, cells(&problem)))?;
        }
        out.flush()?;
        if let Some(folder) =
            args.certificates.as_ref().filter(|_| problem.verdict.is_won().is_some())
        {
            let file =
                CertificateFile::new(&folder.join(file_name(board, &problem)), &args.inputs)?;
            let made = problems.certificate(&problem);
            // One that is too large is no reason to leave the other rows unanswered.
            match (made.as_ref().is_err_and(|error| error.limit().is_some()), file.save(made)) {
                (true, Err(error)) => {
                    console.note(&format!("{error:#}"));
                    unproved.push(error);
                }
                (_, saved) => saved?,
            }
        }
        verdicts.push(problem.verdict.is_won());
        undecided.extend(problem.undecided);
        Ok(())
    })?;
    match verdicts.iter().filter(|&&verdict| verdict == Some(true)).count() {
        _ if verdicts.is_empty() => console.note("position class rules out every finish"),
        _ if args.json || args.csv => {}
        solvable => writeln!(
            out,
            "\n{}: {solvable} of {} solved",
            board.name(),
            counted(verdicts.len(), "problem")
        )?,
    }
    out.flush()?;
    let left = format!("{} left open", counted(undecided.len(), "problem"));
    undecided.pop().map_or(Ok(()), |error| Err(anyhow::Error::from(error).context(left)))?;
    let left = format!("{} left without a certificate", counted(unproved.len(), "problem"));
    unproved.pop().map_or(Ok(()), |error| Err(error.context(left)))
}

impl ProblemsArgs {
    /// Rows are printed as they come, so a column is as wide as its cells are likely to be.
    fn row(
        &self,
        board: &Board,
        [vacate, finish, solvable, solutions, fewest, why]: [String; 6],
    ) -> String {
        let names =
            board.holes().iter().map(|hole| hole.to_string().chars().count()).fold(6, usize::max);
        let mut row = format!("{vacate:names$}  {finish:names$}  {solvable:9}");
        row.extend(self.count.then(|| format!("  {solutions:>0$}", board.holes().len().max(9))));
        row.extend(self.shortest.then(|| format!("  {fewest:>5}")));
        format!("{row}  {why}").trim_end().to_owned()
    }
}

fn cells(problem: &Problem) -> [String; 6] {
    let solvable = problem.verdict.is_won();
    let missing = || if solvable == Some(false) { "-" } else { "?" }.to_owned();
    let line = problem.moves.as_ref().map(names).or(problem.jumps.as_ref().map(names));
    [
        problem.vacate.to_string(),
        problem.finish.to_string(),
        solvable.map_or("undecided", |solvable| if solvable { "yes" } else { "no" }).to_owned(),
        problem.solutions.map_or_else(missing, grouped),
        problem.fewest_moves.map_or_else(missing, grouped),
        line.unwrap_or_else(|| names(&problem.proof)).join(" "),
    ]
}

/// As in `d4-d1.json`. Where a hole's name might not do for a file, all go by their place in the board's list.
fn file_name(board: &Board, problem: &Problem) -> String {
    let is_plain =
        |hole: &Hole| hole.to_string().bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9'));
    let name = |hole: Hole| match board.holes().iter().all(is_plain) {
        true => hole.to_string(),
        false => (1 + hole.column()).to_string(),
    };
    format!("{}-{}.json", name(problem.vacate), name(problem.finish))
}
