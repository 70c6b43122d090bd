//! The holes and lines of a board that has no lattice.

use std::sync::OnceLock;

use super::graph::{Map, Triple};
use super::name::Name;
use super::{drawing, subgroup};

/// What a board of lines has in place of a lattice.
#[derive(Debug)]
pub(super) struct Network {
    pub names: Vec<Name>,
    /// No line is here twice, nor its reverse.
    pub lines: Vec<Triple>,
    pub coordinates: Option<Vec<[f32; 2]>>,
    points: OnceLock<Vec<[f32; 2]>>,
    subgroup: OnceLock<Vec<Map>>,
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        (&self.names, &self.lines, &self.coordinates)
            == (&other.names, &other.lines, &other.coordinates)
    }
}

impl Network {
    pub fn new(names: Vec<Name>, lines: Vec<Triple>, coordinates: Option<Vec<[f32; 2]>>) -> Self {
        Self { names, lines, coordinates, points: OnceLock::new(), subgroup: OnceLock::new() }
    }

    pub fn points(&self) -> &[[f32; 2]] {
        let spaced = || self.coordinates.as_deref().and_then(drawing::spaced);
        self.points.get_or_init(|| {
            spaced().unwrap_or_else(|| drawing::laid_out(self.names.len(), &self.lines))
        })
    }

    pub fn subgroup(&self) -> &[Map] {
        self.subgroup.get_or_init(|| subgroup::chosen(self.names.len(), &self.lines))
    }
}
