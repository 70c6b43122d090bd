//! What the searches of earlier questions have shown.

use crate::base::Result;
use crate::solver::question::Question;
use crate::store::lookup::Verdict;

pub fn rung(question: &mut Question) -> Result<Option<Verdict>> {
    let &mut Question { aim, position, effort, .. } = question;
    let verdict = effort.recalls.then(|| aim.known.recall(aim.puzzle().board(), position));
    Ok(verdict.flatten().and_then(|verdict| question.if_enough(verdict)))
}
