//! The deals of PySolFC, by game number.

use rand_mt::Mt;

use super::card::{Card, Suit};
use super::deal::deck_by_suit;
use super::row::DECK;
use crate::base::words::quoted;
use crate::base::{Error, Result};

/// Games below this are dealt as in Microsoft FreeCell, even without `ms`.
const FIRST_TWISTED: u128 = 32_000;
const LAST: u128 = 10u128.pow(20);
const LAST_MICROSOFT: u128 = (1 << 33) - 1;

/// The games of a range, or one game.
pub(super) fn numbers(range: &str) -> Result<impl Iterator<Item = Numbered> + use<>> {
    let (first, last) = games(range)?;
    Ok((first.number..=last.number).map(move |number| Numbered { number, ..first }))
}

/// Picks one of so many.
pub(super) type Draw = Box<dyn FnMut(usize) -> usize>;

/// The suits as PySolFC numbers them.
pub(super) const SUITS: [Suit; 4] = [Suit::Clubs, Suit::Spades, Suit::Hearts, Suit::Diamonds];

/// A game of PySolFC.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Numbered {
    number: u128,
    is_microsoft: bool,
}

impl Numbered {
    /// Digits may be grouped in threes by commas or the like, and in fours or more by hyphens or spaces.
    fn read(text: &str) -> Option<Self> {
        let text = text.trim().trim_start_matches('#');
        let digits = text.strip_prefix("ms").unwrap_or(text);
        let is_microsoft = digits.len() < text.len();
        let groups: Vec<_> = digits.split(['-', ',', '_', ' ']).collect();
        let size = groups.last()?.len();
        let is_grouped = size >= 3
            && (1..=size).contains(&groups[0].len())
            && groups[1..].iter().all(|group| group.len() == size);
        let is_digits = groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()));
        let number = groups
            .concat()
            .parse()
            .ok()
            .filter(|_| is_digits && (groups.len() == 1 || is_grouped))?;
        let last = if is_microsoft { LAST_MICROSOFT } else { LAST };
        (1..=last).contains(&number).then_some(Self { number, is_microsoft })
    }

    /// The deck in the order that it is dealt, and the generator as the shuffle leaves it.
    pub fn shuffled(self) -> ([Card; DECK], Draw) {
        let (mut cards, mut draw) = match self.is_microsoft || self.number < FIRST_TWISTED {
            true => {
                let clubs = deck_by_suit(Suit::ALL);
                let by_rank =
                    |place: usize| Card::new(clubs[place / 4].rank(), Suit::ALL[place % 4]);
                (std::array::from_fn(by_rank), microsoft(self.number as u64))
            }
            false => (deck_by_suit(SUITS), twisted(self.number)),
        };
        for place in (1..DECK).rev() {
            cards.swap(place, draw(place + 1));
        }
        cards.reverse();
        (cards, draw)
    }
}

/// The first and the last game that `text` names.
fn games(text: &str) -> Result<(Numbered, Numbered)> {
    let bare = text.trim().to_ascii_lowercase();
    let hyphened = bare.split_once('-').filter(|(_, last)| !last.contains('-'));
    let ends = |(first, last): (&str, &str)| {
        let (first, last) = (Numbered::read(first)?, Numbered::read(last)?);
        let is_range = first.number <= last.number
            && (first.is_microsoft || !last.is_microsoft)
            && (!first.is_microsoft || last.number <= LAST_MICROSOFT);
        is_range.then_some((first, Numbered { number: last.number, ..first }))
    };
    let range = bare.split_once("..").or(hyphened).and_then(ends);
    // The status bar's groups are of four digits, after a `#`.
    let is_as_shown = hyphened.is_none_or(|(_, last)| last.len() == 4);
    match (Numbered::read(&bare).filter(|_| is_as_shown), range) {
        (Some(game), None) => Ok((game, game)),
        (Some(game), Some(_)) if bare.starts_with('#') => Ok((game, game)),
        (Some(_), Some(_)) if hyphened.is_some_and(|(first, _)| first.len() == 4) => {
            let remedy = "write it with no hyphen, or with .. for a range";
            Err(Error::input(format_args!("{} may be one game or a range; {remedy}", quoted(text))))
        }
        (_, Some(range)) => Ok(range),
        (None, None) => {
            let numbers = format!("1 to 10^20, or ms1 to ms{LAST_MICROSOFT}");
            Err(Error::unexpected(format!("a PySolFC game number: {numbers}"), text))
        }
    }
}

/// Microsoft's generator gives 15 bits a draw. Games from 2^31 set a 16th, and those from 2^32 draw
/// 16 bits and add one, as in FreeCell Pro.
fn microsoft(game: u64) -> Draw {
    let mut state = game as u32;
    Box::new(move |places| {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        let draw = match game >> 31 {
            0 => state >> 16 & 0x7fff,
            1 => state >> 16 | 0x8000,
            _ => (state >> 16) + 1,
        };
        draw as usize % places
    })
}

/// Draws as Python's `random.Random(game).random()` does: the Mersenne Twister, keyed by the
/// number's 32-bit digits, with 53 bits from each two outputs.
fn twisted(game: u128) -> Draw {
    let key = (0..=game.ilog2() / 32).map(|digit| (game >> (32 * digit)) as u32);
    let mut twister = Mt::new_with_key(key);
    Box::new(move |places| {
        let bits = u64::from(twister.next_u32() >> 5) << 26 | u64::from(twister.next_u32() >> 6);
        (bits as f64 / (1u64 << 53) as f64 * places as f64) as usize
    })
}
