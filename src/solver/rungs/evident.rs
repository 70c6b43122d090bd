//! The goal itself, the number of pegs and the position class.

use crate::base::Result;
use crate::solver::question::Question;
use crate::store::lookup::Verdict;

pub fn rung(question: &mut Question) -> Result<Option<Verdict>> {
    let (puzzle, position) = (question.aim.puzzle(), question.position);
    if puzzle.goal().is_met_by(puzzle.board().wide_position(position.0)?) {
        return Ok(Some(Verdict::Won(Some(Vec::new()))));
    }
    let is_lost = question.jumps() == 0 || question.aim.obstacles.of(position).is_some();
    Ok(is_lost.then_some(Verdict::Lost))
}
