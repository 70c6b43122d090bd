//! `lastpeg accordion solve`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::options::{Classic, RowLimits, STRATEGIES};
use super::rows::{Rows, Source, write_moves};
use crate::common::console::{Console, counted, json_line, stdout};
use crate::common::output::{CertificateFile, Inputs, PictureFile};
use crate::common::run::seed_or_drawn;
use lastpeg::Silent;
use lastpeg::accordion::{Certificate, Row, RuleSet, SharedLimits, Solution, Strategy, Verdict};
use lastpeg::formats::names;
use lastpeg::record::RowSolutionRecord;
use lastpeg::render::Picture;

/// Find a winning line or prove that there is none; or play one deal by a classic strategy
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg accordion solve 7C 2D 7D 7H --rows
  lastpeg accordion solve --pysol 11982 --picture solution.png
  lastpeg accordion solve --seed 3 --strategy sweepers --sweeper K
  lastpeg accordion solve --pysol 1 --rules royal-marriage
  lastpeg accordion solve --seed 3 --as-dealt
  lastpeg accordion solve --batch deals.txt --time-limit 10 --json")]
pub struct SolveArgs {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    deal: Rows,
    #[arg(long, value_name = "NAME", default_value_t, help = STRATEGIES)]
    strategy: Strategy,
    #[command(flatten)]
    classic: Classic,
    /// The seed of the strategy `random` [default: drawn, and printed]
    #[arg(long, value_name = "S")]
    play_seed: Option<u64>,
    #[command(flatten)]
    limits: RowLimits,
    /// Show the row after each move
    #[arg(long, conflicts_with = "json")]
    rows: bool,
    /// Draw the moves in a .png or .svg file
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    picture: Option<PathBuf>,
    /// Write a proof of the verdict, which tools/check/check.py checks
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    certificate: Option<PathBuf>,
    /// Print one JSON object for each row
    #[arg(long)]
    json: bool,
}

pub fn run(args: &SolveArgs) -> anyhow::Result<()> {
    let console = Console::default();
    let source = args.deal.required()?;
    let picture =
        args.picture.as_ref().map(|path| PictureFile::new(path, &args.inputs)).transpose()?;
    let proof = args
        .certificate
        .as_ref()
        .map(|path| CertificateFile::new(path, &args.inputs))
        .transpose()?;
    let mut solver = args.classic.solver(args.strategy, &console);
    if args.strategy == Strategy::Random {
        solver = solver.play_seed(seed_or_drawn(args.play_seed, &console));
    }
    match source {
        Source::One(row) => {
            let solution = solver.solve(&row, args.limits.begin(&console))?;
            if let Some(file) = picture {
                file.save(&Picture::accordion(&row, &solution.moves)?)?;
            }
            let mut out = stdout();
            args.write(&mut out, &row, &solution, false)?;
            out.flush()?;
            proof.map_or(Ok(()), |file| {
                file.save(Certificate::new(&row, &solution, args.limits.begin(&console)))
            })
        }
        Source::Batch(path) => {
            let shared = SharedLimits::new(args.limits.begin(&Silent));
            args.deal.answer_each(path, args.json, |row, record| {
                args.write(record, row, &solver.in_batch(row, &shared)?, true)
            })
        }
    }
}

impl SolveArgs {
    fn write(
        &self,
        out: &mut impl Write,
        row: &Row,
        solution: &Solution,
        in_batch: bool,
    ) -> anyhow::Result<()> {
        let record = match self.classic.forced.priority() {
            Some(_) => RowSolutionRecord::with_piles(row, solution)?,
            None => RowSolutionRecord::new(row, solution),
        };
        let piles = record.piles.as_ref().zip(record.pile_sizes.as_ref());
        if self.json {
            json_line(out, &record)?;
        } else if in_batch && !self.rows {
            let pile = |(top, size)| format!("{top}({size})");
            let piles = piles.map(|(tops, sizes)| tops.iter().zip(sizes).map(pile).collect());
            let words = [names([record.verdict]), piles.unwrap_or_else(|| names(&record.moves))];
            writeln!(out, "{}\t{}", words.concat().join(" "), counted(row.piles(), "card"))?;
        } else {
            self.write_verdict(out, row, solution)?;
            if let Some((tops, sizes)) = piles {
                let sizes: Vec<_> = sizes.iter().map(|size| format!("{size:2}")).collect();
                writeln!(out, "piles: {}\nsizes: {}", names(tops).join(" "), sizes.join(" "))?;
            }
            record.last.map_or(Ok(()), |card| writeln!(out, "last card: {card}"))?;
            record.sweeper.map_or(Ok(()), |rank| writeln!(out, "sweepers: {rank}"))?;
            write_moves(out, *row, &solution.moves, self.rows)?;
        }
        Ok(())
    }

    fn write_verdict(
        &self,
        out: &mut impl Write,
        row: &Row,
        solution: &Solution,
    ) -> io::Result<()> {
        let moves = solution.moves.len();
        match (solution.verdict, solution.limit()) {
            (Verdict::Won, _) => write!(out, "won in {}", counted(moves, "move")),
            (Verdict::Lost, _) if row.rules() == RuleSet::Accordion => {
                write!(out, "lost: no line of play leaves one pile")
            }
            (Verdict::Lost, _) => write!(out, "lost: no line of play wins {}", row.rules().title()),
            (_, Some(limit)) => write!(out, "unknown: the search hit its {limit} limit"),
            (_, None) => {
                let end = solution.moves.iter().try_fold(*row, |row, &played| row.play(played));
                let left = counted(end.map_err(io::Error::other)?.piles(), "pile");
                let player =
                    self.classic.forced.priority().map_or(self.strategy.name(), |_| "forced play");
                write!(out, "unknown: {player} left {left}")
            }
        }?;
        writeln!(out, " ({})", counted(row.piles(), "card"))
    }
}
