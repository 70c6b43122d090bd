//! Accordion's deals, solutions, end games and simulations.

use serde::Serialize;

use crate::accordion::{Card, Endgame, Move, Row, Solution, Strategy, Tally};

/// A deal, as the solver Solvitaire reads one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DealRecord {
    /// The cards, leftmost first, with the ten as `10`.
    pub accordion: Vec<String>,
}

impl From<&Row> for DealRecord {
    fn from(row: &Row) -> Self {
        let name = |card: &Card| card.to_string().replace('T', "10");
        Self { accordion: row.cards().iter().map(name).collect() }
    }
}

/// What came of solving a row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RowSolutionRecord {
    /// `won`, `lost` or `unknown`.
    pub verdict: String,
    /// The [moves](Solution::moves), each as in `7H>7C`.
    pub moves: Vec<String>,
    /// `time` or `memory`, if that limit left the verdict unknown. Otherwise it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<String>,
    /// The sweepers' rank, if the strategy has them. Otherwise it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sweeper: Option<String>,
    /// The number of cards in the row.
    pub cards: usize,
}

impl RowSolutionRecord {
    /// The record of `solution`, which is of `row`.
    pub fn new(row: &Row, solution: &Solution) -> Self {
        Self {
            cards: row.piles(),
            verdict: solution.verdict.to_string(),
            moves: names(&solution.moves),
            limit: solution.limit.map(|limit| limit.to_string()),
            sweeper: solution.sweeper.map(|rank| rank.to_string()),
        }
    }
}

/// The exhaustive search of a row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EndgameRecord {
    /// `won` or `lost`.
    pub verdict: String,
    /// The number of sequences of moves that leave one pile.
    pub wins: String,
    /// The fewest piles that any play leaves.
    pub fewest_piles: usize,
    /// A line that leaves that few.
    pub moves: Vec<String>,
    /// The number of cards in the row.
    pub cards: usize,
}

impl EndgameRecord {
    /// The record of `endgame`, which is of `row`.
    pub fn new(row: &Row, endgame: &Endgame) -> Self {
        Self {
            cards: row.piles(),
            verdict: endgame.verdict().to_string(),
            wins: endgame.wins.to_string(),
            fewest_piles: endgame.fewest_piles,
            moves: names(&endgame.moves),
        }
    }
}

/// How a strategy fared on the deals of a seed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SimulationRecord {
    /// The strategy's name.
    pub strategy: &'static str,
    /// The seed of the deals.
    pub seed: String,
    /// The cards in each deal.
    pub cards: usize,
    /// How many deals were played.
    pub deals: u64,
    /// How many were won.
    pub won: u64,
    /// How many were proved lost.
    pub lost: u64,
    /// How many were neither.
    pub unknown: u64,
    /// The share that was won, from 0 to 1.
    pub win_rate: f64,
    /// Its 95% [confidence interval](Tally::interval).
    pub interval: (f64, f64),
}

impl SimulationRecord {
    /// The record of a [simulation](crate::accordion::Solver::simulate) that gave `tally`.
    pub fn new(strategy: Strategy, seed: u64, cards: usize, tally: &Tally) -> Self {
        Self {
            strategy: strategy.name(),
            seed: seed.to_string(),
            cards,
            deals: tally.deals(),
            won: tally.won,
            lost: tally.lost,
            unknown: tally.unknown,
            win_rate: tally.win_rate(),
            interval: tally.interval(),
        }
    }
}

fn names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}
