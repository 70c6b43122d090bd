//! The strategies, and how the four classic ones choose a move.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::exact::packed::{Long, Packed};
use super::exact::steps::StepSet;
use super::rules::card::Rank;
use super::rules::row::{DECK, Row};
use super::rules::rule_set::{RuleSet, Variant, by_variant};
use super::rules::step::Step;
use crate::base::random::Random;
use crate::base::words::quoted;
use crate::base::{Error, Result, one_of};

/// A way to play. All but [`Best`](Self::Best) play one line, taking nothing back, as far as the
/// [end game](super::Solver::endgame), and search that exhaustively.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Any legal move.
    Random,
    /// The move with the rightmost source.
    HighestFirst,
    /// Move the four cards of one rank whenever possible, and cover them only if nothing else moves.
    Sweepers,
    /// Cover no sweeper, and keep them at the right end, moves open and ranks together.
    SweepersHeuristics,
    /// The solver, which wins every row that can be won and proves the others lost.
    #[default]
    Best,
}

impl Strategy {
    /// Every strategy, from the weakest to the strongest.
    pub const ALL: &[Self] =
        &[Self::Random, Self::HighestFirst, Self::Sweepers, Self::SweepersHeuristics, Self::Best];

    /// The name that it prints as and parses from.
    pub fn name(self) -> &'static str {
        ["random", "highest-first", "sweepers", "sweepers-heuristics", "best"][self as usize]
    }

    /// Whether it can play that game. Sweepers need cards that move.
    pub fn can_play(self, rules: RuleSet) -> bool {
        !(self.has_sweepers() && rules.has_pairs())
    }

    /// Whether it picks a rank of [sweepers](Sweeper).
    pub fn has_sweepers(self) -> bool {
        matches!(self, Self::Sweepers | Self::SweepersHeuristics)
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        one_of(Self::ALL, "a strategy", text)
    }
}

/// How the sweepers' rank is picked. The rules look only at the ranks with the most cards in the
/// row, which in a whole deal is all of them. Parses from a rule's name or from a rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sweeper {
    /// `rightmost`: the rank whose cards lie furthest right on average.
    #[default]
    Rightmost,
    /// `clustered`: the rank whose leftmost card lies furthest right.
    Clustered,
    /// `last`: the rank whose rightmost card lies furthest right.
    Last,
    /// This rank.
    Rank(Rank),
}

impl Sweeper {
    const RULES: [Self; 3] = [Self::Rightmost, Self::Clustered, Self::Last];

    /// The rank that this picks in a row.
    pub fn rank(self, row: &Row) -> Rank {
        let merit = |rank: Rank| {
            let places = || (0..row.piles()).filter(|&place| row.cards()[place].rank() == rank);
            let by_rule = match self {
                Self::Rightmost => Some(places().sum()),
                Self::Clustered => places().next(),
                Self::Last | Self::Rank(_) => None,
            };
            (self == Self::Rank(rank), places().count(), by_rule, places().next_back())
        };
        Rank::all().max_by_key(|&rank| merit(rank)).expect("there are thirteen ranks")
    }
}

impl fmt::Display for Sweeper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rightmost => f.pad("rightmost"),
            Self::Clustered => f.pad("clustered"),
            Self::Last => f.pad("last"),
            Self::Rank(rank) => rank.fmt(f),
        }
    }
}

impl FromStr for Sweeper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = |rule: &Self| rule.to_string().eq_ignore_ascii_case(text.trim());
        let rank = || text.parse().ok().map(Self::Rank);
        Self::RULES.into_iter().find(named).or_else(rank).ok_or_else(|| {
            let (text, rules) = (quoted(text), Self::RULES.map(|rule| rule.to_string()).join(", "));
            Error::input(format_args!(
                "{text} is neither a rank (A, 2 to 10, J, Q, K) nor a rule ({rules})"
            ))
        })
    }
}

/// Which of a card's two moves [forced play](super::Solver::as_dealt) takes. Prints as, and parses from,
/// `near` or `far`; also parses from the distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Priority {
    /// That over one place; over two, in a game that has none over one.
    Near,
    /// That over three.
    #[default]
    Far,
}

impl fmt::Display for Priority {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Priority {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match &*text.trim().to_lowercase() {
            "near" | "1" | "2" => Ok(Self::Near),
            "far" | "3" => Ok(Self::Far),
            _ => Err(Error::unexpected("a priority: they are near and far", text)),
        }
    }
}

/// A classic strategy, set up for one deal.
pub(super) enum Player {
    Random(Box<Random>),
    HighestFirst,
    Sweepers(Rank),
    SweepersHeuristics(Rank),
    AsDealt(Priority),
}

impl Player {
    /// Plays until `endgame` piles remain or nothing moves. Gives the line and the row after it.
    pub fn play(mut self, mut row: Row, endgame: usize) -> (Vec<Step>, Row) {
        let mut line = Vec::with_capacity(row.piles());
        let mut packed = Long::pack(row.cards());
        by_variant!(row, |variant| while row.piles() > endgame
            && let Some(step) = self.choose(&row, &packed, variant)
        {
            line.push(step);
            row.apply(step, variant.rules());
            packed = packed.after(step, variant.rules());
        });
        (line, row)
    }

    fn choose(&mut self, row: &Row, packed: &Long, variant: impl Variant) -> Option<Step> {
        let rules = variant.rules();
        let pairs = StepSet::legal(packed, row.piles(), rules);
        let highest = |step: Step| DECK * step.right(rules) + step.left();
        let is = |rank: Rank, place: usize| row.cards()[place].rank() == rank;
        // Whether it covers neither the card to end on nor a sweeper.
        let spares = |rank: Rank, step: Step| {
            let target = step.ends(rules).1;
            2 * i64::from(variant.last() != Some(row.cards()[target]))
                + i64::from(!is(rank, target))
        };
        // The best of the moves by some merit, which for equals is the later.
        macro_rules! best_by {
            ($merit:expr) => {
                match rules.is_two_way() {
                    true => pairs.flat_map(|step| [step.reversed(), step]).max_by_key($merit),
                    false => pairs.max_by_key($merit),
                }
            };
        }
        match *self {
            Self::Random(ref mut random) => {
                let ways = 1 + u32::from(rules.is_two_way());
                let drawn = random.below((ways * pairs.size()).max(1).into()) as usize;
                { pairs }.nth(drawn / ways as usize)?.ways(rules).nth(drawn % ways as usize)
            }
            Self::HighestFirst => pairs.max_by_key(|&step| highest(step)),
            // A move among the cards that are dealt comes before any that needs the next card.
            Self::AsDealt(first) => pairs
                .min_by_key(|step| (step.right(rules), step.is_far() != (first == Priority::Far))),
            Self::Sweepers(rank) => {
                // The three in that order, as one number.
                best_by!(|&step: &Step| {
                    let merit = 2 * spares(rank, step) + i64::from(is(rank, step.ends(rules).0));
                    (merit << 16) + highest(step) as i64
                })
            }
            Self::SweepersHeuristics(rank) => {
                let (set, piles) = (row.set(), row.piles() - 1);
                let mut places = (0..row.piles()).filter(|&place| is(rank, place));
                let sweepers = [(); 4].map(|()| places.next());
                best_by!(|&step: &Step| {
                    let open = StepSet::legal(&packed.after(step, rules), piles, rules).size();
                    let pairs = set.without(row.cards()[step.ends(rules).1]).rank_pairs();
                    let kept = sweepers.iter().filter_map(|&place| step.new_place(rules, place?));
                    let behind: usize = kept.map(|place| piles - 1 - place).sum();
                    let merit = (2 * open + pairs) as i64 - 2 * behind as i64;
                    // The three in that order, as one number: neither of the last two reaches 2^15.
                    (spares(rank, step) << 32) + (merit << 16) + highest(step) as i64
                })
            }
        }
    }
}
