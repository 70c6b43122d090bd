//! A position that a table of the winning set lacks is lost if the start leads to it. A line from the
//! start is often found much sooner than any other proof.

use crate::base::Result;
use crate::solver::direct::{Decision, Hunt};
use crate::solver::question::Question;
use crate::store::FileKind;
use crate::store::lookup::Verdict;

const WIDTHS: [usize; 5] = [16, 64, 256, 1024, 4096];

pub fn rung(question: &mut Question) -> Result<Option<Verdict>> {
    let &mut Question { aim, aims, position, effort, poll, .. } = question;
    let Some((_, table)) = aim.catalog.of_start().filter(|(_, table)| table.info.winning_only)
    else {
        return Ok(None);
    };
    let start = aim.puzzle().start();
    let is_later = position != start && start != aim.puzzle().board().full();
    if !is_later
        || !aim.obstacles.may_be_reached(position)
        || table.view().contains(FileKind::Winning, position)?
    {
        return Ok(None);
    }
    let mut hunt = Hunt::new(aims.searcher()?, start, &[position], poll);
    for width in WIDTHS.into_iter().filter(|&width| width <= effort.widest) {
        match hunt.narrow(width, false)? {
            Some(Decision::Won(line)) => {
                let end = line.into_iter().try_fold(start, |at, jump| at.after(jump));
                return Ok((end == Some(position)).then_some(Verdict::Lost));
            }
            Some(Decision::Lost) => break,
            None => {}
        }
    }
    Ok(None)
}
