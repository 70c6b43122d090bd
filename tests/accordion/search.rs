//! The end game and the solver against known answers and a naive search.

use std::sync::Mutex;
use std::time::Duration;

use lastpeg::accordion::{Endgame, Row, Solver};
use lastpeg::{ErrorKind, Limit, Limits, Reporter, Silent, Size, Verdict};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;

use super::{deck, piles_after, row, rows, two_last_moves};
use crate::common::seeded;
use crate::plain::accordion as plain;

fn both_searches_find(row: &Row, (wins, fewest_piles): plain::Facts) {
    let verdict = Verdict::from(wins > 0);
    let endgame = Endgame::of(row, &Silent).unwrap();
    assert_eq!((endgame.wins, endgame.fewest_piles), (wins, fewest_piles), "{row}");
    assert_eq!((endgame.verdict(), piles_after(row, &endgame.moves)), (verdict, fewest_piles));
    let solution = Solver::new().solve(row, &Silent).unwrap();
    assert_eq!((solution.verdict, solution.limit()), (verdict, None), "{row}");
    assert_eq!(piles_after(row, &solution.moves), if wins > 0 { 1 } else { row.piles() });
}

fn both_searches_agree_with_the_naive_one(row: &Row) {
    both_searches_find(row, plain::search(row));
}

#[test]
fn the_reference_end_games_agree() {
    let records: Vec<_> = rows(include_str!("../data/accordion-endgames.tsv")).collect();
    assert_eq!(records.len(), 300);
    for fields in records {
        both_searches_find(
            &row(fields[0]),
            (fields[1].parse().unwrap(), fields[2].parse().unwrap()),
        );
    }
}

/// Rows from the whole deck, and from a few ranks or suits, in which most cards match.
fn short_rows() -> impl Strategy<Value = Row> {
    let part = |ranks: u8, suits: usize, most: usize| {
        let mut cards = deck();
        cards.retain(|card| card.rank().number() <= ranks && (card.suit() as usize) < suits);
        subsequence(cards, 1..=most).prop_shuffle().prop_map(|cards| Row::new(&cards).unwrap())
    };
    prop_oneof![2 => part(13, 4, 18), 1 => part(4, 4, 14), 1 => part(13, 2, 13)]
}

/// The deck in its order without moves, cut short and with a few cards swapped: long rows, many
/// of which a naive search can finish.
fn sparse_rows() -> impl Strategy<Value = Row> {
    (17..=52usize, vec((0..52usize, 0..52usize), 1..3)).prop_map(|(piles, swaps)| {
        let mut cards = deck();
        swaps.into_iter().for_each(|(a, b)| cards.swap(a, b));
        Row::new(&cards[..piles]).unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(1.0))]

    #[test]
    fn short_rows_agree_with_a_naive_search(row in short_rows()) {
        both_searches_agree_with_the_naive_one(&row);
    }

    #[test]
    fn long_rows_agree_with_a_naive_search(row in sparse_rows()) {
        let facts = plain::search_within(&row, 2000);
        prop_assume!(facts.is_some());
        both_searches_find(&row, facts.unwrap());
    }
}

#[test]
fn rows_on_either_side_of_the_two_packings_agree_with_a_naive_search() {
    for index in 0..24 {
        let row = Row::seeded(8, index).first(16 + index as usize % 4).unwrap();
        both_searches_agree_with_the_naive_one(&row);
    }
}

#[test]
fn constructed_losses_are_proved() {
    both_searches_find(&Row::new(&deck()).unwrap(), (0, 52));
    both_searches_find(&row("AC 2C 3C 4C 5C 6C 7C 8H 9H TH JH QH KH"), (0, 2));
    // Only the leftmost card links the clubs to the hearts.
    both_searches_find(&row("AC 2C 3C 4C AH 5H 6H 7H"), (0, 2));
    for ranks in 1..=8 {
        let solution = Solver::new().solve(&two_last_moves(ranks), &Silent).unwrap();
        assert_eq!((solution.verdict, solution.moves), (Verdict::Lost, Vec::new()));
    }
}

#[test]
fn wins_are_counted_past_32_bits() {
    // In one suit every move is legal: n - 1 over one place and n - 3 over three.
    let wins = (2..=13u128).map(|piles| piles - 1 + piles.saturating_sub(3)).product();
    assert!(wins > u32::MAX.into());
    both_searches_find(&row("AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS"), (wins, 1));
}

#[test]
fn whole_deals_are_won_by_legal_lines() {
    for deal in (0..2000).map(|index| Row::seeded(9, index)) {
        assert_eq!(piles_after(&deal, &Solver::new().solve(&deal, &Silent).unwrap().moves), 1);
    }
}

#[test]
fn a_limit_leaves_the_verdict_unknown() {
    let slow = two_last_moves(11);
    for (limits, limit) in [
        (Limits::default().with_time(Duration::ZERO), Limit::Time),
        (Limits::default().with_time(Duration::from_millis(20)), Limit::Time),
        (Limits::default().with_memory(Size(1)), Limit::Memory),
        (Limits::default().with_memory(Size(100_000)), Limit::Memory),
    ] {
        let solution = Solver::new().solve(&slow, limits.restarted()).unwrap();
        assert_eq!((solution.verdict, solution.limit()), (Verdict::Undecided(limit), Some(limit)));
        assert_eq!(solution.moves, []);
        assert_eq!(Endgame::of(&slow, limits.restarted()).unwrap_err().limit(), Some(limit));
    }
    let error =
        Endgame::of(&Row::seeded(1, 0), Limits::default().with_memory(Size(1 << 20))).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Undecided(Limit::Memory));
    assert!(error.to_string().ends_with("the memory limit, 1.0 MiB"), "{error}");
}

#[test]
fn a_reporter_can_stop_each_search() {
    struct Impatient;
    impl Reporter for Impatient {
        fn should_stop(&self) -> bool {
            true
        }
    }
    let slow = two_last_moves(11);
    for error in [
        Solver::new().solve(&slow, &Impatient).unwrap_err(),
        Solver::new().simulate(1, 10_000, 52, &Impatient).unwrap_err(),
        Endgame::of(&slow, &Impatient).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::Interrupted);
    }
}

#[test]
fn a_long_search_shows_its_progress_and_ends_it() {
    #[derive(Default)]
    struct Heard(Mutex<Vec<Option<f64>>>);
    impl Reporter for Heard {
        fn progress(&self, _: &str, done: f64) {
            self.0.lock().unwrap().push(Some(done));
        }

        fn finished(&self) {
            self.0.lock().unwrap().push(None);
        }

        fn should_stop(&self) -> bool {
            self.0.lock().unwrap().len() > 1
        }
    }
    let (slow, heard) = (two_last_moves(11), [Heard::default(), Heard::default()]);
    let limits = |index: usize| Limits::new(&heard[index]).with_time(Duration::from_secs(60));
    Solver::new().solve(&slow, limits(0)).unwrap_err();
    Endgame::of(&slow, limits(1)).unwrap_err();
    for Heard(heard) in heard {
        let heard = heard.into_inner().unwrap();
        assert!(matches!(heard[..], [Some(a), Some(b), None] if 0.0 < a && a <= b), "{heard:?}");
    }
}

#[test]
fn an_illegal_move_is_refused_with_its_reason() {
    let row = row("7C 2D 7D KS");
    for (played, reason) in [
        ("7D>7C", "7C is not one or three places to the left of 7D"),
        ("2D>7D", "7D is not one or three places to the left of 2D"),
        ("KS>7C", "KS and 7C share neither suit nor rank"),
        ("AH>7C", "no pile has AH on top"),
    ] {
        assert_eq!(row.play(played.parse().unwrap()).unwrap_err().to_string(), reason);
    }
}
