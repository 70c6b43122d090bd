//! The table of verdicts that a backward search may end with.

use super::meter::Meter;
use super::sweep::Sweep;
use crate::base::platform::free_space;
use crate::base::{Error, Limit, Limits, Result, Size};
use crate::store::{TableInfo, VerdictLayout, Writer};

/// Core-seconds to make a byte of it.
const WORK_A_BYTE: f64 = 2e-9;

fn is_lacking(info: &TableInfo) -> bool {
    info.verdicts && info.verdict_file.is_none()
}

/// Fails if `info` lacks a table of verdicts that the disk has no room for.
pub fn admit(sweep: &Sweep, info: &TableInfo) -> Result<()> {
    let explore = sweep.explore;
    let Some(folder) = explore.folder().filter(|_| is_lacking(info)) else { return Ok(()) };
    let size = VerdictLayout::new(sweep.engine()?.slicing(), explore.puzzle())?.size();
    match explore.overrides.disk.or_else(|| free_space(&folder)).map(Size) {
        Some(room) if room < size => {
            let message = format!(
                "the table of verdicts takes {size}, but {} has room for {room}",
                folder.display()
            );
            Err(Error::undecided(Limit::Disk, message)
                .advise("--backward alone stores the same verdicts, packed"))
        }
        _ => Ok(()),
    }
}

/// Writes the table for the next commit, if `info` lacks it, and tells whether it did. The layers must have been
/// flushed.
pub fn add(sweep: &Sweep, writer: &Writer, info: &mut TableInfo, limits: &Limits) -> Result<bool> {
    if !is_lacking(info) || !info.is_exhaustive() {
        return Ok(false);
    }
    let table = sweep.table(writer, info)?;
    sweep.explore.bind(&table);
    let work = WORK_A_BYTE * table.verdict_layout()?.size().0 as f64;
    let meter = Meter::new(limits, work);
    let tick = meter.stage("the table of verdicts".to_owned(), work);
    info.verdict_file = Some(writer.write_verdicts(&table, &tick)?);
    Ok(true)
}
