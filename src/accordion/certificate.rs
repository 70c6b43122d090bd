//! Certificates: a winning line, or all the rows that a lost deal leads to.

use arrayvec::ArrayVec;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::exact::limits::{check, finished, fits};
use super::exact::spans::Spans;
use super::exact::{may_win, successors_that_may_win};
use super::rules::card::Card;
use super::rules::row::{DECK, Move, Row};
use super::rules::rule_set::Effect;
use super::solver::Solution;
use crate::base::{Error, Limit, Limits, Result, Room, Size, Verdict};
use crate::engine::depth_first::{DepthFirst, Fold, TranspositionTable};

/// How many rows are listed between two looks at the limits.
const AT_ONCE: usize = 1 << 14;

/// What a row takes at most, with its share of a table that is growing.
const BYTES_A_ROW: u64 = 128;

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
    /// Rows, or in Push Pin the ends of spans, as the file has them.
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
    let mut members = Members { letters: [0; 64], rows: FxHashMap::default() };
    for (card, letter) in deal.cards().iter().zip((b'a'..=b'z').chain(b'A'..=b'Z')) {
        members.letters[usize::from(card.code())] = letter;
    }
    if deal.rules().effect() == Effect::BetweenLeave {
        let spans = Spans::new(deal.cards());
        return front_coded(
            spans.clearable().map(|ends| members.spelt(&ends)[..].into()).collect(),
        );
    }
    let mut search = DepthFirst::new(Wins, members);
    while may_win(deal) {
        // Each step takes a pile, so this many never run out.
        let wins = search.value(*deal, deal.piles() as u32 + 1, AT_ONCE);
        let held = Size(search.table.rows.len() as u64 * BYTES_A_ROW);
        Room::new().take(search.table.rows.len() * r#""1a","#.len())?;
        check(held, limits)?;
        match wins {
            Some(true) => return Err(Error::input("that row is not lost")),
            Some(false) => break,
            None if fits(held, limits) => {}
            None => {
                let error = Error::undecided(Limit::Memory, "its rows don't fit the memory");
                return Err(error.advise("--memory SIZE sets another limit"));
            }
        }
    }
    front_coded(search.table.rows.into_keys().collect())
}

/// In order, each with the number of its first letters that are those of the one before, in their place.
fn front_coded(mut rows: Vec<Box<[u8]>>) -> Result<Vec<Box<str>>> {
    rows.par_sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    let (mut before, mut room) = (Box::<[u8]>::default(), Room::new());
    room.take(1000)?;
    let coded = |row: Box<[u8]>| {
        let shared = row.iter().zip(&before).take_while(|(a, b)| a == b).count();
        let text = format!("{shared}{}", String::from_utf8_lossy(&row[shared..]));
        before = row;
        room.take(text.len() + r#""","#.len()).map(|()| text.into())
    };
    rows.into_iter().map(coded).collect()
}

/// Whether a row wins, with nothing passed over but what a checker can rule out at sight.
struct Wins;

impl Fold for Wins {
    type State = Row;
    /// Whether it ends the game with a win.
    type Step = bool;
    type Value = bool;

    fn leaf(&self, row: Row) -> bool {
        row.is_won()
    }

    fn steps(&self, row: Row) -> impl Iterator<Item = (bool, Row)> {
        successors_that_may_win(row).map(|row| (row.is_won(), row))
    }

    fn add(&self, sum: bool, is_won: bool, wins: bool) -> Option<bool> {
        Some(sum || is_won || wins)
    }
}

/// The rows that have been searched, with a letter for each card.
struct Members {
    /// By a card's code.
    letters: [u8; 64],
    rows: FxHashMap<Box<[u8]>, bool>,
}

impl Members {
    fn spelt(&self, cards: &[Card]) -> ArrayVec<u8, DECK> {
        cards.iter().map(|card| self.letters[usize::from(card.code())]).collect()
    }
}

impl TranspositionTable<Row, bool> for Members {
    fn recall(&self, row: Row) -> Option<bool> {
        self.rows.get(&self.spelt(row.cards())[..]).copied()
    }

    fn record(&mut self, row: Row, wins: bool) {
        self.rows.insert(self.spelt(row.cards())[..].into(), wins);
    }
}
