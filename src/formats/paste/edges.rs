//! A graph as a board: a list of edges, a list of neighbours, graph6 or sparse6.

use std::collections::BTreeSet;

use serde_json::json;

use super::graph6;
use crate::base::text::check_cells;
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
    let (is_alone, mut has_header) = (!text.trim().contains('\n'), false);
    let (mut holes, mut edges, mut first) = (Vec::<String>::new(), BTreeSet::new(), None);
    for (number, line) in (1..).zip(text.lines()) {
        let at_line =
            |error: Error| if is_alone { error } else { error.at(format_args!("line {number}")) };
        check_cells(line).map_err(at_line)?;
        let is_remark =
            ["//", "%", "```", "sep="].iter().any(|mark| line.trim_start().starts_with(mark));
        let line = line.split('#').next().filter(|_| !is_remark).unwrap_or_default();
        for entry in line.split(|c| c == '/' && is_alone).filter(|entry| !words(entry).is_empty()) {
            let opening =
                BTreeSet::from_iter(words(entry).iter().take(2).map(|it| it.to_lowercase()));
            if holes.is_empty() && HEADERS.iter().any(|header| opening.iter().eq(header)) {
                has_header = true;
                continue;
            }
            let names = names_in(entry, has_header).map_err(at_line)?;
            if !entry.contains(':') && holes.is_empty() {
                first = Some((
                    names.clone(),
                    at_line(Error::unexpected("joined to the rest of the graph", entry.trim())),
                ));
            }
            for (nth, name) in names.iter().enumerate() {
                holes.extend((!holes.contains(name)).then(|| name.clone()));
                Board::check_holes(holes.len())?;
                edges
                    .extend((nth > 0).then(|| {
                        [(&names[0]).min(name), (&names[0]).max(name)].map(String::clone)
                    }));
            }
        }
    }
    // A title or a header of two words looks like an edge.
    if let Some((names, error)) = first
        && edges.len() > 1
        && edges.iter().filter(|edge| edge.iter().any(|end| names.contains(end))).count() == 1
    {
        return Err(
            error.advise("if it is a title, start it with #; if it is an edge, write it as 'a: b'")
        );
    }
    if holes.iter().all(|name| name.parse::<u64>().is_ok()) {
        holes.sort_by_key(|name| name.parse::<u64>().ok());
    }
    Ok((holes, edges.into_iter().collect()))
}

fn words(text: &str) -> Vec<&str> {
    let is_gap = |c: char| c.is_whitespace() || ",;\"'()[]".contains(c);
    text.split(is_gap).filter(|word| !word.chars().all(|c| c == '-')).collect()
}

/// A vertex and its neighbours: `a b`, `a,b`, `a-b`, `a -- b` or `a: b c d`. The row of a table may go on after two cells.
fn names_in(entry: &str, is_of_a_table: bool) -> Result<Vec<String>> {
    // NetworkX ends each edge with its attributes.
    let entry = entry.trim_end().trim_end_matches("{}");
    let separator = [',', ';', '\t'].into_iter().find(|&it| is_of_a_table && entry.contains(it));
    let names = match (separator, entry.split_once(':'), &words(entry)[..]) {
        (Some(separator), ..) => Some(entry.split(separator).take(2).map(words))
            .filter(|cells| cells.clone().all(|cell| cell.len() == 1))
            .map(|cells| cells.flatten().collect()),
        (_, Some((vertex, others)), _) => {
            (words(vertex).len() == 1).then(|| [words(vertex), words(others)].concat())
        }
        (.., [one]) => Some(Vec::from_iter(one.split('-').filter(|name| !name.is_empty())))
            .filter(|it| it.len() == 2),
        (.., all) => (all.len() == 2).then(|| all.to_vec()),
    };
    let forms = "an edge such as 'a b', or a vertex with its neighbours such as 'a: b c'";
    let names = Vec::from_iter(
        names.ok_or_else(|| Error::unexpected(forms, entry.trim()))?.into_iter().map(plainly),
    );
    match names[1..].contains(&names[0]) {
        true => Err(Error::unexpected("an edge, which joins two different vertices", entry.trim())),
        false => Ok(names),
    }
}

/// A spreadsheet may write the vertex 1 as `1.0` or as `1.00E+00`.
fn plainly(name: &str) -> String {
    let number =
        name.parse::<f64>().ok().filter(|it| name.contains(['.', '+']) && it.fract() == 0.0);
    number.map_or_else(|| name.to_owned(), |whole| whole.to_string())
}
