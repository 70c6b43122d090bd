//! Questions as data.

use std::hash::{BuildHasher, RandomState};

use serde::{Deserialize, Serialize};

use crate::accordion::{Dealer, Row, RuleSet};
use crate::base::{Error, Result};
use crate::peg::Setup;

/// A question about a game of either kind. In JSON it is `{"peg": …}` or `{"accordion": …}`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Request {
    /// About peg solitaire.
    Peg(Question<Setup>),
    /// About Accordion.
    Accordion(Question<Deal>),
}

impl Request {
    /// What is asked.
    pub fn ask(&self) -> Ask {
        match self {
            Self::Peg(question) => question.ask,
            Self::Accordion(question) => question.ask,
        }
    }
}

/// A game, and what to ask about it. `G` says how the game starts. Every field has a default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
#[non_exhaustive]
pub struct Question<G: Default> {
    /// The start.
    pub game: G,
    /// The jumps or moves played so far.
    pub moves: Vec<String>,
    /// What is asked.
    pub ask: Ask,
    /// For a solution: one of the game's [strategies](super::Game::strategies), else any line.
    pub strategy: Option<String>,
    /// For a solution or a level: the seed of its random choices.
    pub seed: u64,
    /// For a level: its size and kind.
    pub level: Wanted,
}

/// Which kind of [level](crate::solver::Levels) is asked for. Every field has a default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
#[non_exhaustive]
pub struct Wanted {
    /// Its pegs: by default nine more than the goal's, or fewer on a small board.
    pub pegs: Option<u32>,
    /// The name of a [`Difficulty`](crate::solver::Difficulty).
    pub difficulty: Option<String>,
    /// Whether it must have one solution only, up to the order of its jumps.
    pub unique: bool,
}

/// What can be asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ask {
    /// The game replayed, with all that it takes to draw it. This needs no search.
    #[default]
    Game,
    /// Whether it can still be won.
    Solvable,
    /// Why it can't be won.
    Reason,
    /// Whether the usual start of a named board leads to a peg puzzle's own, and if not, which hole may be wrong.
    Near,
    /// What comes of each legal move, with the ways to win where they are at hand.
    Marks,
    /// As `Marks`, but a table is built for the counts if that takes under a minute or so.
    Hints,
    /// How far back it could last be won.
    LastWinnable,
    /// Where it went wrong. Only for this may the moves be illegal.
    Review,
    /// A new puzzle with the same board and goal.
    Level,
    /// A line to the end.
    Solution,
    /// How many positions a peg puzzle has at each depth, from a table that is built if need be.
    Layers,
    /// As `Layers`, but there are none unless they are at hand or take only a moment.
    LayersAtHand,
}

/// A deal of Accordion: one of `seed`, `pysol` and `row`, or else a seed is drawn. Numbers are
/// text, since they can pass 2^53.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
#[non_exhaustive]
pub struct Deal {
    /// The seed whose first deal it is.
    pub seed: Option<String>,
    /// A PySolFC game number.
    pub pysol: Option<String>,
    /// The cards, leftmost first.
    pub row: Option<String>,
    /// Keeps only the first so many cards.
    pub cards: Option<String>,
    /// The name of a [`RuleSet`].
    pub rules: Option<String>,
    /// In Accordion's Revenge, the card to end on.
    pub last: Option<String>,
    /// `true` for a game that is [dealt card by card](super::Game::accordion_as_dealt).
    pub as_dealt: Option<String>,
}

impl Deal {
    /// The row, and the deal in its usual spelling, with any seed that was drawn.
    pub(super) fn dealt(&self) -> Result<(Row, Self)> {
        let cards =
            self.cards.as_ref().map(|it| number::<usize>(it, "a deal has from 1 to 52 cards"));
        let whole = Dealer::named(self.rules.as_deref(), self.last.as_deref())?;
        let (mut spelt, dealer) = (Self::default(), whole.cards(cards.transpose()?));
        let row = match (&self.seed, &self.pysol, &self.row) {
            (seed, None, None) => {
                let seed = match seed {
                    Some(text) => number(text, "a seed is a whole number from 0 to 2^64 - 1")?,
                    // In WebAssembly, a hasher's keys are the same at every start.
                    None => RandomState::new().hash_one(web_time::SystemTime::now()) >> 32,
                };
                spelt.seed = Some(seed.to_string());
                dealer.seeded(seed, 0)?
            }
            (None, Some(number), None) => {
                spelt.pysol = Some(number.trim().to_owned());
                dealer.pysol(number)?
            }
            (None, None, Some(text)) => {
                let row = whole.parse(text)?;
                spelt.row = Some(row.to_string());
                dealer.shortened(row)?
            }
            _ => return Err(Error::input("give only one of seed, pysol and row")),
        };
        spelt.cards = self.cards.as_ref().map(|_| row.piles().to_string());
        spelt.rules = (row.rules() != RuleSet::Accordion).then(|| row.rules().to_string());
        let stated = row.last().filter(|_| self.last.is_some() || self.row.is_some());
        spelt.last = stated.map(|card| card.to_string());
        spelt.as_dealt = match self.as_dealt.as_deref().map(str::trim) {
            Some("true" | "1") => Some(true.to_string()),
            Some("false" | "0") | None => None,
            Some(found) => return Err(Error::unexpected("true or false", found).at("as_dealt")),
        };
        Ok((row, spelt))
    }
}

fn number<N: std::str::FromStr>(text: &str, rule: &str) -> Result<N> {
    text.trim().parse().map_err(|_| Error::input(rule))
}
