//! What can be wrong with the text or the number of a deal.

use super::card::Card;
use super::notation::quoted;
use super::rule_set::RuleSet;
use crate::base::{Error, ErrorKind};

/// Why some text or number gives no card, move or row.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DealFault {
    /// Some text is not a rank.
    #[error("{} is not a rank: A, 2 to 10, J, Q or K", quoted(found))]
    #[non_exhaustive]
    NotARank {
        /// The text.
        found: String,
    },
    /// Some text is not a card.
    #[error("{} is not a card such as AS, 10h or 7♣", quoted(found))]
    #[non_exhaustive]
    NotACard {
        /// The text.
        found: String,
    },
    /// Some text is not a move.
    #[error("{} is not a move such as 7H>7C", quoted(found))]
    #[non_exhaustive]
    NotAMove {
        /// The text.
        found: String,
    },
    /// A row's text is longer than any that makes sense.
    #[error("the row's text is longer than the limit, {limit} bytes")]
    #[non_exhaustive]
    TooLong {
        /// The most bytes allowed.
        limit: usize,
    },
    /// The text starts as JSON does, but is none.
    #[error("the deal is not valid JSON: {source}")]
    #[non_exhaustive]
    NotJson {
        /// What is wrong with it.
        source: serde_json::Error,
    },
    /// A JSON object has no `accordion` list.
    #[error(r#"a JSON deal needs a list of cards: {{"accordion": ["AC", …]}}"#)]
    NoCardsInJson,
    /// PySolFC has no game of this number.
    #[error(
        "{} is not a PySolFC game number: 1 to 10^20, or ms1 to ms{}",
        quoted(found),
        super::pysol::LAST_MICROSOFT
    )]
    #[non_exhaustive]
    NotAGameNumber {
        /// The text.
        found: String,
    },
    /// A row can't be cut to this many cards.
    #[error("cannot deal {wanted} cards: a row has 1 to {most}")]
    #[non_exhaustive]
    CannotDeal {
        /// The number asked for.
        wanted: usize,
        /// The number that the row has.
        most: usize,
    },
    /// The text of a row has one card twice.
    #[error("{card} is repeated: it is card {first} and card {second}{}", missing_words(missing))]
    #[non_exhaustive]
    Repeated {
        /// The card, as it was first written.
        card: String,
        /// Its first place, from 1.
        first: usize,
        /// Its second.
        second: usize,
        /// If the row is as long as a deck, the cards that it lacks, written in the same way.
        missing: Vec<String>,
    },
    /// A row of Accordion's Revenge does not say which card it is to end on.
    #[error("Accordion's Revenge needs the card to end on")]
    NoLastCard,
    /// The card to end on is not in the row.
    #[error("the card to end on, {card}, is not in the row")]
    #[non_exhaustive]
    LastCardAbsent {
        /// The card.
        card: Card,
    },
    /// A card to end on was given for a game that has none.
    #[error("{} has no card to end on; only Accordion's Revenge has", rules.title())]
    #[non_exhaustive]
    LastCardUnused {
        /// The game.
        rules: RuleSet,
    },
    /// Several games are named where one is needed.
    #[error("{} is a range of games, but one is needed here", quoted(found))]
    #[non_exhaustive]
    SeveralGames {
        /// The text.
        found: String,
    },
    /// Two groups of four digits may be one game or a range.
    #[error(
        "{} may be one game or a range; write it with no hyphen, or with .. for a range",
        quoted(found)
    )]
    #[non_exhaustive]
    GameOrRange {
        /// The text.
        found: String,
    },
}

impl From<DealFault> for Error {
    fn from(fault: DealFault) -> Self {
        let advice = deal_remedy(&fault);
        Self::of(ErrorKind::Input, fault).with_advice(advice)
    }
}

/// As in `; 7H and 10D are missing`, or nothing if no card is.
pub(super) fn missing_words(cards: &[String]) -> String {
    match cards {
        [] => String::new(),
        [only] => format!("; {only} is missing"),
        [most @ .., last] => format!("; {} and {last} are missing", most.join(", ")),
    }
}

fn deal_remedy(fault: &DealFault) -> Option<String> {
    match fault {
        DealFault::Repeated { second: 53, missing, .. } if missing.is_empty() => {
            Some("for several deals, give --batch FILE".into())
        }
        DealFault::NoLastCard => Some("give --last CARD, or end the row with `# last CARD`".into()),
        _ => None,
    }
}
