//! Reviews of games of cards, against brute force.

use std::sync::Arc;

use lastpeg::accordion::{Dealer, Row, RuleSet, Solver};
use lastpeg::coach::Review;
use lastpeg::{Silent, Size, Verdict};
use serde_json::json;

use crate::common::Home;
use crate::plain::accordion::search;

fn wins(row: &Row) -> bool {
    search(row).0 > 0
}

#[test]
fn the_first_losing_move_is_that_of_brute_force_in_every_game() {
    for &rules in RuleSet::ALL {
        let deals =
            (0..4000).map(|index| Dealer::new().rules(rules).cards(8).seeded(1, index).unwrap());
        let mut lost = 0;
        for (deal, choice) in deals.filter(wins).take(30).zip(0..) {
            let (mut rows, mut moves) = (vec![deal], Vec::new());
            while let open @ [_, ..] = &rows[moves.len()].moves().collect::<Vec<_>>()[..] {
                let played = open[choice % open.len()];
                rows.push(rows[moves.len()].play(played).unwrap());
                moves.push(played.to_string());
            }
            let review = Review::of_cards(
                deal,
                &moves.join(" "),
                None,
                None,
                &mut Vec::new(),
                Arc::new(Silent),
            )
            .unwrap();
            assert_eq!(
                review.first_losing,
                rows.iter().position(|row| !wins(row)),
                "{rules} {deal}"
            );
            assert_eq!(
                (review.won, &review.end),
                (rows[moves.len()].is_won(), &rows[moves.len()].to_string())
            );
            if let Some(mistake) = review.mistake {
                let before = rows[mistake.after];
                let kept = before.moves().filter(|&open| wins(&before.play(open).unwrap()));
                assert_eq!(mistake.instead, Vec::from_iter(kept.map(|open| open.to_string())));
                assert!(mistake.undecided.is_empty());
                lost += 1;
            }
        }
        assert!(lost > 0, "{rules}");
    }
}

/// So little memory decides some rows of this length and not others, on any machine.
#[test]
fn a_move_that_a_limit_leaves_open_is_listed_as_undecided() {
    let is_won = |row: &Row| Solver::new().solve(row, &Silent).unwrap().verdict == Verdict::Won;
    let mut undecided = 0;
    for deal in (0..150).map(|index| Row::seeded(14, index).first(21).unwrap()).filter(is_won) {
        let (winning, losing): (Vec<_>, Vec<_>) =
            deal.moves().partition(|&open| is_won(&deal.play(open).unwrap()));
        for played in losing {
            let (text, memory, listener) = (played.to_string(), Some(Size(1)), Arc::new(Silent));
            let review = Review::of_cards(deal, &text, None, memory, &mut Vec::new(), listener);
            let review = review.unwrap();
            let Some(mistake) = review.mistake else {
                assert!(matches!(review.lost_between, Some((1, None | Some(1)))), "{deal}");
                assert!(review.was_solvable != Some(false) && review.solvable != Some(true));
                continue;
            };
            let mut proved: Vec<_> = winning.iter().map(ToString::to_string).collect();
            proved.retain(|open| !mistake.undecided.contains(open));
            assert_eq!(mistake.instead, proved, "{deal}");
            undecided += mistake.undecided.len();
        }
    }
    assert!(undecided > 0);
}

#[test]
fn the_program_names_the_illegal_move_and_the_losing_one() {
    let home = Home::new();
    let record = home.json("lastpeg accordion review 2C 7C 7H 10H --moves 7H>7C,7H>2C");
    let fields =
        ["legal", "won", "first_illegal", "first_losing", "end"].map(|field| &record[field]);
    assert_eq!(json!(fields), json!([false, false, 2, 1, "2C 7H TH"]));
    std::fs::write(home.path("game"), home.text("lastpeg accordion solve --pysol 11982")).unwrap();
    assert_eq!(home.json("lastpeg accordion review --pysol 11982 --moves game")["won"], true);
    home.fails(
        "lastpeg accordion review 2C 7C --moves 7C>2Y",
        2,
        "'Y' is not a move such as 7H>7C",
    );
}
