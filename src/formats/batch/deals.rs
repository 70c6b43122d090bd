//! The lines of a batch of Accordion deals.

use super::splitter::{Held, Subject, text_of};
use super::table::Table;
use crate::accordion::{Card, Row};
use crate::base::text::Column;
use crate::base::{Doubt, Note};

const DECK: usize = 52;

/// The shortest line that holds a deck: two characters a card, and one between.
const DECK_BYTES: usize = 3 * DECK - 1;

/// Lines that together hold each card of the deck once are one deal, wrapped. Separate deals all but
/// never do.
#[derive(Default)]
pub(super) struct Deals {
    /// The cards of the lines that are held.
    cards: Vec<Card>,
}

impl Subject for Deals {
    fn noun(&self) -> &'static str {
        "deal"
    }

    fn table(&self, header: &str) -> Option<Table> {
        Column::named(header, &["deal", "card"]).map(Table::Cells)
    }

    fn is_plainly_whole(&self, line: &str) -> bool {
        line.len() >= DECK_BYTES
            && line
                .bytes()
                .all(|byte| byte == b' ' || byte.is_ascii_digit() || byte.is_ascii_uppercase())
            && !line.contains("  ")
    }

    fn asks_nothing(&self, line: &str) -> bool {
        Row::is_blank(line)
    }

    fn is_title(&self, line: &str) -> bool {
        let mut words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        !line.contains(['{', '[', '#'])
            && words.clone().any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 2)
            && words.all(|word| word.parse::<Card>().is_err())
    }

    fn takes(&mut self, held: &[Held], line: &str) -> bool {
        if held.is_empty() {
            self.cards.clear();
        }
        // A line with brackets of its own is a whole list.
        let row = Some(line)
            .filter(|line| !line.contains(['{', '[']))
            .and_then(|line| line.parse::<Row>().ok());
        let is_new = |row: &Row| {
            row.piles() < DECK && row.cards().iter().all(|card| !self.cards.contains(card))
        };
        row.filter(is_new).inspect(|row| self.cards.extend(row.cards())).is_some()
    }

    fn joined(&self, held: &[Held], ended: bool, notes: &mut Vec<Note>) -> Option<String> {
        if self.cards.len() == DECK {
            notes.push(Note::new(Doubt::Line, "lines that make up one deck were read as one deal"));
            return Some(text_of(held));
        }
        let gets_shorter =
            || held.windows(2).any(|pair| pair[1].text.len() + 2 < pair[0].text.len());
        if ended && held.len() > 1 && (self.cards.len() > 3 * DECK / 4 || gets_shorter()) {
            let taken =
                "each line was read as a deal; only a deal of all 52 cards may take several lines";
            notes.push(Note::new(Doubt::Line, taken));
        }
        None
    }
}
