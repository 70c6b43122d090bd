//! The verdict after each move of a row.

use super::rules::row::{Move, Row};
use super::sharing::SharedLimits;
use super::solver::Solver;
use crate::base::{Limit, Limits, Result, Verdict};

/// The rows that the search after each move may first visit. Nearly every win is found within that.
pub(crate) const FIRST_VISITS: u64 = 1 << 14;

impl Row {
    /// Each legal move, with the verdict on the row that it leaves. The `limits` are for all together, and a move
    /// that they leave undecided is no error.
    ///
    /// ```
    /// use lastpeg::{Silent, Verdict};
    ///
    /// let hints = "2C 7C 7H".parse::<lastpeg::accordion::Row>()?.hints(&Silent)?;
    /// assert_eq!([hints[0].1, hints[1].1], [Verdict::Won, Verdict::Lost]);
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn hints<'a>(&self, limits: impl Into<Limits<'a>>) -> Result<Vec<(Move, Verdict)>> {
        let rows = Vec::from_iter(self.steps().map(|step| self.after(step)));
        Ok(self.moves().zip(verdicts(&rows, limits.into(), |_, _| {})?).collect())
    }

    /// The same, for one row of a batch.
    pub fn hints_in_batch(&self, limits: &SharedLimits) -> Result<Vec<(Move, Verdict)>> {
        let lacks_memory = |hints: &Result<Vec<(Move, Verdict)>>| {
            let mut verdicts = hints.iter().flatten().map(|hint| hint.1);
            verdicts.any(|it| it == Verdict::Undecided(Limit::Memory)).then_some(Limit::Memory)
        };
        limits.search(|limits| self.hints(limits), lacks_memory)
    }
}

/// Gives the searches of `rows` ever more work in turn, so that no easy one waits for a hard one. Each index
/// and verdict goes to `found` as soon as its search has ended.
pub(crate) fn verdicts(
    rows: &[Row],
    limits: Limits,
    mut found: impl FnMut(usize, Verdict),
) -> Result<Vec<Verdict>> {
    const OPEN: Verdict = Verdict::Undecided(Limit::Width);
    let (mut verdicts, mut visits) = (vec![OPEN; rows.len()], FIRST_VISITS);
    while let open @ [_, ..] =
        &Vec::from_iter((0..rows.len()).filter(|&index| verdicts[index] == OPEN))[..]
    {
        // A search starts anew in each round, so one that is alone gets all that it needs.
        let solver = Solver::new().most_visits(if open.len() == 1 { u64::MAX } else { visits });
        for &index in open {
            verdicts[index] = solver.solve(&rows[index], limits)?.verdict;
            if verdicts[index] != OPEN {
                found(index, verdicts[index]);
            }
        }
        visits = visits.saturating_mul(8);
    }
    Ok(verdicts)
}
