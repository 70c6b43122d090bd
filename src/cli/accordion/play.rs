//! `lastpeg accordion play`.

use std::path::Path;

use anyhow::{anyhow, bail};

use super::rows::{Rows, Source, counted, names};
use crate::accordion::{Card, Move, Row};
use crate::cli::shared::console::Console;
use crate::cli::shared::exit::BadInput;
use crate::cli::shared::run::seed_or_drawn;
use crate::cli::terminal::{self, Ink, Level, Patch, Shown};

/// Play in the terminal, with hints
#[derive(clap::Args)]
#[command(after_help = "\
With no row, a seed is drawn.

Examples:
  lastpeg accordion play
  lastpeg accordion play --seed 4 --cards 20
  printf '7H 7C\\nhint\\nfinish\\n' | lastpeg accordion play 7C 2D 7D 7H")]
pub struct PlayCardsArgs {
    #[command(flatten)]
    deal: Rows,
    /// What the coach says after each move
    #[arg(long, value_name = "LEVEL", default_value = "off")]
    coach: Level,
}

pub fn run(args: &PlayCardsArgs) -> anyhow::Result<()> {
    let (row, name) = match args.deal.given()? {
        Some(Source::One(row)) => (row, args.deal.name()),
        Some(Source::Batch(path)) if path == Path::new("-") => {
            return Err(BadInput("standard input is for the moves, not the row".to_owned()).into());
        }
        Some(Source::Batch(path)) => (args.deal.length.cut(Row::read(path)?)?, None),
        None => {
            let seed = seed_or_drawn(None, &Console::default());
            (args.deal.length.cut(Row::seeded(seed, 0))?, Some(format!("seed {seed}")))
        }
    };
    let title = name.map_or("Accordion".to_owned(), |name| format!("Accordion, {name}"));
    terminal::play(&title, row, args.coach)
}

const PILE_WIDTH: usize = 5;

impl Shown for Row {
    const HELP: &'static str = "\
Put a pile on the one that is one or three places to its left, if their top
cards share a suit or a rank. One pile wins. Type a pile and where it goes, by
card or number: 7H 7C, or 12 9. The pile alone will do if it has one move.";

    fn summary(&self) -> String {
        counted(self.piles(), "pile")
    }

    fn spots(&self, width: usize) -> Vec<Patch> {
        let across = (width / PILE_WIDTH).clamp(1, 13);
        let spot = |place: usize, below: usize, text: String, ink: Ink| Patch {
            column: place % across * PILE_WIDTH,
            line: place / across * 3 + below,
            text,
            ink,
        };
        let piles = self.cards().iter().enumerate().map(|(place, card)| {
            let ink = if card.suit().is_red() { Ink::Red } else { Ink::Plain };
            spot(place, 0, format!(" {}{} ", card.rank(), card.suit().sign()), ink)
        });
        let number = |place: usize| spot(place, 1, format!("{:3}", place + 1), Ink::Faint);
        piles.chain((0..self.piles()).map(number)).collect()
    }

    fn ends(&self, played: Move) -> (usize, usize) {
        let place = |card| self.place(card).expect("a legal move's cards are on top");
        (place(played.card), place(played.onto))
    }

    fn read(&self, text: &str) -> anyhow::Result<Vec<Move>> {
        let words = text.split(|c: char| c.is_whitespace() || c == '>' || c == ',');
        let piles = words.filter(|word| !word.is_empty()).map(|word| top_card(self, word));
        match piles.collect::<anyhow::Result<Vec<_>>>()?[..] {
            [card] => only_move(self, card).map(|only| vec![only]),
            ref piles if piles.is_empty() || piles.len() % 2 == 1 => {
                bail!("a move is a pile and where it goes")
            }
            ref piles => {
                Ok(piles.chunks(2).map(|two| Move { card: two[0], onto: two[1] }).collect())
            }
        }
    }
}

/// The card that a word names: itself, or by its pile's number.
fn top_card(row: &Row, word: &str) -> anyhow::Result<Card> {
    let Ok(number) = word.parse::<usize>() else { return Ok(word.parse()?) };
    let card = row.cards().get(number.wrapping_sub(1));
    card.copied().ok_or_else(|| anyhow!("the piles are numbered 1 to {}", row.piles()))
}

fn only_move(row: &Row, card: Card) -> anyhow::Result<Move> {
    match row.moves().filter(|open| open.card == card).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] if row.place(card).is_none() => bail!("no pile has {card} on top"),
        [] => bail!("{card} has no move"),
        ref both => bail!("{card} has two moves, {}", names(both).join(" and ")),
    }
}
