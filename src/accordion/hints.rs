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

/// The verdict on each of `rows`. Each index and verdict goes to `found` as soon as its search has ended.
pub(crate) fn verdicts(
    rows: &[Row],
    limits: Limits,
    mut found: impl FnMut(usize, Verdict),
) -> Result<Vec<Verdict>> {
    const OPEN: Verdict = Verdict::Undecided(Limit::Width);
    let mut verdicts = vec![OPEN; rows.len()];
    in_rounds(rows.len(), |index, visits| {
        verdicts[index] = Solver::new().most_visits(visits).solve(&rows[index], limits)?.verdict;
        if verdicts[index] != OPEN {
            found(index, verdicts[index]);
        }
        Ok(verdicts[index] != OPEN)
    })?;
    Ok(verdicts)
}

/// Gives so many searches ever more work in turn, so that no easy one waits for a hard one. `search` is
/// given an index and a number of visits, and says if it has ended.
fn in_rounds(searches: usize, mut search: impl FnMut(usize, u64) -> Result<bool>) -> Result<()> {
    let (mut open, mut visits) = (Vec::from_iter(0..searches), FIRST_VISITS);
    while !open.is_empty() {
        // A search starts anew in each round, so one that is alone gets all that it needs.
        let most = if open.len() == 1 { u64::MAX } else { visits };
        for index in std::mem::take(&mut open) {
            if !search(index, most)? {
                open.push(index);
            }
        }
        visits = visits.saturating_mul(8);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The searches in the order that they end, when each needs so many times the first round's visits;
    /// and how often one was begun.
    fn ended(needs: &[u64]) -> (Vec<usize>, usize) {
        let (mut ended, mut begun) = (Vec::new(), 0);
        let search = |index: usize, visits: u64| {
            let has_ended = needs[index] * FIRST_VISITS <= visits;
            begun += 1;
            ended.extend(has_ended.then_some(index));
            Ok(has_ended)
        };
        in_rounds(needs.len(), search).unwrap();
        (ended, begun)
    }

    #[test]
    fn easy_moves_are_marked_first_and_the_last_hard_one_is_not_begun_over_and_over() {
        assert_eq!(ended(&[9000, 1, 5, 1]), (vec![1, 3, 2, 0], 7));
        assert_eq!(ended(&[4000, 30, 30]), (vec![1, 2, 0], 10));
        assert_eq!(ended(&[60_000, 1, 60_000]).0, [1, 0, 2]);
    }
}
