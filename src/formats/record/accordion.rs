//! Accordion's deals, solutions, end games and simulations.

use serde::Serialize;
use serde_with::skip_serializing_none;

use crate::accordion::{
    Card, Dealer, Endgame, Move, Odds, Priority, Rank, Row, RuleSet, Solution, Strategy, Tally,
    Verdict,
};
use crate::base::{Count, Limit};

/// A deal, as the solver Solvitaire reads one.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DealRecord {
    /// The cards, leftmost first, with the ten as `10`.
    pub accordion: Vec<String>,
    /// In Accordion's Revenge, the card to end on. Otherwise it is left out.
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
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RowSolutionRecord {
    /// `won`, `lost` or `unknown`.
    pub verdict: Verdict,
    /// The [moves](Solution::moves), each as in `7H>7C`.
    pub moves: Vec<Move>,
    /// `time` or `memory`, if that limit left the verdict unknown. Otherwise it is left out.
    pub limit: Option<Limit>,
    /// The sweepers' rank, if the strategy has them. Otherwise it is left out.
    pub sweeper: Option<Rank>,
    /// [If they are asked for](Self::with_piles), the top cards that the moves leave.
    pub piles: Option<Vec<Card>>,
    /// How many cards each of those piles has.
    pub pile_sizes: Option<Vec<usize>>,
    /// In Accordion's Revenge, the card to end on. Otherwise it is left out.
    pub last: Option<Card>,
    /// The number of cards in the row.
    pub cards: usize,
}

impl RowSolutionRecord {
    /// The record of `solution`, which is of `row`.
    pub fn new(row: &Row, solution: &Solution) -> Self {
        Self {
            cards: row.piles(),
            verdict: solution.verdict,
            moves: solution.moves.clone(),
            limit: solution.limit(),
            sweeper: solution.sweeper,
            piles: None,
            pile_sizes: None,
            last: row.last(),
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
        let sizes = end.cards().iter().map(|card| sizes[usize::from(card.code())]);
        let (piles, pile_sizes) = (Some(end.cards().to_vec()), Some(sizes.collect()));
        Ok(Self { piles, pile_sizes, ..Self::new(row, solution) })
    }
}

/// What comes of each legal move.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RowHintsRecord {
    /// The moves, by their right cards from left to right.
    pub moves: Vec<MoveRecord>,
    /// In Accordion's Revenge, the card to end on. Otherwise it is left out.
    pub last: Option<Card>,
    /// The number of cards in the row.
    pub cards: usize,
}

/// One move of a [`RowHintsRecord`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoveRecord {
    /// The move. In JSON it is `move`.
    #[serde(rename = "move")]
    pub name: Move,
    /// That of the row after it.
    pub verdict: Verdict,
}

impl RowHintsRecord {
    /// The record of the [`hints`](Row::hints) of `row`.
    pub fn new(row: &Row, hints: &[(Move, Verdict)]) -> Self {
        let moves = hints.iter().map(|&(name, verdict)| MoveRecord { name, verdict }).collect();
        Self { moves, last: row.last(), cards: row.piles() }
    }
}

/// [`Odds`] as a record. Its fields mean what they do there.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OddsRecord {
    /// The game's name, unless that is `accordion`.
    pub rules: Option<RuleSet>,
    /// The cards in each deal.
    pub cards: usize,
    /// All the deals.
    pub deals: Count,
    /// Those that can be won.
    pub winnable: Count,
    /// The deals up to renaming suits and ranks. No run can count to 2^53 of these.
    pub patterns: u128,
    /// Those of them that can be won.
    pub winnable_patterns: u128,
}

impl OddsRecord {
    /// The record of the `odds` of so many `cards`.
    pub fn new(rules: RuleSet, cards: usize, odds: &Odds) -> Self {
        let Odds { deals, winnable, patterns, winnable_patterns } = *odds;
        let [deals, winnable] = [deals, winnable].map(Count::from);
        let rules = (rules != RuleSet::Accordion).then_some(rules);
        Self { rules, cards, deals, winnable, patterns, winnable_patterns }
    }
}

/// The exhaustive search of a row.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EndgameRecord {
    /// `won` or `lost`.
    pub verdict: Verdict,
    /// The number of sequences of moves that win.
    pub wins: Count,
    /// The fewest piles that any play leaves.
    pub fewest_piles: usize,
    /// A line that leaves that few.
    pub moves: Vec<Move>,
    /// In Accordion's Revenge, the card to end on. Otherwise it is left out.
    pub last: Option<Card>,
    /// The number of cards in the row.
    pub cards: usize,
}

impl EndgameRecord {
    /// The record of `endgame`, which is of `row`.
    pub fn new(row: &Row, endgame: &Endgame) -> Self {
        Self {
            cards: row.piles(),
            verdict: endgame.verdict(),
            wins: endgame.wins.into(),
            fewest_piles: endgame.fewest_piles,
            moves: endgame.moves.clone(),
            last: row.last(),
        }
    }
}

/// How a strategy fared on the deals of a seed.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SimulationRecord {
    /// The strategy's name, or `as-dealt`.
    pub strategy: &'static str,
    /// For `as-dealt`, `near` or `far`. Otherwise it is left out.
    pub priority: Option<Priority>,
    /// The game's name, unless that is `accordion`.
    pub rules: Option<RuleSet>,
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
    #[serialize_always]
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
            priority,
            rules: (rules != RuleSet::Accordion).then_some(rules),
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
