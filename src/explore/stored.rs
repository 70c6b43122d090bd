//! A search that is written to a store, going on from whatever is there.

use super::cluster::Cluster;
use super::forecast::Forecast;
use super::meter::Meter;
use super::outlook::Outlook;
use super::search::{Destination, Explore};
use super::sweep::Sweep;
use super::table_run::Run;
use super::{verdicts, winning};
use crate::base::{Error, Limits, Result};
use crate::peg::Direction;
use crate::store::{Counts, FileKind, Table, TableInfo, Writer};

pub fn run(explore: &Explore, cluster: Option<Cluster>, limits: &Limits) -> Result<Table> {
    let mut sweep = Sweep::new(explore, None)?;
    // A new store is weighed before its folder is made; an old one by what it still lacks.
    let weigh = || {
        verdicts::admit(&sweep, &sweep.new_info())?;
        Forecast::admitted(&sweep, &sweep.new_info(), limits)
    };
    let of_new = (!explore.has_begun()).then(weigh).transpose()?;
    let mut writer = explore.open_writer(limits)?;
    let earlier = writer.intact(explore.direction, limits)?;
    let mut info = sweep.new_info();
    if let Some(earlier) = earlier.map(|info| usable(explore, info)).transpose()?.flatten() {
        if (&earlier.fold, earlier.layout) != (&info.fold, info.layout) {
            sweep = Sweep::new(explore, Some(&earlier))?;
        }
        info = earlier;
    }
    verdicts::admit(&sweep, &info)?;
    if !info.finished {
        let forecast = of_new.map_or_else(|| Forecast::admitted(&sweep, &info, limits), Ok)?;
        (writer, info) = finish(&sweep, forecast, (writer, info), cluster, limits)?;
    } else if verdicts::add(&sweep, &writer, &mut info, limits)? {
        // The store stays finished meanwhile, so its readers go on.
        writer.commit(explore.direction, &info)?;
        writer.flush()?;
    }
    let table = sweep.table(&writer, &info)?;
    // The lock still keeps the files in place. After it, the cache may lose them at any moment.
    if explore.destination == Destination::Cache { table.pinned() } else { Ok(table) }
}

/// Adds what a table lacks.
fn finish(
    sweep: &Sweep,
    forecast: Forecast,
    (writer, mut info): (Writer, TableInfo),
    cluster: Option<Cluster>,
    limits: &Limits,
) -> Result<(Writer, TableInfo)> {
    let explore = sweep.explore;
    if let (Some(folder), len @ 1..) = (explore.folder(), info.depths.len()) {
        limits.reporter().note(&match info.winning_only {
            true => format!("resuming {}", folder.display()),
            false => format!("resuming {}, which has depths 0 to {}", folder.display(), len - 1),
        });
    }
    info.max_depth = explore.depth_limit();
    // A layer and its transitions are made together, so one that lacks the other goes too.
    for depth in 0..info.depths.len() {
        if !info.has_files(depth, &info.depths[depth]) {
            info.depths[depth].forget(FileKind::Layer);
            info.depths[depth].forget(FileKind::Transitions);
        }
    }
    let meter = &Meter::new(limits, forecast.work_left);
    let outlook = Outlook::new(sweep, forecast, meter);
    let backlog = Vec::new();
    let mut run = Run { sweep, engine: sweep.engine()?, meter, outlook, writer, info, backlog };
    // The store must say what search this is before it can be stopped, and must stop listing a file before
    // another takes its name.
    run.commit(&|_| Ok(()))?;
    run.flush()?;
    // A run that fails or is stopped keeps what it has made.
    make_sets(&mut run, cluster).inspect_err(|_| drop(run.flush()))?;
    if run.info.verdicts {
        run.flush()?;
        verdicts::add(sweep, &run.writer, &mut run.info, limits)?;
    }
    (run.info.finished, run.info.max_depth) = (true, None);
    run.commit(&|_| Ok(()))?;
    run.flush()?;
    Ok((run.writer, run.info))
}

fn make_sets(run: &mut Run, cluster: Option<Cluster>) -> Result<()> {
    let layers = if run.info.winning_only { Vec::new() } else { run.write_layers()? };
    match run.sweep.explore.direction {
        Direction::Forward => winning::write(run, layers, cluster),
        Direction::Backward => Ok(()),
    }
}

/// What `explore` can go on from in the table that a store has, if anything, marked as unfinished
/// unless it has all that is asked for.
fn usable(explore: &Explore, mut info: TableInfo) -> Result<Option<TableInfo>> {
    let other_kind = |kind: &str| {
        let folder = explore.folder().unwrap_or_default();
        let folder = folder.display();
        Err(Error::input(format_args!(
            "{folder} holds {kind} of this puzzle; choose another folder"
        )))
    };
    // A count is folded without heed to the goal, so its layers would give a wrong winning set.
    let goal = explore.puzzle().goal().fixed();
    if info.fold.as_ref().is_some_and(|fixed| goal.iter().any(|it| !fixed.contains(&it.0))) {
        return other_kind("the checkpoint of a count");
    }
    match (info.winning_only, explore.winning_only) {
        (false, true) if !info.complete => return other_kind("part of a search of all positions"),
        (true, false) if explore.depth_limit().is_some() => {
            return other_kind("only the winning positions");
        }
        (true, false) if !info.finished => return Ok(None),
        // The layers are added to it.
        (true, false) => (info.winning_only, info.finished) = (false, false),
        _ => {}
    }
    info.finished &= (info.is_whole() || info.depths.len() > explore.max_depth)
        && (info.transitions || !explore.writes_transitions());
    info.transitions |= explore.writes_transitions();
    info.verdicts |= explore.verdicts;
    if explore.writes_counts() && !info.has_counts() {
        (info.counts, info.finished) = (Counts::Apart, false);
    }
    // Winning files of version 1 are kept while they are all there, and else all written anew.
    if info.counts == Counts::Joined && !info.finished && explore.direction == Direction::Forward {
        let known = info.depths.iter().take_while(|depth| depth.winning.is_some()).count() as u32;
        if known + explore.puzzle().goal().pegs() <= explore.puzzle().start().pegs() {
            info.depths.iter_mut().for_each(|depth| depth.forget(FileKind::Winning));
            info.counts = Counts::Apart;
        }
    }
    Ok(Some(info))
}
