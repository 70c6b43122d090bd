//! `hints`.

use std::io::{self, Write};

use super::asking::{Asked, Asking, yes_or_no};
use super::count::solutions;
use lastpeg::peg::Position;
use lastpeg::record::HintsRecord;
use lastpeg::solver::Hint;
use lastpeg::{Result, Solver};

#[derive(clap::Args)]
pub struct Hinting {
    #[command(flatten)]
    pub asked: Asked,
    /// Only say whether each jump wins, which is much quicker
    #[arg(long)]
    no_counts: bool,
}

impl Asking for Hinting {
    type Record = HintsRecord;
    const AT_ONCE: usize = 256;

    fn ask(&self, solver: &Solver, position: Position) -> Result<HintsRecord> {
        match self.no_counts {
            true => HintsRecord::without_counts(solver, position),
            false => HintsRecord::new(solver, position),
        }
    }

    fn is_lost(&self, record: &HintsRecord) -> bool {
        !record.jumps.is_empty() && record.jumps.iter().all(|jump| jump.solvable == Some(false))
    }

    fn sentence(&self, _: &Solver, HintsRecord { jumps, .. }: &HintsRecord) -> Result<String> {
        let line = |hint: &Hint| {
            let outcome = match (hint.solvable, hint.solutions) {
                (Some(true), Some(count)) => format!("wins: {}", solutions(count)),
                (Some(true), None) => "wins".to_owned(),
                (Some(false), _) => "loses".to_owned(),
                (None, _) => "undecided".to_owned(),
            };
            format!("{:7} {outcome}\n", hint.jump.to_string())
        };
        let mut text: String = jumps.iter().map(line).collect();
        if !self.no_counts && jumps.iter().any(|hint| hint.solutions.is_none()) {
            text += "\nThe solutions are too many to count in a moment.";
        }
        if jumps.iter().any(|hint| hint.solvable.is_none()) {
            text += "\nA longer --time-limit may decide the rest.";
        }
        Ok(if jumps.is_empty() { "No jump is left.".to_owned() } else { text })
    }

    fn brief(&self, record: &HintsRecord, out: &mut Vec<u8>) -> io::Result<()> {
        record.jumps.iter().try_for_each(|hint| match hint.solutions {
            Some(count) => write!(out, "\t{}={count}", hint.jump),
            None => write!(out, "\t{}={}", hint.jump, hint.solvable.map_or("undecided", yes_or_no)),
        })
    }
}
