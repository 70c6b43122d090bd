//! The deals of PySolFC, by game number.

use rand_mt::Mt;

use super::card::{Card, Rank, Suit};
use super::deal::deck_by_suit;
use super::deal_fault::DealFault;
use super::row::Row;
use crate::Result;

/// Games below this are dealt as in Microsoft FreeCell, even without `ms`.
const FIRST_TWISTED: u128 = 32_000;
const LAST: u128 = 10u128.pow(20);
pub(super) const LAST_MICROSOFT: u128 = (1 << 31) - 1;

impl Row {
    /// The row that PySolFC deals for a game number: 1 to 10^20, or `ms1` to `ms2147483647`.
    /// The digits may be grouped, as in PySolFC's status bar: `#1234-5678-9012-3456-7890`.
    ///
    /// ```
    /// let row = lastpeg::accordion::Row::pysol("1")?;
    /// assert!(row.to_string().starts_with("JD 2D 9H JC"));
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn pysol(number: &str) -> Result<Self> {
        let bare = number.trim().trim_start_matches('#').to_ascii_lowercase();
        let (digits, last) =
            bare.strip_prefix("ms").map_or((&bare[..], LAST), |digits| (digits, LAST_MICROSOFT));
        let game = Some(digits)
            .filter(|digits| digits.starts_with(|c: char| c.is_ascii_digit()))
            .and_then(|digits| digits.replace(['-', ',', '_', ' '], "").parse().ok())
            .filter(|game| (1..=last).contains(game));
        match game {
            Some(game) if game < FIRST_TWISTED || last == LAST_MICROSOFT => {
                Ok(microsoft(game as u32))
            }
            Some(game) => Ok(twisted(game)),
            None => Err(DealFault::NotAGameNumber { found: number.to_owned() }.into()),
        }
    }
}

/// `draw(n)` picks one of the first `n` places.
fn shuffled(cards: &mut [Card], mut draw: impl FnMut(usize) -> usize) -> Row {
    for place in (1..cards.len()).rev() {
        cards.swap(place, draw(place + 1));
    }
    cards.reverse();
    Row::of_distinct(cards)
}

fn microsoft(mut state: u32) -> Row {
    let mut cards: Vec<_> =
        Rank::all().flat_map(|rank| Suit::ALL.map(|suit| Card::new(rank, suit))).collect();
    shuffled(&mut cards, |places| {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011) & 0x7fff_ffff;
        (state >> 16) as usize % places
    })
}

/// Draws as Python's `random.Random(game).random()` does: the Mersenne Twister, keyed by the
/// number's 32-bit digits, with 53 bits from each two outputs.
fn twisted(game: u128) -> Row {
    let key = (0..=game.ilog2() / 32).map(|digit| (game >> (32 * digit)) as u32);
    let mut twister = Mt::new_with_key(key);
    let mut cards = deck_by_suit([Suit::Clubs, Suit::Spades, Suit::Hearts, Suit::Diamonds]);
    shuffled(&mut cards, |places| {
        let bits = u64::from(twister.next_u32() >> 5) << 26 | u64::from(twister.next_u32() >> 6);
        (bits as f64 / (1u64 << 53) as f64 * places as f64) as usize
    })
}
