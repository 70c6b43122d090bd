//! `solvable`.

use std::io;

use super::asking::{self, Asked, Asking, Certifying, yes_or_no};
use super::context::Options;
use super::picture::Picturing;
use lastpeg::coach::Reason;
use lastpeg::peg::{Goal, Obstacle, Position};
use lastpeg::record::SolvableRecord;
use lastpeg::render::labels_text;
use lastpeg::solver::Proof;
use lastpeg::{Result, Solver};

#[derive(clap::Args)]
pub struct Judging {
    #[command(flatten)]
    picturing: Picturing,
    #[command(flatten)]
    certifying: Certifying,
    #[command(flatten)]
    asked: Asked,
    /// Add to the JSON the colourings or the weights that prove a "no", where there are any
    #[arg(long, requires = "json")]
    proof: bool,
}

pub fn run(options: Options, verb: &Judging) -> anyhow::Result<()> {
    asking::run(options, &verb.asked, verb, Some(&verb.picturing), Some(&verb.certifying))
}

impl Asking for Judging {
    type Record = SolvableRecord;
    const AT_ONCE: usize = 1 << 15;
    const HAS_NEAR: bool = true;

    fn ask(&self, solver: &Solver, position: Position) -> Result<SolvableRecord> {
        let record = SolvableRecord::new(solver, position)?;
        if self.proof { record.with_proof(solver) } else { Ok(record) }
    }

    fn ask_briefly(&self, solver: &Solver, position: Position) -> Result<SolvableRecord> {
        SolvableRecord::without_reachable(solver, position)
    }

    fn look_up(
        &self,
        solver: &Solver,
        positions: Vec<Position>,
        is_brief: bool,
    ) -> Result<Option<impl Iterator<Item = SolvableRecord>>> {
        if self.proof { Ok(None) } else { SolvableRecord::looked_up(solver, positions, !is_brief) }
    }

    fn is_lost(&self, record: &SolvableRecord) -> bool {
        !record.solvable
    }

    fn sentence(&self, solver: &Solver, record: &SolvableRecord) -> Result<String> {
        let goal = solver.puzzle().goal();
        let target = match solver.puzzle().hole_to_reach() {
            Some(hole) => format!("with a peg in {hole}"),
            _ if goal == Goal::Any => "with one peg".to_owned(),
            _ if goal.is_one_peg() => format!("with one peg in {}", solver.puzzle().goal_name()),
            _ => "at the goal".to_owned(),
        };
        let reason = record.reason.as_ref().map_or(String::new(), |reason| format!(" ({reason})"));
        let verdict = match record.solvable {
            true => format!("yes: it can end {target}"),
            false => format!("no: it cannot end {target}{reason}"),
        };
        let elsewhere = match record.solvable_anywhere {
            _ if record.solvable || goal == Goal::Any || goal.is_partial() => "",
            Some(true) => "\nIt can still end with one peg in another hole.",
            Some(false) => "\nIt cannot end with one peg in another hole either.",
            None => "\nWhether it can end in another hole is unknown; ask with --goal any.",
        };
        let elsewhere =
            elsewhere.replace("another", if goal.is_one_peg() { "another" } else { "some" });
        let reach = match record.reachable {
            Some(true) => "\nIt can be reached from the start.",
            Some(false) => "\nIt cannot be reached from the start.",
            None => "",
        };
        let why = if record.solvable { String::new() } else { why(solver, record.position)? };
        Ok(format!("{verdict}{elsewhere}{reach}\n{why}"))
    }

    fn brief(&self, record: &SolvableRecord, out: &mut Vec<u8>) -> io::Result<()> {
        let elsewhere = !record.solvable && record.solvable_anywhere == Some(true);
        let elsewhere = elsewhere.then_some("can end in another hole");
        for cell in
            [Some(yes_or_no(record.solvable)), record.reason.map(Obstacle::words), elsewhere]
                .into_iter()
                .flatten()
        {
            out.push(b'\t');
            out.extend_from_slice(cell.as_bytes());
        }
        Ok(())
    }
}

/// A paragraph that proves `position` lost, if there is a short proof that is not plain to see.
pub fn why(solver: &Solver, position: Position) -> Result<String> {
    let (puzzle, Some(proof)) = (solver.puzzle(), solver.short_proof(position)?) else {
        return Ok(String::new());
    };
    let reason = Reason::of_proof(&proof, puzzle, position);
    Ok(match reason.labels() {
        labels if !labels.is_empty() => {
            let drawn = labels_text(puzzle.board(), position, labels);
            let counts =
                String::from_iter(reason.counts.iter().map(|counts| format!("{counts}\n")));
            format!("\nWhy: {}. The pegs are in brackets.\n{counts}\n{drawn}", reason.words)
        }
        _ if proof == Proof::Obstacle(Obstacle::WrongClass) => {
            format!("\nWhy: {}.\n", reason.words)
        }
        _ => String::new(),
    })
}
