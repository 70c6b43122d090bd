//! Winning long rows quickly: a guided playout, an exact search of what it leaves, and again with
//! other biases until one wins.
//!
//! A row's attempts are numbered, and its line is that of the first to win. So it depends neither on
//! the rows that share the vectors with it nor on their width.

use std::collections::VecDeque;
use std::sync::LazyLock;

use super::games::{GAMES, Playouts};
use crate::accordion::exact::depth;
use crate::accordion::rules::card::{Card, Suit};
use crate::accordion::rules::deal::deck_by_suit;
use crate::accordion::rules::row::{DECK, Row};
use crate::accordion::rules::step::Step;
use crate::base::kernel::Kernel;

/// After this many, a wider search is the better bet.
const ATTEMPTS: usize = 512;

/// What each attempt adds to the score for covering each card: nothing at first, and then ever more.
static BIASES: [[i8; DECK]; ATTEMPTS] = {
    let mut biases = [[0; DECK]; ATTEMPTS];
    let mut state = 1u64;
    let mut entry = DECK;
    while entry < ATTEMPTS * DECK {
        let attempt = entry / DECK;
        let range = 16 + 4 * attempt.ilog2() as u64;
        // A linear congruential generator. Its high 32 bits, as a fraction, scale to the range.
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        biases[attempt][entry % DECK] = (((state >> 32) * range) >> 32) as i8;
        entry += 1;
    }
    biases
};

/// A winning line for each row for which one is found. All have the same number of piles, which is
/// more than a playout leaves.
pub(crate) fn win(rows: &[Row], kernel: Kernel) -> Vec<Option<Vec<Step>>> {
    let mut lines = vec![None; rows.len()];
    let Some(piles) = rows.first().map(Row::piles) else { return lines };
    // A short row is often lost, and quickly proved so.
    let most = if piles < 28 { GAMES } else { ATTEMPTS };
    let mut block = Playouts::new(piles);
    let mut waiting: VecDeque<_> = (0..rows.len()).map(|index| (index, 0)).collect();
    let mut playing = Vec::with_capacity(GAMES);
    while !waiting.is_empty() {
        block.clear();
        let (mut games, fair_share) = (0, GAMES / waiting.len());
        while games < GAMES
            && let Some((index, made)) = waiting.pop_front()
        {
            // A row that has failed often will take many more attempts.
            let more = fair_share.max(1 + made / 4).min(GAMES - games).min(most - made);
            let deck = completed(&rows[index]);
            BIASES[made..made + more].iter().for_each(|biases| block.push(&deck, biases));
            playing.push((index, games..games + more, made + more));
            games += more;
        }
        block.play(kernel);
        for (index, mut games, made) in playing.drain(..) {
            lines[index] = games.find_map(|game| {
                let ending = depth::win(&block.ending(game)?, kernel)?;
                Some(block.line(game).chain(ending).collect())
            });
            if lines[index].is_none() && made < most {
                waiting.push_back((index, made));
            }
        }
    }
    lines
}

/// The row's cards, and then the rest of the deck.
fn completed(row: &Row) -> [Card; DECK] {
    static ALL: LazyLock<[Card; DECK]> = LazyLock::new(|| deck_by_suit(Suit::ALL));
    row.cards().try_into().unwrap_or_else(|_| {
        let (set, mut cards, mut len) = (row.set(), [ALL[0]; DECK + 1], row.piles());
        cards[..len].copy_from_slice(row.cards());
        // One that the row has is written too, to spare a branch: the next overwrites it.
        for card in *ALL {
            cards[len] = card;
            len += usize::from(!set.contains(card));
        }
        std::array::from_fn(|place| cards[place])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_completed_row_starts_with_its_cards_and_repeats_none() {
        for cards in 1..=DECK {
            let row = Row::seeded(3, 0).first(cards).unwrap();
            assert_eq!(Row::new(&completed(&row)).unwrap().first(cards).unwrap(), row);
        }
    }

    #[test]
    fn a_rows_line_depends_on_neither_the_kernel_nor_its_neighbours() {
        for cards in [21, 37, 52] {
            let rows: Vec<_> = (0..150).map(|n| Row::seeded(3, n).first(cards).unwrap()).collect();
            let alone: Vec<_> =
                rows.iter().flat_map(|&row| win(&[row], Kernel::Portable)).collect();
            for kernel in Kernel::available() {
                assert_eq!(win(&rows, kernel), alone, "{kernel}");
            }
            let won: Vec<_> = rows.iter().zip(alone).filter_map(|(r, l)| Some((r, l?))).collect();
            assert!(
                won.len() > 40
                    && won.iter().all(|(row, line)| row.replay(line, Row::is_won).is_ok())
            );
        }
    }
}
