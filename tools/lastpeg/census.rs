//! `lastpeg census`.

use std::io::{self, Write};

use crate::common::console::{Console, counted, grouped, json_line, odds, stdout};
use crate::common::puzzle::PuzzleArgs;
use crate::common::run::LimitArgs;
use crate::common::summary::columns;
use lastpeg::Census;
use lastpeg::formats::names;
use lastpeg::solver::CensusDepth;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg census
  lastpeg census --board triangle15 --vacate b3 --json")]
pub struct CensusArgs {
    #[command(flatten)]
    limits: LimitArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

pub fn run(args: &CensusArgs) -> anyhow::Result<()> {
    let console = Console::default();
    let census = Census::take(&args.puzzle.resolve(None, &console)?, args.limits.begin(&console))?;
    let mut out = stdout();
    match args.json {
        true => json_line(&mut out, &census)?,
        false => text(&mut out, &census)?,
    }
    Ok(out.flush()?)
}

fn text(out: &mut impl Write, census: &Census) -> io::Result<()> {
    let titled = |title: &str, cells: Vec<String>| [vec![title.to_owned()], cells].concat();
    let column = |title, of: fn(&CensusDepth) -> String| {
        titled(title, census.layers.iter().map(of).collect())
    };
    writeln!(out, "{}\n", census.puzzle)?;
    let table = [
        titled("depth", names(0..census.layers.len())),
        column("positions", |layer| grouped(layer.positions)),
        column("distinct", |layer| layer.distinct.map_or("?".to_owned(), grouped)),
        column("dead ends", |layer| grouped(layer.dead_ends)),
        column("sequences", |layer| grouped(layer.sequences)),
    ];
    columns(out, &table)?;
    writeln!(out, "\ncomplete games     {}", grouped(census.games))?;
    writeln!(out, "solutions          {}", grouped(census.solutions))?;
    if let (Some(moves), Some(sweep)) = (census.fewest_moves, census.longest_sweep) {
        let (chance, odds) = (census.random_win, odds(census.random_win));
        writeln!(out, "random play wins   1 in {odds} ({chance:.6e})")?;
        writeln!(
            out,
            "fewest moves       {moves}, by {} of the solutions",
            grouped(census.shortest_solutions)
        )?;
        writeln!(out, "longest sweep      {}", counted(sweep, "jump"))?;
    }
    match &census.quickest_dead_end[..] {
        [] => writeln!(out, "quickest dead end  the start"),
        line => {
            writeln!(
                out,
                "quickest dead end  {}: {}",
                counted(line.len(), "jump"),
                names(line).join(" ")
            )
        }
    }
}
