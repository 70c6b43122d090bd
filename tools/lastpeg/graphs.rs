//! `lastpeg graphs`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use crate::common::batch::{Form, answer_lines};
use crate::common::console::{Console, counted, grouped, json_line, stdout};
use crate::common::notes::Notes;
use crate::common::run::LimitArgs;
use lastpeg::base::{Lines, lock};
use lastpeg::batch::Batch;
use lastpeg::formats::names;
use lastpeg::record::{GraphRecord, GraphsRecord};
use lastpeg::solver::GraphOutcomes;
use lastpeg::{Limits, Size};

/// What one graph may take, where no time limit is set.
const USUAL_TIME: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nauty-geng -c 8 | lastpeg graphs - --summary
  lastpeg graphs trees.s6 --json")]
pub struct GraphsArgs {
    /// One graph a line, in graph6 or sparse6; - is standard input
    file: PathBuf,

    /// Only count the graphs, and those that can be solved
    #[arg(long)]
    summary: bool,

    #[command(flatten)]
    limits: LimitArgs,

    /// Print one JSON object a graph
    #[arg(long)]
    json: bool,
}

pub fn run(args: &GraphsArgs) -> anyhow::Result<()> {
    let (notes, console, totals) =
        (Notes::default(), Console::default(), Mutex::new(GraphsRecord::default()));
    let batch =
        Batch::of_graphs(Lines::open(&args.file)?).on_note(|note| notes.give([note], &console));
    let share = Size(args.limits.begin(&console).memory().0 / rayon::current_num_threads() as u64);
    let limits =
        Limits::default().with_time(args.limits.time.unwrap_or(USUAL_TIME)).with_memory(share);
    let answered = answer_lines(batch.at_once(4096), Form::json_if(args.json), |line, out| {
        let outcomes = GraphOutcomes::of(&line.parse()?, limits.restarted())?;
        if args.summary {
            lock(&totals).count(&outcomes);
        } else if args.json {
            json_line(out, &GraphRecord::new(line, outcomes))?;
        } else {
            let verdict = match (outcomes.is_solvable(), outcomes.is_freely_solvable()) {
                (_, true) => "freely solvable",
                (true, _) => "solvable",
                _ => "unsolvable",
            };
            let [fewest, most] =
                [outcomes.fewest_pegs, outcomes.most_pegs].map(|pegs| names(&pegs).join(" "));
            writeln!(out, "{}\t{verdict}\t{fewest}\t{most}", line.trim())?;
        }
        Ok(())
    });
    let (totals, mut out) = (*lock(&totals), stdout());
    if args.summary && args.json {
        json_line(&mut out, &totals)?;
    } else if args.summary {
        let [solvable, freely] = [totals.solvable, totals.freely_solvable].map(grouped);
        writeln!(
            out,
            "{}: {solvable} solvable, and {freely} freely solvable",
            counted(grouped(totals.graphs), "graph")
        )?;
    }
    out.flush()?;
    answered
}
