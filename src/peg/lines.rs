//! Boards that are given as holes and lines, and their JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::automorphisms::Automorphisms;
use super::fault::LineFault;
use super::name::{MOST_NAMES, Name};
use super::{Board, Hole, Jump, Lattice, PegFault, Position, drawing};
use crate::base::Result;

/// A line's holes, by their indexes. The second is its middle.
pub(super) type Triple = [usize; 3];

/// What a board of lines has in place of a lattice.
#[derive(Debug)]
pub(super) struct Network {
    names: Vec<Name>,
    /// No line is here twice, nor its reverse.
    lines: Vec<Triple>,
    coordinates: Option<Vec<[f32; 2]>>,
    points: OnceLock<Vec<[f32; 2]>>,
    automorphisms: OnceLock<Automorphisms>,
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        (&self.names, &self.lines, &self.coordinates)
            == (&other.names, &other.lines, &other.coordinates)
    }
}

impl Network {
    pub fn points(&self) -> &[[f32; 2]] {
        let spaced = || self.coordinates.as_deref().and_then(drawing::spaced);
        self.points.get_or_init(|| {
            spaced().unwrap_or_else(|| drawing::laid_out(self.names.len(), &self.lines))
        })
    }

    pub fn automorphisms(&self) -> &Automorphisms {
        self.automorphisms.get_or_init(|| Automorphisms::of(self.names.len(), &self.lines))
    }
}

/// The file. A name may be a JSON string or a number.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object with holes and lines")]
struct Written {
    holes: Vec<Value>,
    lines: Vec<Vec<Value>>,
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

/// Puts `cause` at the entry of `field` that has that index.
fn at(field: &'static str, index: usize) -> impl Fn(LineFault) -> PegFault {
    move |cause| PegFault::BadEntry { field, entry: index + 1, cause }
}

fn hole_name(value: &Value) -> Result<Name, LineFault> {
    let found = name_in_json(value);
    let is_text = value.is_string() || value.is_number();
    if !is_text
        || found.is_empty()
        || found.contains(char::is_control)
        || found.len() > Board::MAX_NAME_BYTES
    {
        return Err(LineFault::NotAName { found });
    } else if found.eq_ignore_ascii_case("any") {
        return Err(LineFault::NamedAny);
    }
    Name::of(&found).ok_or(LineFault::TooManyNames { limit: MOST_NAMES })
}

/// The holes of a board that is being read, by name.
struct Indexes(BTreeMap<String, usize>);

impl Indexes {
    fn of(&self, name: &Value) -> Result<usize, LineFault> {
        let found = name_in_json(name);
        self.0.get(&found).copied().ok_or(LineFault::Unknown { found })
    }

    fn triple(&self, line: &[Value]) -> Result<Triple, LineFault> {
        let [a, b, c] = line else { return Err(LineFault::NotThree { holes: line.len() }) };
        match [self.of(a)?, self.of(b)?, self.of(c)?] {
            [first, second, third] if first == second || first == third => {
                Err(LineFault::Repeated { found: name_in_json(a) })
            }
            [_, second, third] if second == third => {
                Err(LineFault::Repeated { found: name_in_json(b) })
            }
            triple => Ok(triple),
        }
    }

    /// `names` are the holes'.
    fn coordinates(&self, given: &Value, names: &[Name]) -> Result<Vec<[f32; 2]>, PegFault> {
        let listed: Vec<_> = match given {
            Value::Object(by_name) => {
                for (index, name) in by_name.keys().enumerate() {
                    self.of(&name.as_str().into()).map_err(at("coordinates", index))?;
                }
                names.iter().map(|name| by_name.get(name.text())).collect()
            }
            Value::Array(points) if points.len() > names.len() => {
                return Err(at("coordinates", names.len())(LineFault::SparePoint));
            }
            _ => (0..names.len()).map(|index| given.get(index)).collect(),
        };
        let point = |(index, value): (usize, Option<&Value>)| {
            let point = value.and_then(|value| <[f32; 2]>::deserialize(value).ok());
            let found = names[index].text().to_owned();
            let is_near = |point: &[f32; 2]| point.iter().all(|axis| axis.abs() < 1e9);
            point.filter(is_near).ok_or_else(|| at("holes", index)(LineFault::NoPoint { found }))
        };
        let points = listed.into_iter().enumerate().map(point).collect::<Result<Vec<_>, _>>()?;
        match drawing::spaced(&points) {
            Some(_) => Ok(points),
            None => {
                let (_, [first, second]) = drawing::closest(&points);
                let [found, other] = [second, first].map(|index| names[index].text().to_owned());
                Err(at("holes", second)(LineFault::TooClose { found, other }))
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
            && ["\"holes\"", "\"lines\"", "'holes'"].iter().any(|field| text.contains(field))
    }

    /// The board of that JSON, and its start. It has the `name`, else any that the JSON gives it.
    pub(crate) fn from_lines(name: Option<&str>, json: &str) -> Result<(Self, Position)> {
        let written: Written =
            serde_json::from_str(&without_remarks(json).collect::<Vec<_>>().join("\n"))
                .map_err(|source| PegFault::NotLines { source })?;
        let count = written.holes.len();
        if count == 0 {
            return Err(PegFault::NoHoles.into());
        } else if count > Self::MAX_HOLES {
            return Err(PegFault::TooManyHoles { holes: count }.into());
        }
        let (mut names, mut indexes) = (Vec::new(), Indexes(BTreeMap::new()));
        for (index, value) in written.holes.iter().enumerate() {
            names.push(hole_name(value).map_err(at("holes", index))?);
            if indexes.0.insert(name_in_json(value), index).is_some() {
                return Err(
                    at("holes", index)(LineFault::Repeated { found: name_in_json(value) }).into()
                );
            }
        }
        // A line allows one jump at a time, so this keeps the counts of a table within their 512 bits.
        let limit = Self::MAX_LINES >> u32::from((58..=Self::MAX_TABLE_HOLES).contains(&count));
        let (mut lines, mut seen) = (Vec::new(), BTreeSet::new());
        for (index, line) in written.lines.iter().enumerate() {
            let [a, b, c] = indexes.triple(line).map_err(at("lines", index))?;
            lines.extend(seen.insert([a.min(c), b, a.max(c)]).then_some([a, b, c]));
            if lines.len() > limit {
                return Err(at("lines", index)(LineFault::TooManyLines { limit }).into());
            }
        }
        let coordinates =
            written.coordinates.map(|given| indexes.coordinates(&given, &names)).transpose()?;
        let (points, automorphisms) = Default::default();
        let network = Network { names, lines, coordinates, points, automorphisms };
        let own_name = written
            .name
            .map(|name| name.replace(char::is_control, " ").chars().take(64).collect::<String>());
        let board = Self::of_network(name.or(own_name.as_deref()).unwrap_or("lines"), network)?;
        let mut start = board.full();
        for (index, name) in written.empty.iter().enumerate() {
            let hole = board.holes()[indexes.of(name).map_err(at("empty", index))?];
            if !start.has_peg(hole) {
                return Err(
                    at("empty", index)(LineFault::Repeated { found: name_in_json(name) }).into()
                );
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
            return Err(PegFault::JumpsSpeltAlike { found }.into());
        }
        Ok(Self::assembled(name, Lattice::Lines, holes, jumps, Some(Arc::new(network))))
    }

    /// If this is a board of lines, its JSON with every hole full.
    pub(crate) fn lines_json(&self) -> Option<String> {
        let network = self.network()?;
        let name = |&index: &usize| Value::from(network.names[index].text());
        let written = Written {
            holes: (0..network.names.len()).map(|index| name(&index)).collect(),
            lines: network.lines.iter().map(|line| line.iter().map(name).collect()).collect(),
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
