//! `lastpeg problems`.

use std::io::Write;
use std::sync::Arc;

use anyhow::bail;

use crate::common::console::{Console, counted, grouped, json_line, stdout};
use crate::common::puzzle::PuzzleArgs;
use crate::common::run::LimitArgs;
use lastpeg::record::ProblemRecord;
use lastpeg::{Problems, Reporter};

#[derive(clap::Args)]
#[command(
    mut_arg("vacate", |flag| flag.help("Only the problems that start with this hole empty")),
    mut_arg("start", |flag| flag.hide(true)),
    mut_arg("goal", |flag| flag.hide(true)),
    after_help = "\
Examples:
  lastpeg problems --board wiegleb --vacate e5
  lastpeg problems --shortest --count"
)]
pub struct ProblemsArgs {
    /// Solve each in the fewest moves
    #[arg(long)]
    shortest: bool,

    /// Count the solutions of each
    #[arg(long)]
    count: bool,

    #[command(flatten)]
    limits: LimitArgs,

    /// Print one JSON object a problem
    #[arg(long)]
    json: bool,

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
    let board = puzzle.board();
    let mut problems = Problems::new(board.clone()).shortest(args.shortest).counts(args.count);
    problems = puzzle
        .vacancy()
        .filter(|_| args.puzzle.has_vacancy())
        .into_iter()
        .fold(problems, Problems::vacating);
    problems = args.limits.memory.into_iter().fold(problems, Problems::memory);
    problems = args.limits.time.into_iter().fold(problems, Problems::time_limit);

    // Rows are printed as they come, so a column is as wide as its counts are likely to be.
    let count_width = board.holes().len().max(9);
    let row = |[vacate, finish, solvable, solutions, fewest, moves]: [&str; 6]| {
        let mut row = format!("{vacate:6}  {finish:6}  {solvable:9}");
        row.extend(args.count.then(|| format!("  {solutions:>count_width$}")));
        row.extend(args.shortest.then(|| format!("  {fewest:>5}  {moves}")));
        row.trim_end().to_owned()
    };
    let (mut out, mut verdicts, mut undecided) = (stdout(), Vec::new(), Vec::new());
    problems.reporter(console.clone()).run(|problem| -> anyhow::Result<()> {
        console.finished();
        let record = ProblemRecord::new(board, &problem);
        if args.json {
            json_line(&mut out, &record)?;
        } else {
            if verdicts.is_empty() {
                writeln!(
                    out,
                    "{}",
                    row(["vacate", "finish", "solvable", "solutions", "moves", ""])
                )?;
            }
            let missing = || if record.solvable == Some(false) { "-" } else { "?" }.to_owned();
            let cells: [&str; 6] = [
                &record.vacate.to_string(),
                &record.finish.to_string(),
                record.solvable.map_or("undecided", |solvable| if solvable { "yes" } else { "no" }),
                &record.solutions.map_or_else(missing, grouped),
                &record.fewest_moves.map_or_else(missing, grouped),
                &record.moves.unwrap_or_default().join(" "),
            ];
            writeln!(out, "{}", row(cells))?;
        }
        verdicts.push(problem.verdict.is_won());
        undecided.extend(problem.undecided);
        Ok(out.flush()?)
    })?;
    match verdicts.iter().filter(|&&verdict| verdict == Some(true)).count() {
        _ if verdicts.is_empty() => console.note("position class rules out every finish"),
        _ if args.json => {}
        solvable => writeln!(
            out,
            "\n{}: {solvable} of {} solved",
            board.name(),
            counted(verdicts.len(), "problem")
        )?,
    }
    out.flush()?;
    let left = format!("{} left open", counted(undecided.len(), "problem"));
    undecided.pop().map_or(Ok(()), |error| Err(anyhow::Error::from(error).context(left)))
}
