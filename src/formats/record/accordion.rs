//! Accordion's deals, solutions, end games and simulations.

use serde::Serialize;

use super::text::{as_text, names};
use crate::accordion::{
    Card, Dealer, Endgame, Move, Odds, Priority, Row, RuleSet, Solution, Strategy, Tally, Verdict,
};

/// A deal, as the solver Solvitaire reads one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DealRecord {
    /// The cards, leftmost first, with the ten as `10`.
    pub accordion: Vec<String>,
    /// In Accordion's Revenge, the card to end on. Otherwise it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last: Option<String>,
}

impl From<&Row> for DealRecord {
    fn from(row: &Row) -> Self {
        let name = |card: &Card| card.to_string().replace('T', "10");
        Self {
            accordion: row.cards().iter().map(name).collect(),
            last: row.last().as_ref().map(name),
        }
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
    /// [If they are asked for](Self::with_piles), the top cards that the moves leave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piles: Option<Vec<String>>,
    /// How many cards each of those piles has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pile_sizes: Option<Vec<usize>>,
    /// In Accordion's Revenge, the card to end on. Otherwise it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last: Option<String>,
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
            limit: solution.limit().map(|limit| limit.to_string()),
            sweeper: solution.sweeper.map(|rank| rank.to_string()),
            piles: None,
            pile_sizes: None,
            last: row.last().map(|card| card.to_string()),
        }
    }

    /// The same with the piles that are left. Fails if the moves can't be played on `row`.
    pub fn with_piles(row: &Row, solution: &Solution) -> crate::base::Result<Self> {
        let (mut end, mut sizes) = (*row, [1; 64]);
        for &played in &solution.moves {
            end = end.play(played)?;
            if !row.rules().has_pairs() {
                sizes[usize::from(played.card.code())] += sizes[usize::from(played.onto.code())];
            }
        }
        Ok(Self {
            piles: Some(names(end.cards())),
            pile_sizes: Some(
                end.cards().iter().map(|card| sizes[usize::from(card.code())]).collect(),
            ),
            ..Self::new(row, solution)
        })
    }
}

/// What comes of each legal move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RowHintsRecord {
    /// The moves, by their right cards from left to right.
    pub moves: Vec<MoveRecord>,
    /// In Accordion's Revenge, the card to end on. Otherwise it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last: Option<String>,
    /// The number of cards in the row.
    pub cards: usize,
}

/// One move of a [`RowHintsRecord`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoveRecord {
    /// The move. In JSON it is `move`.
    #[serde(rename = "move", serialize_with = "as_text")]
    pub name: Move,
    /// That of the row after it.
    #[serde(serialize_with = "as_text")]
    pub verdict: Verdict,
}

impl RowHintsRecord {
    /// The record of the [`hints`](Row::hints) of `row`.
    pub fn new(row: &Row, hints: &[(Move, Verdict)]) -> Self {
        let moves = hints.iter().map(|&(name, verdict)| MoveRecord { name, verdict }).collect();
        Self { moves, last: row.last().map(|card| card.to_string()), cards: row.piles() }
    }
}

/// [`Odds`] as a record. Its fields mean what they do there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OddsRecord {
    /// The game's name, unless that is `accordion`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<&'static str>,
    /// The cards in each deal.
    pub cards: usize,
    /// All the deals.
    pub deals: String,
    /// Those that can be won.
    pub winnable: String,
    /// The deals up to renaming suits and ranks. No run can count to 2^53 of these.
    pub patterns: u128,
    /// Those of them that can be won.
    pub winnable_patterns: u128,
}

impl OddsRecord {
    /// The record of the `odds` of so many `cards`.
    pub fn new(rules: RuleSet, cards: usize, odds: &Odds) -> Self {
        let Odds { deals, winnable, patterns, winnable_patterns } = *odds;
        let (rules, [deals, winnable]) = (
            (rules != RuleSet::Accordion).then(|| rules.name()),
            [deals, winnable].map(|it| it.to_string()),
        );
        Self { rules, cards, deals, winnable, patterns, winnable_patterns }
    }
}

/// The exhaustive search of a row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EndgameRecord {
    /// `won` or `lost`.
    pub verdict: String,
    /// The number of sequences of moves that win.
    pub wins: String,
    /// The fewest piles that any play leaves.
    pub fewest_piles: usize,
    /// A line that leaves that few.
    pub moves: Vec<String>,
    /// In Accordion's Revenge, the card to end on. Otherwise it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last: Option<String>,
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
            last: row.last().map(|card| card.to_string()),
        }
    }
}

/// How a strategy fared on the deals of a seed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SimulationRecord {
    /// The strategy's name, or `as-dealt`.
    pub strategy: &'static str,
    /// For `as-dealt`, `near` or `far`. Otherwise it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub priority: Option<String>,
    /// The game's name, unless that is `accordion`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<&'static str>,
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
    /// As [`Tally::piles_left`].
    pub piles_left: Option<Vec<u64>>,
}

impl SimulationRecord {
    /// The record of a [simulation](crate::accordion::Solver::simulate_with) that gave `tally`. With a
    /// `priority` it is of [forced play](crate::accordion::Solver::as_dealt), and not of the `strategy`.
    pub fn new(
        strategy: Strategy,
        priority: Option<Priority>,
        dealer: Dealer,
        seed: u64,
        tally: &Tally,
    ) -> Self {
        let rules = dealer.rule_set();
        Self {
            strategy: priority.map_or(strategy.name(), |_| "as-dealt"),
            priority: priority.map(|priority| priority.to_string()),
            rules: (rules != RuleSet::Accordion).then(|| rules.name()),
            seed: seed.to_string(),
            cards: dealer.row_length(),
            deals: tally.deals(),
            won: tally.won,
            lost: tally.lost,
            unknown: tally.unknown,
            win_rate: tally.win_rate(),
            interval: tally.interval(),
            piles_left: tally.piles_left().map(|games| games[..dealer.row_length()].to_vec()),
        }
    }
}
