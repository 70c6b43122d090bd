//! What `explore` and `info` print.

use std::io::{self, Write};

use super::console::{counted, grouped, json_line, stdout};
use lastpeg::formats::names;
use lastpeg::peg::{Board, Goal, Move, Position};
use lastpeg::record::SummaryRecord;
use lastpeg::store::Summary;

/// What to say of a search whose width left out every way to the goal.
pub const MISSED_GOAL: &str = "This search found no solution, which does not rule one out: try a greater --width or another --keep.";

/// Prints `summary` with its holes called as on `board`, since a store keeps no numbering.
pub fn print(mut summary: Summary, board: &Board, json: bool) -> io::Result<()> {
    summary.puzzle = summary.puzzle.numbered(board.first_number());
    summary.solution.iter_mut().flatten().for_each(|jump| *jump = board.respelt(*jump));
    let summary = &summary;
    let mut out = stdout();
    if json {
        json_line(&mut out, &SummaryRecord::from(summary))
    } else {
        text(&mut out, summary)
    }?;
    out.flush()
}

fn text(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    let puzzle = &summary.puzzle;
    write!(out, "{puzzle}{}", if summary.backward { ", backward from the goal" } else { "" })?;
    if summary.winning_only {
        write!(out, ", winning positions only")?;
    }
    if let Some((width, keep)) = summary.width {
        write!(out, ", width {} keeping {keep}", grouped(width))?;
    }
    writeln!(out, "\n")?;
    // An unfinished search of the winning positions has no whole column yet.
    if summary.finished || !(summary.winning_only || summary.layers.is_empty()) {
        table(out, summary)?;
        writeln!(out)?;
    }
    if !summary.finished {
        let state = match summary.running {
            true => "is running now",
            false => "is not running; the same `lastpeg explore` goes on with it",
        };
        let reach = match summary.layers.len() {
            0 => "has saved no depth yet".to_owned(),
            depths => format!("has come to depth {}", depths - 1),
        };
        writeln!(out, "This search is unfinished. It {reach}, and {state}.")?;
    } else if !summary.exhaustive {
        writeln!(out, "Not exhaustive: a limit on width or depth left positions out.")?;
    }
    if summary.missed_goal {
        writeln!(out, "{MISSED_GOAL}")?;
    }
    let has_finals = !summary.backward && (!summary.winning_only || puzzle.goal() == Goal::Any);
    if has_finals && (summary.exhaustive || !summary.finals.is_empty()) {
        let name =
            |&last: &Position| puzzle.board().pegs(last).map(move |h| format!("{h} ({last})"));
        let finals: Vec<_> = summary.finals.iter().flat_map(name).collect();
        writeln!(
            out,
            "finals     {}",
            if finals.is_empty() { "none".into() } else { finals.join(", ") }
        )?;
    }
    if let Some(solutions) = summary.solutions {
        writeln!(out, "solutions  {}", grouped(solutions))?;
    }
    if let Some(jumps) = summary.solution.as_ref().filter(|jumps| !jumps.is_empty()) {
        let moves = counted(Move::group(jumps).len(), "move");
        writeln!(out, "for one    {} ({moves})", names(jumps).join(" "))?;
    }
    summary.store.iter().try_for_each(|folder| writeln!(out, "store      {}", folder.display()))
}

/// The depths and their totals, leaving out the columns that the search can't know.
fn table(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    let layers = &summary.layers;
    let column =
        |title: &str, of: fn(&lastpeg::store::DepthSummary) -> Option<u64>, total: Option<u64>| {
            let cells = layers.iter().map(of).chain([total]).map(|count| count.map(grouped));
            [Some(title.to_owned())].into_iter().chain(cells).collect::<Option<Vec<_>>>()
        };
    let depths = ["depth".to_owned()].into_iter().chain(names(0..layers.len()));
    let distinct = summary.distinct.and_then(|distinct| summary.of_all(distinct));
    let all = [
        Some(depths.chain(["total".to_owned()]).collect()),
        column("positions", |layer| Some(layer.positions), summary.of_all(summary.positions)),
        column("distinct", |layer| layer.distinct, distinct),
        column("transitions", |layer| layer.transitions, summary.transitions),
        column("winning", |layer| layer.winning, summary.winning),
        column("distinct", |layer| layer.winning_distinct, summary.winning_distinct),
    ];
    columns(out, &all.into_iter().flatten().collect::<Vec<_>>())
}

/// Prints columns of equally many cells side by side, each flush right.
pub fn columns(out: &mut impl Write, columns: &[Vec<String>]) -> io::Result<()> {
    (0..columns[0].len()).try_for_each(|row| {
        let cells = columns.iter().map(|cells| {
            format!("{:>1$}", cells[row], cells.iter().map(String::len).max().unwrap_or(0))
        });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  "))
    })
}
