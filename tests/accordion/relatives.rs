//! The seven games against a naive search, their deals against PySolFC's, and forced play.

use std::sync::Arc;

use lastpeg::accordion::{Dealer, Endgame, Priority, Row, RuleSet, Solver, Strategy as Play};
use lastpeg::coach::Game;
use lastpeg::{Limit, Silent, Verdict};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use serde_json::json;

use super::{deck, rows};
use crate::common::{Home, seeded};
use crate::plain::accordion::{is_won, played, search, successors};

fn short_rows() -> impl Strategy<Value = Row> {
    let part = |ranks: u8, most: usize| {
        let cards: Vec<_> =
            deck().into_iter().filter(|card| card.rank().number() <= ranks).collect();
        subsequence(cards, 1..=most).prop_shuffle()
    };
    (select(RuleSet::ALL), prop_oneof![part(13, 19), part(4, 13)], any::<Index>()).prop_map(
        |(rules, mut cards, last)| {
            if rules == RuleSet::Relaxed {
                cards.truncate(12);
            }
            let dealer = Dealer::new().rules(rules);
            let dealer =
                if rules == RuleSet::Revenge { dealer.last(*last.get(&cards)) } else { dealer };
            dealer.parse(&Row::new(&cards).unwrap().to_string()).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(3.0))]

    #[test]
    fn every_game_agrees_with_a_naive_search(row in short_rows()) {
        let (text, rules) = (row.to_string(), row.rules());
        let cards: Vec<_> = text.split(' ').collect();
        let open = successors(rules.name(), &cards).into_iter().map(|(name, next)| (name, next.join(" ")));
        prop_assert!(row.moves().map(|m| (m.to_string(), row.play(m).unwrap().to_string())).eq(open), "{}", rules);
        let (wins, fewest) = search(&row);
        let endgame = Endgame::of(&row, &Silent).unwrap();
        prop_assert_eq!((endgame.wins, endgame.fewest_piles), (wins, fewest), "{}", rules);
        prop_assert_eq!(played(&row, &endgame.moves), (fewest, wins > 0));
        let solution = Solver::new().solve(&row, &Silent).unwrap();
        prop_assert_eq!(solution.verdict, if wins > 0 { Verdict::Won } else { Verdict::Lost }, "{}", rules);
        prop_assert_eq!(played(&row, &solution.moves).1, wins > 0);
    }

    #[test]
    fn forced_play_is_that_of_dealing_card_by_card(row in short_rows(), is_far: bool) {
        let (text, mut table, mut moves) = (row.to_string(), Vec::new(), Vec::new());
        for card in text.split(' ') {
            table.push(card);
            loop {
                let place = |name: &str| table.iter().position(|&top| top == name).unwrap();
                let order = |(name, _): &(String, _)| {
                    let (from, to) = (place(&name[..2]), place(&name[3..]));
                    (from.max(to), (from.abs_diff(to) == 3) != is_far, from < to)
                };
                let Some((name, next)) = successors(row.rules().name(), &table).into_iter().min_by_key(order) else { break };
                moves.push(name);
                table = next;
            }
        }
        let solver = Solver::new().as_dealt(if is_far { Priority::Far } else { Priority::Near });
        let solution = solver.solve(&row, &Silent).unwrap();
        prop_assert_eq!(solution.moves.iter().map(ToString::to_string).collect::<Vec<_>>(), moves);
        prop_assert_eq!(solution.verdict, if is_won(&row, &table) { Verdict::Won } else { Verdict::Undecided(Limit::Width) });
    }
}

#[test]
fn whole_deals_of_every_game_are_decided_and_every_strategy_keeps_the_rules() {
    for &rules in RuleSet::ALL {
        let mut won = 0;
        for row in (0..8).map(|index| Dealer::new().rules(rules).seeded(1, index).unwrap()) {
            for &strategy in Play::ALL {
                let Ok(solution) =
                    Solver::new().strategy(strategy).endgame(10).solve(&row, &Silent)
                else {
                    assert!(!strategy.can_play(rules));
                    continue;
                };
                assert_eq!(
                    played(&row, &solution.moves).1,
                    solution.verdict == Verdict::Won,
                    "{rules} {strategy}"
                );
                assert!(strategy != Play::Best || solution.verdict.is_won().is_some());
                won += usize::from(solution.verdict == Verdict::Won);
            }
        }
        assert!(won > 0, "{rules}");
    }
}

#[test]
fn game_numbers_deal_as_in_pysolfc() {
    let records: Vec<_> = rows(include_str!("../data/relatives-pysol.tsv")).collect();
    assert!(records.len() >= 12);
    for record in records {
        let row = Dealer::new().rules(record[1].parse().unwrap()).pysol(record[0]).unwrap();
        assert_eq!(
            [&row.last().map_or("-".to_owned(), |card| card.to_string()), &row.to_string()],
            record[2..]
        );
    }
}

#[test]
fn a_deal_that_is_cut_short_keeps_its_royal_pair_and_a_goal_that_it_has() {
    for cards in 1..=52 {
        let deal = |rules| Dealer::new().rules(rules).cards(cards).seeded(2, cards as u64).unwrap();
        let (royal, revenge) = (deal(RuleSet::RoyalMarriage).to_string(), deal(RuleSet::Revenge));
        assert!(
            royal.starts_with("QH")
                && (cards == 1 || royal.ends_with("KH"))
                && royal.len() == 3 * cards - 1
        );
        assert!(revenge.place(revenge.last().unwrap()).unwrap() >= 2.min(cards - 1));
        assert_eq!(revenge.cards(), &Row::seeded(2, cards as u64).cards()[..cards]);
    }
}

#[test]
fn the_coach_deals_a_card_when_it_is_needed() {
    for &rules in RuleSet::ALL {
        let rows =
            (0..).map(|index| Dealer::new().rules(rules).cards(16).seeded(3, index).unwrap());
        let mut games = rows.map(Game::accordion_as_dealt);
        let mut game =
            games.find(|game| game.prospect(Arc::new(Silent)).unwrap().solvable).unwrap();
        assert_eq!((game.state().pieces.len(), game.state().stock), (1, Some(15)));
        for name in game.solution(None, 0, Arc::new(Silent)).unwrap().moves {
            let marks = game.marks(Arc::new(Silent)).unwrap();
            assert!(
                marks.iter().any(|mark| mark.name == name && mark.solvable == Some(true)),
                "{rules}"
            );
            game.play(&name).unwrap();
        }
        assert!(game.state().won && game.play("deal").is_err(), "{rules}");
    }
    let mut game = Game::accordion_as_dealt("7C 7H".parse().unwrap());
    assert_eq!(game.play("7H>7C").unwrap_err().to_string(), "no pile has 7H on top");
}

#[test]
fn a_deal_of_revenge_carries_its_card_to_the_solver() {
    let home = Home::new();
    let direct = home.json("lastpeg accordion solve --rules revenge --seed 5 --cards 12");
    for form in ["", "--json"] {
        let deal = home
            .text(&format!("lastpeg accordion deal --rules revenge --seed 5 --cards 12 {form}"));
        std::fs::write(home.path("deal.txt"), deal).unwrap();
        for source in ["deal.txt", "--batch deal.txt"] {
            assert_eq!(
                home.json(&format!("lastpeg accordion solve --rules revenge {source}")),
                direct
            );
        }
    }
    let pasted = Dealer::new().rules(RuleSet::Revenge).parse("7C 7D #\u{a0}Last:\u{a0}7D").unwrap();
    assert_eq!(pasted.last(), "7D".parse().ok());
    let wins = |last| {
        home.json(&format!("lastpeg accordion endgame 7C 7D 7H --last {last}"))["wins"].clone()
    };
    assert_eq!(["7C", "7D", "7H"].map(wins), ["0", "0", "2"]);
}

#[test]
fn forced_play_prints_its_piles() {
    let home = Home::new();
    let piles = |flags| {
        let record =
            home.json(&format!("lastpeg accordion solve 7C 2D 9H 7H KS --as-dealt {flags}"));
        assert_eq!(record["verdict"], "unknown");
        json!([record["piles"], record["pile_sizes"]])
    };
    let row = "lastpeg accordion solve 7C 2D 7H KS --as-dealt";
    assert!(home.text(row).starts_with("unknown: forced play left 4 piles"));
    assert_eq!(piles(""), json!([["7H", "2D", "9H", "KS"], [2, 1, 1, 1]]));
    assert_eq!(piles("--priority near"), json!([["7C", "2D", "7H", "KS"], [1, 1, 2, 1]]));
}

#[test]
fn what_does_not_fit_a_game_is_refused() {
    let home = Home::new();
    for (flags, cause) in [
        ("7C 7D --rules revenge", "give --last"),
        ("7C 7D --last 7H", "7H, is not in the row"),
        ("7C 7D --rules bayan --last 7D", "Bayan has no card to end on"),
        ("7C 7D --rules pushpin --strategy sweepers", "no sweepers"),
    ] {
        home.fails(&format!("lastpeg accordion solve {flags}"), 2, cause);
    }
    assert!(
        home.run("lastpeg accordion solve 7C --rules patience").stderr.contains("royal-marriage")
    );
}

#[test]
fn a_simulation_counts_what_passes_its_time_limit_as_unknown() {
    let tally = |limit| {
        let flags = format!("--rules skidoo --cards 24 -n 20 --seed 1 --time-limit {limit}");
        Home::new().json(&format!("lastpeg accordion simulate {flags}"))["unknown"].clone()
    };
    assert_ne!(tally(0), 0);
    assert_eq!(tally(1000), 0);
}
