//! The row or rows that a command is about.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::options::Dealing;
use crate::common::batch;
use crate::common::console::Console;
use crate::common::notes::Notes;
use lastpeg::Error;
use lastpeg::accordion::{Move, Row};
use lastpeg::base::{Lines, read_text};
use lastpeg::batch::Batch;
use lastpeg::formats::names;

/// `CARDS... | --batch FILE | --seed S | --pysol NUMBER`.
#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("deal").args(["cards", "batch", "seed", "pysol"]))]
pub struct Rows {
    /// The row, leftmost first (AS 10h 7♣ …); or a file that holds one row, - for standard input
    cards: Vec<String>,
    /// A file with one row a line, - for standard input
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
    /// The first deal of this seed
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The deal of this PySolFC game number
    #[arg(long, value_name = "NUMBER")]
    pysol: Option<String>,
    #[command(flatten)]
    pub dealing: Dealing,
}

pub enum Source<'a> {
    One(Row),
    Batch(&'a Path),
}

impl Rows {
    /// `None` if the command line names no row.
    pub fn given(&self) -> anyhow::Result<Option<Source<'_>>> {
        let (dealer, whole) = (self.dealing.dealer(), self.dealing.whole());
        let written = match (&self.batch, self.seed, &self.pysol, &self.cards[..]) {
            (Some(path), ..) if !is_spread_json(path) => return Ok(Some(Source::Batch(path))),
            (Some(path), ..) => whole.read(path)?,
            (_, Some(seed), ..) => return Ok(Some(Source::One(dealer.seeded(seed, 0)?))),
            (_, _, Some(number), _) => return Ok(Some(Source::One(dealer.pysol(number)?))),
            (.., []) => return Ok(None),
            (.., [only]) if names_a_file(only) => whole.read(only)?,
            (.., cards) => whole.parse(&cards.join(" "))?,
        };
        Notes::default().give(written.shortfall(), &Console::default());
        Ok(Some(Source::One(dealer.shortened(written)?)))
    }

    pub fn required(&self) -> anyhow::Result<Source<'_>> {
        let none = "no row was given: name its cards or a file, or use --seed, --pysol or --batch";
        self.given()?.ok_or_else(|| Error::input(none).into())
    }

    /// Whether the row is read from standard input.
    pub fn takes_input(&self) -> bool {
        self.cards == ["-"]
    }

    /// How the deal can be asked for again, if it has a number.
    pub fn name(&self) -> Option<String> {
        let pysol = self.pysol.as_ref().map(|number| format!("PySolFC game {}", number.trim()));
        self.seed.map(|seed| format!("seed {seed}")).or(pysol)
    }

    /// Has `answer` write a record for each row of a batch.
    pub fn answer_each(
        &self,
        path: &Path,
        json: bool,
        answer: impl Fn(&Row, &mut Vec<u8>) -> anyhow::Result<()> + Sync,
    ) -> anyhow::Result<()> {
        let (notes, console) = (Notes::default(), Console::default());
        let batch =
            Batch::of_deals(Lines::open(path)?).on_note(|note| notes.give([note], &console));
        let dealer = self.dealing.dealer();
        batch::answer_lines(batch, batch::Form::json_if(json), |line, record| {
            answer(&dealer.parse(line)?, record)
        })
    }
}

fn names_a_file(argument: &str) -> bool {
    let looks_like_one = argument.contains(['/', '.']) && !argument.contains(char::is_whitespace);
    argument.parse::<Row>().is_err()
        && (argument == "-" || looks_like_one || Path::new(argument).exists())
}

/// Solvitaire spreads one deal over many lines. Such a file is answered as that deal is by itself.
fn is_spread_json(path: &Path) -> bool {
    let is_one_object = |text: String| {
        text.trim().contains('\n')
            && serde_json::from_str::<serde_json::Value>(&text).is_ok_and(|deal| deal.is_object())
    };
    path.is_file() && read_text(path).is_ok_and(is_one_object)
}

/// Writes the moves on one line or, `with_rows`, each on its own beside the row that it leaves.
pub fn write_moves(
    out: &mut impl Write,
    mut row: Row,
    moves: &[Move],
    with_rows: bool,
) -> anyhow::Result<()> {
    if with_rows {
        writeln!(out, "{:11}{row}", "")?;
        for (&played, number) in moves.iter().zip(1..) {
            row = row.play(played)?;
            writeln!(out, "{number:2}. {played}  {row}")?;
        }
    } else if !moves.is_empty() {
        writeln!(out, "{}", names(moves).join(" "))?;
    }
    Ok(())
}
