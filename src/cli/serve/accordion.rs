//! Accordion in requests and answers.

use anyhow::bail;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Server;
use super::question::Opening;
use crate::Silent;
use crate::accordion::{Move, Row};
use crate::cli::coach::Asker;
use crate::cli::shared::exit::BadInput;
use crate::cli::shared::run::seed_or_drawn;

/// DEAL. Numbers are text, since they can pass 2^53.
#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Deal {
    seed: Option<String>,
    pysol: Option<String>,
    row: Option<String>,
    cards: Option<String>,
}

fn number<N: std::str::FromStr>(text: &str, rule: &str) -> Result<N, BadInput> {
    text.trim().parse().map_err(|_| BadInput(rule.to_owned()))
}

impl Opening for Deal {
    type Game = Row;

    fn open(&self, _: &Server) -> anyhow::Result<(Row, Value)> {
        let (mut row, mut game) = match (&self.seed, &self.pysol, &self.row) {
            (seed, None, None) => {
                let rule = "a seed is a whole number from 0 to 2^64 - 1";
                let seed = seed.as_deref().map(|text| number(text, rule)).transpose()?;
                let seed = seed_or_drawn(seed, &Silent);
                (Row::seeded(seed, 0), json!({"seed": seed.to_string()}))
            }
            (None, Some(number), None) => (Row::pysol(number)?, json!({"pysol": number.trim()})),
            (None, None, Some(text)) => {
                let row: Row = text.parse()?;
                (row, json!({"row": row.to_string()}))
            }
            _ => bail!(BadInput("give only one of seed, pysol and row".to_owned())),
        };
        if let Some(cards) = &self.cards {
            row = row.first(number(cards, "a deal has from 1 to 52 cards")?)?;
            game["cards"] = row.piles().to_string().into();
        }
        Ok((row, json!({"game": game, "notes": []})))
    }

    fn read_move(_: &Row, text: &str) -> crate::Result<Move> {
        text.parse()
    }

    fn pieces(row: &Row) -> Vec<String> {
        row.cards().iter().map(ToString::to_string).collect()
    }

    fn ends(played: Move) -> Value {
        json!({"from": played.card.to_string(), "to": played.onto.to_string()})
    }

    fn layers(_: &Row, _: &Asker) -> anyhow::Result<Value> {
        bail!(BadInput("only peg solitaire has layers".to_owned()))
    }
}
