//! Boards that are given as holes and lines, and their JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::graph::Triple;
use super::name::{MOST_NAMES, Name};
use super::network::Network;
use super::{Board, Hole, Jump, Lattice, Position, drawing};
use crate::base::words::{one_line, quoted};
use crate::base::{Error, Result};

/// The file. A name may be a JSON string or a number.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object with holes and lines")]
struct Written {
    holes: Vec<Value>,
    #[serde(default)]
    lines: Option<Vec<Vec<Value>>>,
    /// In place of the lines, or beside them: each two that meet are one.
    #[serde(default, skip_serializing)]
    edges: Option<Vec<Vec<Value>>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    empty: Vec<Value>,
    /// A point for each hole in order, or by name.
    #[serde(skip_serializing_if = "Option::is_none")]
    coordinates: Option<Value>,
    #[serde(skip_serializing)]
    name: Option<String>,
    #[serde(rename = "comment", skip_serializing)]
    _comment: Option<Value>,
}

/// The text of a name in JSON.
pub(crate) fn name_in_json(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned())
}

/// The lines of `text`, with comments and Markdown's fences left blank. No JSON string spans two lines.
fn without_remarks(text: &str) -> impl Iterator<Item = &str> {
    let is_remark =
        |line: &str| ["//", "#", "```"].iter().any(|mark| line.trim_start().starts_with(mark));
    text.trim_start_matches('\u{feff}')
        .lines()
        .map(move |line| if is_remark(line) { "" } else { line })
}

/// Puts an error at the entry of `field` that has that index.
fn at(field: &'static str, index: usize) -> impl Fn(Error) -> Error {
    move |error| error.at(format_args!("entry {} of \"{field}\"", index + 1))
}

fn repeated(name: &Value) -> Error {
    Error::input(format_args!("the hole {} is repeated", quoted(&name_in_json(name))))
}

fn hole_name(value: &Value) -> Result<Name> {
    let (found, most) = (name_in_json(value), Board::MAX_NAME_BYTES);
    let is_text = value.is_string() || value.is_number();
    if !is_text || !(1..=most).contains(&found.len()) || found.contains(char::is_control) {
        let expected = format_args!("a name: 1 to {most} bytes of text, on one line");
        return Err(Error::unexpected(expected, &found));
    } else if found.eq_ignore_ascii_case("any") {
        return Err(Error::input(
            "a hole cannot be named 'any', which is the goal of one peg anywhere",
        ));
    }
    Name::of(&found).ok_or_else(|| {
        Error::input(format_args!(
            "one run of the program takes at most {MOST_NAMES} different names of holes"
        ))
    })
}

/// The holes of a board that is being read, by name.
struct Indexes(BTreeMap<String, usize>);

impl Indexes {
    fn of(&self, name: &Value) -> Result<usize> {
        let found = name_in_json(name);
        let unknown = || Error::input(format_args!("{} is an unknown hole", quoted(&found)));
        self.0.get(&found).copied().ok_or_else(unknown)
    }

    /// The holes of a line or of an edge, which has so many.
    fn each(
        &self,
        names: &[Value],
        holes: RangeInclusive<usize>,
        rule: &str,
    ) -> Result<Vec<usize>> {
        if !holes.contains(&names.len()) {
            return Err(Error::input(format_args!("{rule}, and this has {}", names.len())));
        }
        let found = names.iter().map(|name| self.of(name)).collect::<Result<Vec<_>>>()?;
        // A long line may come back to a hole, as a ring does, but no jump may.
        let is_repeated = |&at: &usize| found[at + 1..].iter().take(2).any(|&it| it == found[at]);
        (0..found.len()).find(is_repeated).map_or(Ok(()), |at| Err(repeated(&names[at])))?;
        Ok(found)
    }

    /// `names` are the holes'.
    fn coordinates(&self, given: &Value, names: &[Name]) -> Result<Vec<[f32; 2]>> {
        let listed: Vec<_> = match given {
            Value::Object(by_name) => {
                for (index, name) in by_name.keys().enumerate() {
                    self.of(&name.as_str().into()).map_err(at("coordinates", index))?;
                }
                names.iter().map(|name| by_name.get(name.text())).collect()
            }
            Value::Array(points) if points.len() > names.len() => {
                let spare = Error::input("there is no hole for this point");
                return Err(at("coordinates", names.len())(spare));
            }
            _ => (0..names.len()).map(|index| given.get(index)).collect(),
        };
        let point = |(index, value): (usize, Option<&Value>)| {
            let point = value.and_then(|value| <[f32; 2]>::deserialize(value).ok());
            let missing =
                || format!("the coordinates have no [x, y] for {}", quoted(names[index].text()));
            let is_near = |point: &[f32; 2]| point.iter().all(|axis| axis.abs() < 1e9);
            point.filter(is_near).ok_or_else(|| at("holes", index)(Error::input(missing())))
        };
        let points = listed.into_iter().enumerate().map(point).collect::<Result<Vec<_>>>()?;
        match drawing::spaced(&points) {
            Some(_) => Ok(points),
            None => {
                let (_, [first, second]) = drawing::closest(&points);
                let [found, other] = [second, first].map(|index| quoted(names[index].text()));
                let cause = format_args!("the coordinates put {found} too close to {other}");
                Err(at("holes", second)(Error::input(cause)))
            }
        }
    }
}

impl Board {
    /// The most lines that a board of lines may have; half as many if it has 58 to 64 holes.
    pub const MAX_LINES: usize = 512;

    /// The longest name of one of its holes.
    pub const MAX_NAME_BYTES: usize = 64;

    /// Whether `text` is meant as the JSON of a board of lines.
    pub(crate) fn is_of_lines(text: &str) -> bool {
        let first = without_remarks(text).map(str::trim_start).find(|line| !line.is_empty());
        first.is_some_and(|line| line.starts_with('{'))
            && ["\"holes\"", "\"lines\"", "\"edges\"", "'holes'"]
                .iter()
                .any(|field| text.contains(field))
    }

    /// The board of that JSON, and its start. It has the `name`, else any that the JSON gives it.
    pub(crate) fn from_lines(name: Option<&str>, json: &str) -> Result<(Self, Position)> {
        let json = without_remarks(json).collect::<Vec<_>>().join("\n");
        let written: Written = serde_json::from_str(&json).map_err(|cause| {
            Error::input(one_line(&cause)).at("this is not a board of holes and lines")
        })?;
        let count = written.holes.len();
        Self::check_holes(count)?;
        let (mut names, mut indexes) = (Vec::new(), Indexes(BTreeMap::new()));
        for (index, value) in written.holes.iter().enumerate() {
            names.push(hole_name(value).map_err(at("holes", index))?);
            if indexes.0.insert(name_in_json(value), index).is_some() {
                return Err(at("holes", index)(repeated(value)));
            }
        }
        // A line allows one jump at a time, so this keeps the counts of a table within their 512 bits.
        let limit = Self::MAX_LINES >> u32::from((58..=Self::MAX_TABLE_HOLES).contains(&count));
        let (mut lines, mut seen) = (Vec::new(), BTreeSet::new());
        let mut add = |[a, b, c]: Triple| {
            lines.extend(seen.insert([a.min(c), b, a.max(c)]).then_some([a, b, c]));
            let cause =
                format_args!("there are too many lines; a board of this size may have {limit}");
            if lines.len() > limit { Err(Error::input(cause)) } else { Ok(()) }
        };
        if written.lines.is_none() && written.edges.is_none() {
            return Err(Error::input("missing field `lines` or `edges`")
                .at("this is not a board of holes and lines"));
        }
        for (index, line) in written.lines.iter().flatten().enumerate() {
            let holes = indexes.each(line, 3..=usize::MAX, "a line has three holes or more");
            let added = holes
                .and_then(|holes| holes.windows(3).try_for_each(|it| add([it[0], it[1], it[2]])));
            added.map_err(at("lines", index))?;
        }
        let mut neighbours = vec![BTreeSet::new(); count];
        for (index, edge) in written.edges.iter().flatten().enumerate() {
            let ends =
                indexes.each(edge, 2..=2, "an edge has two holes").map_err(at("edges", index))?;
            neighbours[ends[0]].insert(ends[1]);
            neighbours[ends[1]].insert(ends[0]);
        }
        for (over, ends) in neighbours.iter().enumerate() {
            let mut pairs = ends
                .iter()
                .flat_map(|&from| ends.range(from + 1..).map(move |&to| [from, over, to]));
            pairs
                .try_for_each(&mut add)
                .map_err(|error| error.at("each two edges that meet are a line"))?;
        }
        let coordinates =
            written.coordinates.map(|given| indexes.coordinates(&given, &names)).transpose()?;
        let network = Network::new(names, lines, coordinates);
        let own_name = written
            .name
            .map(|name| name.replace(char::is_control, " ").chars().take(64).collect::<String>());
        let board = Self::of_network(name.or(own_name.as_deref()).unwrap_or("lines"), network)?;
        let mut start = board.full();
        for (index, name) in written.empty.iter().enumerate() {
            let hole = board.holes()[indexes.of(name).map_err(at("empty", index))?];
            if !start.has_peg(hole) {
                return Err(at("empty", index)(repeated(name)));
            }
            start = start.toggled(hole);
        }
        Ok((board, start))
    }

    fn of_network(name: &str, network: Network) -> Result<Self> {
        let count = network.names.len();
        let hole = |(index, &name): (usize, &Name)| Hole {
            column: index as u8,
            row: 0,
            place: (count - 1 - index) as u8,
            label: None,
            name: Some(name),
        };
        let holes: Vec<_> = network.names.iter().enumerate().map(hole).collect();
        let ways = network.lines.iter().flat_map(|&[a, b, c]| [[a, b, c], [c, b, a]]);
        let jump = |[from, over, to]: Triple| Jump {
            from: holes[from],
            over: holes[over],
            to: holes[to],
            has_twin: false,
        };
        let mut jumps: Vec<_> = ways.map(jump).collect();
        let spellings = |jumps: &[Jump]| {
            let mut uses = BTreeMap::<String, usize>::new();
            jumps.iter().for_each(|jump| *uses.entry(jump.to_string()).or_default() += 1);
            uses
        };
        let uses = spellings(&jumps);
        jumps.iter_mut().for_each(|jump| jump.has_twin = uses[&jump.to_string()] > 1);
        if let Some((found, _)) = spellings(&jumps).into_iter().find(|&(_, uses)| uses > 1) {
            return Err(Error::input(format_args!(
                "two jumps would both be written {}; rename one of their holes",
                quoted(&found)
            )));
        }
        Ok(Self::assembled(name, Lattice::Lines, holes, jumps, Some(Arc::new(network))))
    }

    /// If this is a board of lines, its JSON with every hole full.
    pub(crate) fn lines_json(&self) -> Option<String> {
        let network = self.network()?;
        let name = |&index: &usize| Value::from(network.names[index].text());
        let written = Written {
            holes: (0..network.names.len()).map(|index| name(&index)).collect(),
            lines: Some(network.lines.iter().map(|line| line.iter().map(name).collect()).collect()),
            edges: None,
            empty: Vec::new(),
            coordinates: network.coordinates.as_ref().map(|points| serde_json::json!(points)),
            name: None,
            _comment: None,
        };
        serde_json::to_string(&written).ok()
    }

    /// Whether its holes go by the names that a board of lines gave them.
    pub(crate) fn has_own_names(&self) -> bool {
        self.network().is_some() && self.first_number().is_none()
    }

    /// The hole that a board of lines gave this name; in any letter case, if only one has it so.
    pub(super) fn hole_named(&self, text: &str) -> Option<Hole> {
        let named = |is_it: &dyn Fn(&str) -> bool| -> Vec<_> {
            self.holes()
                .iter()
                .copied()
                .filter(|hole| hole.name.is_some_and(|name| is_it(name.text())))
                .collect()
        };
        match named(&|name| name == text)[..] {
            [hole] => Some(hole),
            _ => <[Hole; 1]>::try_from(named(&|name| name.eq_ignore_ascii_case(text)))
                .ok()
                .map(|[hole]| hole),
        }
    }
}
