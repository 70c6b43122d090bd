//! A short look, which needs nothing prepared.

use crate::base::Result;
use crate::solver::direct::Glance;
use crate::solver::question::Question;
use crate::store::lookup::Verdict;

/// A longer game is seldom settled so.
const MOST_JUMPS: u32 = 14;

pub fn rung(question: &mut Question) -> Result<Option<Verdict>> {
    if question.jumps() > MOST_JUMPS {
        return Ok(None);
    }
    let (board, goal) = (question.aim.puzzle().board(), question.aim.puzzle().goal());
    let glance = Glance::at(board, question.position, goal.pegs(), |end| goal.is_met_by(end));
    Ok(match glance.is_found {
        true => Some(Verdict::Won(Some(glance.line))),
        false => (!glance.is_cut_short).then_some(Verdict::Lost),
    })
}
