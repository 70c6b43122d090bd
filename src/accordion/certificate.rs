//! Certificates: a winning line, or all the rows that a lost deal leads to.

use rustc_hash::FxHashMap;

use super::exact::limits::{check, finished, fits};
use super::exact::may_win;
use super::exact::spans::Spans;
use super::rules::card::Card;
use super::rules::row::{Move, Row};
use super::rules::rule_set::Effect;
use super::solver::Solution;
use crate::base::{Error, Limit, Limits, Result, Room, Size, Verdict};
use crate::engine::depth_first::{DepthFirst, Fold, TranspositionTable};

/// How many rows are listed between two looks at the limits.
const AT_ONCE: usize = 1 << 14;

/// A row's verdict, with its proof. Serialise it with `serde_json` to get the file that
/// `tools/check/check.py` reads.
///
/// ```
/// use lastpeg::Silent;
/// use lastpeg::accordion::{Certificate, Row, Solver};
///
/// let row: Row = "7C 2D 7D KS".parse()?;
/// let certificate = Certificate::new(&row, &Solver::new().solve(&row, &Silent)?, &Silent)?;
/// assert_eq!(serde_json::to_value(&certificate)?["verdict"], "lost");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Certificate {
    pub(crate) row: Row,
    /// `None` if it is lost.
    pub(crate) line: Option<Vec<Move>>,
    /// Rows, or in Push Pin the ends of spans, with a letter for each card.
    pub(crate) members: Vec<Box<str>>,
}

impl Certificate {
    /// Of `solution`, which is of `row`. Fails as undecided if that is, if the proof passes the `limits`, or if its
    /// file would pass 200 MB.
    pub fn new<'a>(row: &Row, solution: &Solution, limits: impl Into<Limits<'a>>) -> Result<Self> {
        let (line, members) = match solution.verdict {
            Verdict::Won => (Some(solution.moves.clone()), Vec::new()),
            Verdict::Lost => {
                let limits = limits.into();
                let members = members(row, &limits);
                finished(&limits);
                (None, members?)
            }
            Verdict::Undecided(limit) => {
                return Err(Error::undecided(limit, "the verdict is unknown"));
            }
        };
        Ok(Self { row: *row, line, members })
    }
}

fn members(deal: &Row, limits: &Limits) -> Result<Vec<Box<str>>> {
    let mut members = Members { letters: ['?'; 64], rows: FxHashMap::default(), bytes: 0 };
    for (card, letter) in deal.cards().iter().zip(('a'..='z').chain('A'..='Z')) {
        members.letters[usize::from(card.code())] = letter;
    }
    if deal.rules().effect() == Effect::BetweenLeave {
        let spans = Spans::new(deal.cards());
        return Ok(spans.clearable().map(|ends| members.spelt(&ends)).collect());
    }
    let (mut search, mut room) = (DepthFirst::new(Wins, members), Room::new());
    room.take(1000)?;
    while may_win(deal) {
        // Each step takes a pile, so this many never run out.
        let wins = search.value(*deal, deal.piles() as u32 + 1, AT_ONCE);
        room.take(std::mem::take(&mut search.table.bytes))?;
        let held = Size(search.table.rows.len() as u64 * 128);
        check(held, limits)?;
        match wins {
            Some(true) => return Err(Error::input("that row is not lost")),
            Some(false) => break,
            None if fits(held, limits) => {}
            None => return Err(Error::undecided(Limit::Memory, "its rows don't fit the memory")),
        }
    }
    let mut rows: Vec<_> = search.table.rows.into_keys().collect();
    rows.sort_unstable();
    Ok(rows)
}

/// Whether a row wins, with nothing passed over but what a checker can rule out at sight.
struct Wins;

impl Fold for Wins {
    type State = Row;
    type Step = bool;
    type Value = bool;

    fn leaf(&self, row: Row) -> bool {
        row.is_won()
    }

    fn steps(&self, row: Row) -> impl Iterator<Item = (bool, Row)> {
        let after = Vec::from_iter(row.steps().map(|step| row.after(step)).filter(may_win));
        after.into_iter().map(|row| (row.is_won(), row))
    }

    fn add(&self, sum: bool, is_won: bool, wins: bool) -> Option<bool> {
        Some(sum || is_won || wins)
    }
}

/// The rows that have been searched, as the file has them.
struct Members {
    /// By a card's code.
    letters: [char; 64],
    rows: FxHashMap<Box<str>, bool>,
    /// What those take in the file that have not been counted yet.
    bytes: usize,
}

impl Members {
    fn spelt(&self, cards: &[Card]) -> Box<str> {
        cards.iter().map(|card| self.letters[usize::from(card.code())]).collect::<String>().into()
    }
}

impl TranspositionTable<Row, bool> for Members {
    fn recall(&self, row: Row) -> Option<bool> {
        self.rows.get(&self.spelt(row.cards())).copied()
    }

    fn record(&mut self, row: Row, wins: bool) {
        self.bytes += row.piles() + r#""","#.len();
        self.rows.insert(self.spelt(row.cards()), wins);
    }
}
