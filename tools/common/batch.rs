//! A batch's records on standard output.

use std::io::Write;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::console::{counted, json_line, stdout};
use super::exit::worded;
use super::exit::{BadInput, is_bad_input};
use lastpeg::Error;
use lastpeg::batch::{BadLine, Batch};

/// Has `answer` write each question's record, with the newline. A line of bad input, or one that is
/// left undecided, gets an error record in its place, and fails the whole at the end.
pub fn answer_lines(
    batch: Batch,
    json: bool,
    answer: impl Fn(&str, &mut Vec<u8>) -> anyhow::Result<()> + Sync,
) -> anyhow::Result<()> {
    let undecided = AtomicU64::new(0);
    let refuse = |bad: BadLine<anyhow::Error>, out: &mut Vec<u8>| {
        match bad.error.downcast_ref().map(Error::kind) {
            Some(lastpeg::ErrorKind::Undecided(_)) => _ = undecided.fetch_add(1, Relaxed),
            _ if is_bad_input(&bad.error) => {}
            _ => return Err(bad.error),
        }
        let record = bad.map(|error| worded(&error));
        Ok(if json { json_line(out, &record) } else { writeln!(out, "error: {record}") }?)
    };
    let bad = batch.write(stdout(), answer, refuse)?.bad;
    let undecided = undecided.into_inner();
    let lines = |count: u64| counted(count, "line");
    let unread = format!("{} could not be read", lines(bad - undecided));
    match (bad - undecided, undecided) {
        (0, 0) => Ok(()),
        (0, _) => Err(anyhow::anyhow!("{} could not be decided", lines(undecided))),
        (_, 0) => Err(BadInput(unread).into()),
        _ => Err(BadInput(format!("{unread}, and {undecided} could not be decided")).into()),
    }
}
