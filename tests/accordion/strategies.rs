//! The classic strategies, and simulations.

use lastpeg::accordion::{Move, Row, Solver, Strategy, Sweeper};
use lastpeg::{Limit, Limits, Silent, Size, Verdict};

use super::{piles_after, row};

const CLASSIC: [Strategy; 4] =
    [Strategy::Random, Strategy::HighestFirst, Strategy::Sweepers, Strategy::SweepersHeuristics];

/// Plays some deals with no end game, and shows `check` each row with the move that was chosen.
fn each_choice(solver: Solver, check: impl Fn(&Row, Move)) {
    let solver = solver.endgame(0);
    for mut row in (0..100).map(|index| Row::seeded(11, index)) {
        for played in solver.solve(&row, &Silent).unwrap().moves {
            check(&row, played);
            row = row.play(played).unwrap();
        }
        assert_eq!(row.moves().count(), 0, "{row}");
    }
}

#[test]
fn highest_first_moves_the_rightmost_source() {
    each_choice(Solver::new().strategy(Strategy::HighestFirst), |row, played| {
        assert_eq!(played.card, row.moves().last().unwrap().card, "{row}");
    });
}

#[test]
fn sweepers_move_when_they_can_and_are_covered_only_when_they_must_be() {
    let king = "K".parse().unwrap();
    for strategy in [Strategy::Sweepers, Strategy::SweepersHeuristics] {
        each_choice(
            Solver::new().strategy(strategy).sweeper(Sweeper::Rank(king)),
            |row, played| {
                let sparing: Vec<_> = row.moves().filter(|open| open.onto.rank() != king).collect();
                assert!(sparing.is_empty() || sparing.contains(&played), "{row}");
                if strategy == Strategy::Sweepers
                    && sparing.iter().any(|open| open.card.rank() == king)
                {
                    assert_eq!(played.card.rank(), king, "{row}");
                }
            },
        );
    }
}

#[test]
fn each_rule_picks_its_rank() {
    let row = row("AC 2C 3C 3D 3H 5S 6S AD 2D 2H AH");
    let pick = |rule: &str| rule.parse::<Sweeper>().unwrap().rank(&row).to_string();
    assert_eq!(["rightmost", "clustered", "last", "10", "q"].map(pick), ["2", "3", "A", "T", "Q"]);
}

#[test]
fn a_classic_strategy_wins_or_says_unknown() {
    for (strategy, endgame) in CLASSIC.into_iter().flat_map(|s| [0, 1, 15, 19].map(|e| (s, e))) {
        let solver = Solver::new().strategy(strategy).endgame(endgame);
        for deal in (0..40).map(|index| Row::seeded(12, index)).chain([row("AS 2H"), row("AS")]) {
            let solution = solver.solve(&deal, &Silent).unwrap();
            let won = piles_after(&deal, &solution.moves) == 1;
            assert_eq!(
                solution.verdict,
                if won { Verdict::Won } else { Verdict::Undecided(Limit::Width) }
            );
        }
    }
}

#[test]
fn an_end_game_of_the_whole_row_wins_what_the_solver_wins() {
    let won = |solver: Solver| solver.simulate(13, 300, 18, &Silent).unwrap().won;
    for strategy in CLASSIC {
        assert_eq!(won(Solver::new().strategy(strategy).endgame(18)), won(Solver::new()));
    }
}

/// The counts hold each strategy's play, as the golden deals hold the shuffle.
#[test]
fn the_strategies_win_their_shares_of_a_seeds_deals() {
    let play = |&strategy: &Strategy| {
        let solver = Solver::new().strategy(strategy).play_seed(1);
        let tally = solver.simulate(1, 10_000, 52, &Silent).unwrap();
        assert_eq!((tally.deals(), tally.lost), (10_000, 0));
        tally.won
    };
    assert_eq!(Strategy::ALL.iter().map(play).collect::<Vec<_>>(), [192, 350, 3432, 6750, 10_000]);
}

#[test]
fn rows_of_18_cards_are_won_at_the_published_rate() {
    let tally = Solver::new().simulate(1, 20_000, 18, &Silent).unwrap();
    let (low, high) = tally.interval();
    assert!(tally.unknown == 0 && (low..high).contains(&0.4702), "{tally:?}");
}

#[test]
fn a_simulation_counts_the_verdicts_of_its_deals_on_any_number_of_threads() {
    const DEALS: u64 = 1100;
    let (solver, limits) = (Solver::new(), Limits::default().with_memory(Size(12_000)));
    let deals = (0..DEALS).map(|index| Row::seeded(14, index).first(22).unwrap());
    let verdicts: Vec<_> = deals.map(|deal| solver.solve(&deal, limits).unwrap().verdict).collect();
    let count = |verdict| verdicts.iter().filter(|&&found| found == verdict).count() as u64;
    let expected = [Verdict::Won, Verdict::Lost, Verdict::Undecided(Limit::Memory)].map(count);
    assert!(!expected.contains(&0), "{expected:?}");
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let tally = pool.install(|| solver.simulate(14, DEALS, 22, limits)).unwrap();
        assert_eq!([tally.won, tally.lost, tally.unknown], expected);
    }
}
