//! A search that keeps only its counts.

use super::checkpoint::{Checkpoint, Resumed};
use super::forecast::Forecast;
use super::meter::Meter;
use super::outlook::Outlook;
use super::search::Explore;
use super::sweep::Sweep;
use crate::base::{Limits, Result};
use crate::store::Summary;

pub fn run(explore: &Explore, limits: &Limits) -> Result<Summary> {
    let sweep = Sweep::new(explore, None)?;
    let mut checkpoint = Checkpoint::new(&sweep, limits);
    let resumed = match checkpoint.resume()? {
        Some(resumed) => resumed,
        None => Resumed { info: sweep.new_info(), sweep, layer: None },
    };
    match count(resumed, &mut checkpoint, limits) {
        Ok(summary) => {
            checkpoint.discard();
            Ok(summary)
        }
        Err(error) => Err(checkpoint.cause_of(error)),
    }
}

fn count(resumed: Resumed, checkpoint: &mut Checkpoint, limits: &Limits) -> Result<Summary> {
    let Resumed { sweep, mut info, layer: mut before } = resumed;
    let explore = sweep.explore;
    let forecast = Forecast::admitted(&sweep, &info, limits)?;
    let meter = Meter::new(limits, forecast.work_left);
    let mut outlook = Outlook::new(&sweep, forecast, &meter);
    // Whether the goal may be among the positions. A checkpoint from past its depth doesn't say.
    let goal = explore.puzzle().goal();
    let most_pegs = goal.pegs() + goal.free().pegs();
    let mut may_win = info.depths.len() as u32 + most_pegs > explore.puzzle().start().pegs()
        && !info.depths.is_empty();
    while !info.complete && info.depths.len() <= explore.max_depth {
        let depth = info.depths.len();
        let tick = meter.stage(format!("depth {depth}"), outlook.forecast.work(depth).expand);
        outlook.begin_depth(!checkpoint.has_begun_a_depth(before.as_ref()));
        let (layer, mut facts) = checkpoint.advance(&sweep, before, &mut info, &tick)?;
        // On matrices it costs nothing, and a run that resumes may want it.
        let has_distinct = explore.counts_distinct() || layer.as_matrices().is_some();
        facts.distinct = has_distinct.then(|| sweep.search.distinct(&layer)).transpose()?;
        info.depths.push(facts);
        sweep.observe(&layer, &mut info)?;
        if (goal.pegs()..=most_pegs).contains(&layer.pegs()) && explore.identity.width.is_some() {
            may_win |= !sweep.search.find(&layer, |position| goal.is_met_by(position))?.is_empty();
        }
        outlook.learn_from_last(&info, &layer)?;
        before = Some(sweep.reformed(layer, outlook.forecast.turns_to_matrices(depth), &tick)?);
    }
    Ok(explore.summary_of_count(&info, may_win))
}
