//! A graph as a board: a list of edges, a list of neighbours, graph6 or sparse6.

use std::collections::BTreeSet;

use serde_json::json;

use super::graph6;
use crate::base::{Error, Result};
use crate::peg::{Board, Position, SimpleGraph};

/// What the first line of a table of edges may call its columns.
const HEADERS: [[&str; 2]; 3] = [["source", "target"], ["from", "to"], ["node1", "node2"]];

/// The board, which has that `name`, and the start with its first vertex empty.
pub(super) fn board(name: Option<&str>, text: &str) -> Result<(Board, Position)> {
    let (holes, edges) = if graph6::is_like_one(text) && !text.trim().is_empty() {
        let graph: SimpleGraph = text.parse()?;
        let holes = Vec::from_iter((0..graph.vertices()).map(|vertex| vertex.to_string()));
        (holes, graph.edges().map(|edge| edge.map(|end| end.to_string())).collect())
    } else {
        listed(text)?
    };
    let empty = Vec::from_iter(holes.first());
    Board::from_lines(
        name,
        &json!({"name": "graph", "holes": holes, "edges": edges, "empty": empty}).to_string(),
    )
}

/// Whether `text`, which is no grid, lists the edges of a graph in which some two meet.
pub(super) fn is_a_list(text: &str) -> bool {
    listed(text)
        .is_ok_and(|(holes, edges)| edges.len() > 1 && (3..2 * edges.len()).contains(&holes.len()))
}

/// The vertices, in order of their numbers or else as they come, and the edges.
fn listed(text: &str) -> Result<(Vec<String>, Vec<[String; 2]>)> {
    let (mut holes, mut edges) = (Vec::<String>::new(), BTreeSet::new());
    let is_alone = !text.trim().contains('\n');
    for (number, line) in (1..).zip(text.lines()) {
        let is_remark =
            ["//", "%", "```", "sep="].iter().any(|mark| line.trim_start().starts_with(mark));
        let line = line.split('#').next().filter(|_| !is_remark).unwrap_or_default();
        for entry in line.split(|c| c == '/' && is_alone) {
            let at_line = |error: Error| {
                if is_alone { error } else { error.at(format_args!("line {number}")) }
            };
            let names = names_in(entry).map_err(at_line)?;
            let is_header =
                |header: &[&str; 2]| names.iter().map(|it| it.to_lowercase()).eq(*header);
            if holes.is_empty() && HEADERS.iter().any(is_header) {
                continue;
            }
            for (nth, &name) in names.iter().enumerate() {
                if nth > 0 && name == names[0] {
                    return Err(at_line(Error::unexpected(
                        "an edge, which joins two different vertices",
                        entry.trim(),
                    )));
                }
                holes.extend((!holes.iter().any(|known| known == name)).then(|| name.to_owned()));
                Board::check_holes(holes.len())?;
                edges.extend(
                    (nth > 0).then(|| [names[0].min(name), names[0].max(name)].map(str::to_owned)),
                );
            }
        }
    }
    if holes.iter().all(|name| name.parse::<u64>().is_ok()) {
        holes.sort_by_key(|name| name.parse::<u64>().ok());
    }
    Ok((holes, edges.into_iter().collect()))
}

/// A vertex and its neighbours: `a b`, `a,b`, `a-b`, `a -- b` or `a: b c d`.
fn names_in(entry: &str) -> Result<Vec<&str>> {
    // NetworkX ends each edge with its attributes.
    let entry = entry.trim().trim_end_matches("{}");
    let words = |text| {
        let is_gap = |c: char| c.is_whitespace() || ",;\"'()[]".contains(c);
        Vec::from_iter(str::split(text, is_gap).filter(|word| !word.chars().all(|c| c == '-')))
    };
    let names = match (entry.split_once(':'), &words(entry)[..]) {
        (Some((vertex, others)), _) if words(vertex).len() == 1 => {
            return Ok([words(vertex), words(others)].concat());
        }
        (Some(_), _) => None,
        (None, [one]) => Some(Vec::from_iter(one.split('-').filter(|name| !name.is_empty()))),
        (None, all) => Some(all.to_vec()),
    };
    let refusal = || {
        Error::unexpected(
            "an edge such as 'a b', or a vertex with its neighbours such as 'a: b c'",
            entry,
        )
    };
    names.filter(|names| names.len() <= 2).ok_or_else(refusal)
}
