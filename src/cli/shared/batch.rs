//! A batch's records on standard output.

use std::io::Write;

use super::console::{json_line, stdout};
use super::exit::{BadInput, is_bad_input};
use super::wording::worded;
use crate::batch::{BadLine, Batch};

/// Has `answer` write each question's record, with the newline. A line of bad input gets an error
/// record in its place, and fails the whole at the end.
pub fn answer_lines(
    batch: Batch,
    json: bool,
    answer: impl Fn(&str, &mut Vec<u8>) -> anyhow::Result<()> + Sync,
) -> anyhow::Result<()> {
    let refuse = |bad: BadLine<anyhow::Error>, out: &mut Vec<u8>| {
        if !is_bad_input(&bad.error) {
            return Err(bad.error);
        }
        let record = bad.map(|error| worded(&error));
        Ok(if json { json_line(out, &record) } else { writeln!(out, "error: {record}") }?)
    };
    match batch.write(stdout(), answer, refuse)?.bad {
        0 => Ok(()),
        1 => Err(BadInput("1 line could not be read".to_owned()).into()),
        bad => Err(BadInput(format!("{bad} lines could not be read")).into()),
    }
}
