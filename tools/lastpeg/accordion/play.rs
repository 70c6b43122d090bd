//! `lastpeg accordion play`.

use std::path::Path;

use anyhow::{anyhow, bail};

use super::rows::{Rows, Source};
use crate::common::console::{Console, counted};
use crate::common::run::seed_or_drawn;
use crate::terminal::{self, Ink, Level, Notation, Patch};
use lastpeg::Error;
use lastpeg::accordion::{Card, Move, Row};
use lastpeg::coach::{Game, State};

/// Play in the terminal, with hints
#[derive(clap::Args)]
#[command(after_help = "\
With no row, a seed is drawn.

Examples:
  lastpeg accordion play
  lastpeg accordion play --seed 4 --cards 20
  lastpeg accordion play --as-dealt --rules pushpin
  printf '7H 7C\\nhint\\nfinish\\n' | lastpeg accordion play 7C 2D 7D 7H")]
pub struct PlayCardsArgs {
    #[command(flatten)]
    deal: Rows,
    /// Deal the cards one by one, as with a real deck
    #[arg(long)]
    as_dealt: bool,
    /// What the coach says after each move
    #[arg(long, value_name = "LEVEL", default_value = "off")]
    coach: Level,
}

pub fn run(args: &PlayCardsArgs) -> anyhow::Result<()> {
    let (row, name) = match args.deal.given()? {
        Some(Source::One(row)) => (row, args.deal.name()),
        Some(Source::Batch(path)) if path == Path::new("-") => {
            bail!(Error::input("standard input is for the moves, not the row"));
        }
        Some(Source::Batch(path)) => (args.deal.dealing.dealer().read(path)?, None),
        None => {
            let seed = seed_or_drawn(None, &Console::default());
            (args.deal.dealing.dealer().seeded(seed, 0)?, Some(format!("seed {seed}")))
        }
    };
    let last = row.last().map(|card| format!("to end on {card}"));
    let title: Vec<_> =
        [Some(row.rules().title().to_owned()), name, last].into_iter().flatten().collect();
    let game = if args.as_dealt { Game::accordion_as_dealt(row) } else { Game::accordion(row) };
    terminal::play(&title.join(", "), game, &Piles(row), args.coach)
}

const PILE_WIDTH: usize = 5;

/// The game that is dealt as this row.
struct Piles(Row);

impl Notation for Piles {
    fn help(&self) -> String {
        let typed = if self.0.rules().has_pairs() {
            "the two cards that match"
        } else {
            "a pile and where it goes"
        };
        format!(
            "{}\nType {typed}, by card or number: 7H 7C, or 12 9.\n\
             One will do if it has only one move. With --as-dealt, d deals the next card.",
            self.0.rules_in_words().replace(". ", ".\n")
        )
    }

    fn summary(&self, state: &State) -> String {
        let stock =
            state.stock.filter(|&cards| cards > 0).map(|cards| format!(", {cards} to deal"));
        counted(state.pieces.len(), "pile") + &stock.unwrap_or_default()
    }

    fn spots(&self, state: &State, width: usize) -> Vec<Patch> {
        let across = (width / PILE_WIDTH).clamp(1, 13);
        let spot = |place: usize, below: usize, text: String, ink: Ink| Patch {
            column: place % across * PILE_WIDTH,
            line: place / across * 3 + below,
            text,
            ink,
        };
        let piles = state.pieces.iter().flat_map(|name| name.parse::<Card>()).enumerate().map(
            |(place, card)| {
                let ink = if card.suit().is_red() { Ink::Red } else { Ink::Plain };
                spot(place, 0, format!(" {}{} ", card.rank(), card.suit().sign()), ink)
            },
        );
        let number = |place: usize| spot(place, 1, format!("{:3}", place + 1), Ink::Faint);
        let stock = state.stock.filter(|&cards| cards > 0);
        let stock = stock.map(|_| spot(state.pieces.len(), 0, " ## ".to_owned(), Ink::Faint));
        piles.chain(stock).chain((0..state.pieces.len()).map(number)).collect()
    }

    fn spot(&self, state: &State, name: &str) -> Option<usize> {
        state.pieces.iter().map(String::as_str).chain(["stock"]).position(|card| card == name)
    }

    fn read(&self, state: &State, text: &str) -> anyhow::Result<Vec<String>> {
        if ["d", "deal"].iter().any(|word| word.eq_ignore_ascii_case(text)) {
            return Ok(vec!["deal".to_owned()]);
        }
        let words = text.split(|c: char| c.is_whitespace() || c == '>' || c == ',');
        let piles = words.filter(|word| !word.is_empty()).map(|word| top_card(state, word));
        match piles.collect::<anyhow::Result<Vec<_>>>()?[..] {
            [card] => only_move(state, &card.to_string(), self.0.rules().has_pairs())
                .map(|only| vec![only]),
            ref piles if piles.is_empty() || piles.len() % 2 == 1 => {
                bail!("a move is a pile and where it goes")
            }
            ref piles => Ok(piles
                .chunks(2)
                .map(|two| Move { card: two[0], onto: two[1] }.to_string())
                .collect()),
        }
    }
}

/// The card that a word names: itself, or by its pile's number.
fn top_card(state: &State, word: &str) -> anyhow::Result<Card> {
    let Ok(number) = word.parse::<usize>() else { return Ok(word.parse()?) };
    let card = state.pieces.get(number.wrapping_sub(1));
    Ok(card
        .ok_or_else(|| anyhow!("the piles are numbered 1 to {}", state.pieces.len()))?
        .parse()?)
}

fn only_move(state: &State, card: &str, has_pairs: bool) -> anyhow::Result<String> {
    let moves = state.legal.iter().filter(|open| open.from == card || has_pairs && open.to == card);
    match moves.map(|open| &open.name[..]).collect::<Vec<_>>()[..] {
        [only] => Ok(only.to_owned()),
        [] if !state.pieces.iter().any(|top| top == card) => bail!("no pile has {card} on top"),
        [] => bail!("{card} has no move"),
        [first, second] => bail!("{card} has two moves, {first} and {second}"),
        ref all => bail!("{card} has several moves: {}", all.join(" ")),
    }
}
