//! A game of Accordion: the row before each move, one under another.

use super::Picture;
use crate::accordion::{Card, Move, Row};
use crate::base::Result;
use crate::base::words::counted;

const CARD_WIDTH: usize = 32;
const CARD_HEIGHT: usize = 23;
const ACROSS: usize = CARD_WIDTH + 3;
/// Leaves room above each row for its arrow.
const DOWN: usize = CARD_HEIGHT + 14;
const MARGIN: usize = 20;
const LEFT: usize = MARGIN + 28;
const TOP: usize = MARGIN + 48;
/// Wide enough for the heading.
const LEAST_WIDTH: usize = 480;
const A_LETTER: usize = 11;

const GREY: &str = "#687078";
const BLUE: &str = "#1463b8";

/// A card's fill and outline.
type Colours = (&'static str, &'static str);
const RESTING: Colours = ("#ffffff", "#c3c8ce");
const MOVING: Colours = ("#d3e7ff", BLUE);
const COVERED: Colours = ("#ffedb8", "#b98200");

impl Picture {
    /// Draws a game of Accordion from `row`. Fails if a move is not legal.
    ///
    /// ```
    /// use lastpeg::accordion::Row;
    /// use lastpeg::render::Picture;
    ///
    /// let row: Row = "7C 7H".parse()?;
    /// assert!(Picture::accordion(&row, &["7H>7C".parse()?])?.svg().contains("won in 1 move"));
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn accordion(row: &Row, moves: &[Move]) -> Result<Self> {
        let least =
            LEAST_WIDTH + A_LETTER * row.rules().title().len().saturating_sub("Accordion".len());
        let width = (LEFT + row.piles() * ACROSS + MARGIN).max(least);
        let height = TOP + moves.len() * DOWN + CARD_HEIGHT + MARGIN;
        let (mut row, mut rows) = (*row, String::new());
        for (&played, number) in moves.iter().zip(1..) {
            let next = row.play(played)?;
            rows += &line(&row, number, Some(played));
            row = next;
        }
        rows += &line(&row, moves.len() + 1, None);
        let count = counted(moves.len(), "move");
        let result = match row.is_won() {
            true => format!("won in {count}"),
            false => format!("{} left after {count}", counted(row.piles(), "pile")),
        };
        let title = row.rules().title();
        let heading = MARGIN + 16;
        Ok(Self::from_svg(format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="lastpeg, sans-serif" font-size="14" text-anchor="middle">
<rect width="{width}" height="{height}" fill="#f6f7f8"/>
<text x="{MARGIN}" y="{heading}" font-size="20" text-anchor="start" fill="#1b1f24">{title}: {result}</text>
{rows}</svg>
"##
        )))
    }
}

/// One row, with the move that is about to be played on it.
fn line(row: &Row, number: usize, played: Option<Move>) -> String {
    let mut svg = format!("<g transform=\"translate({LEFT} {})\">", TOP + (number - 1) * DOWN);
    let next = played.and_then(|played| row.play(played).ok());
    for (place, &top) in row.cards().iter().enumerate() {
        let style = match played {
            _ if next.is_some_and(|next| next.place(top).is_none()) => COVERED,
            Some(Move { card, onto }) if card == top || onto == top => MOVING,
            _ => RESTING,
        };
        svg += &card(top, place * ACROSS, style);
    }
    let middle = |card| Some(row.place(card)? * ACROSS + CARD_WIDTH / 2);
    if let Some((from, to)) = played.and_then(|played| middle(played.card).zip(middle(played.onto)))
    {
        let (way, turn) = if to < from { (-8, to + 8) } else { (8, to - 8) };
        // A pair is joined by a bracket, and a pile that moves has an arrow.
        let (down, head) = match row.rules().has_pairs() {
            true => (9, String::new()),
            false => (5, format!(r#"<path d="M{to} 1l-4-6h8z" fill="{BLUE}"/>"#)),
        };
        svg += &format!(
            r#"<text x="-9" y="16" font-size="12" text-anchor="end" fill="{GREY}">{number}</text><path d="M{from} 0q0-9{way:+}-9H{turn}q{way} 0{way:+} {down}" fill="none" stroke="{BLUE}" stroke-width="1.5"/>{head}"#
        );
    }
    svg + "</g>\n"
}

fn card(card: Card, x: usize, (fill, outline): Colours) -> String {
    let ink = if card.suit().is_red() { "#c4161c" } else { "#1b1f24" };
    let (rank, sign) = (card.rank(), card.suit().sign());
    format!(
        r#"<rect x="{x}.5" y="0.5" width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="4" fill="{fill}" stroke="{outline}"/><text x="{}.5" y="17" fill="{ink}">{rank}{sign}</text>"#,
        x + CARD_WIDTH / 2
    )
}
