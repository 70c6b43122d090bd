//! The manifest, which is the only word on what is finished.

use serde::{Deserialize, Serialize};

use super::files::Files;
use super::frames::FileInfo;
use super::identity::Identity;
use super::names::MANIFEST;
use super::sealed;
use super::table_info::TableInfo;
use crate::base::Result;
use crate::peg::{Board, Direction, Hole, Jump, Lattice, Symmetry, colours};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    pub identity: Identity,
    /// Version 1 has none.
    rules: Option<WrittenRules>,
    pub forward: Option<TableInfo>,
    pub backward: Option<TableInfo>,
}

/// All that a reader needs to know of a board's rules. Holes go by their places in a position's number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct WrittenRules {
    colours: Vec<u8>,
    /// From, over and to, in the order of transition files.
    jumps: Vec<[usize; 3]>,
    /// For a board of lines, the image of each hole under each symmetry that a search may fold by.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    symmetries: Vec<Vec<usize>>,
}

impl WrittenRules {
    fn of(board: &Board) -> Self {
        let places = |jump: &Jump| [jump.from(), jump.over(), jump.to()].map(Hole::place);
        let images = |symmetry: &Symmetry| {
            board.holes().iter().rev().map(|&hole| symmetry.hole(hole).place()).collect()
        };
        let group = (board.lattice() == Lattice::Lines).then(|| Symmetry::group(board, &[]));
        Self {
            colours: colours(board),
            symmetries: group.iter().flatten().map(images).collect(),
            jumps: board.jumps().iter().map(places).collect(),
        }
    }
}

impl Manifest {
    pub fn new(identity: Identity) -> Self {
        Self {
            rules: Some(WrittenRules::of(identity.puzzle.board())),
            identity,
            forward: None,
            backward: None,
        }
    }

    pub fn table(&self, direction: Direction) -> Option<&TableInfo> {
        match direction {
            Direction::Forward => self.forward.as_ref(),
            Direction::Backward => self.backward.as_ref(),
        }
    }

    pub fn set_table(&mut self, direction: Direction, table: TableInfo) {
        match direction {
            Direction::Forward => self.forward = Some(table),
            Direction::Backward => self.backward = Some(table),
        }
    }

    /// The tables that it has, the forward one first.
    pub fn tables(&self) -> impl Iterator<Item = (Direction, &TableInfo)> {
        Direction::BOTH
            .into_iter()
            .filter_map(|direction| Some((direction, self.table(direction)?)))
    }

    /// Every file listed, with its name.
    pub fn files(&self) -> impl Iterator<Item = (String, FileInfo)> + '_ {
        self.tables().flat_map(|(direction, table)| table.named_files(direction))
    }

    /// Writes it in the oldest version that has all its fields, so that older releases can read what they can use.
    pub fn write(&self, files: &Files) -> Result<()> {
        let is_newer = self.tables().any(|(_, table)| table.verdicts || table.matrices.is_some());
        sealed::write(files, MANIFEST, if is_newer { 3 } else { 2 }, self)
    }

    /// Whether it has a table, and none that a run has left half done.
    pub fn is_finished(&self) -> bool {
        self.tables().next().is_some() && self.unfinished().is_none()
    }

    /// The table that a run has left half done, if there is one.
    pub fn unfinished(&self) -> Option<(Direction, &TableInfo)> {
        self.tables().find(|(_, table)| !table.finished)
    }

    /// `None` if there is no manifest.
    pub fn read(files: &Files) -> Result<Option<Self>> {
        let Some(mut manifest) = sealed::read::<Self>(files, MANIFEST)? else { return Ok(None) };
        let rules = WrittenRules::of(manifest.identity.puzzle.board());
        if *manifest.rules.get_or_insert_with(|| rules.clone()) != rules {
            return Err(files.damaged(MANIFEST, "has rules that are not its board's"));
        }
        let puzzle = &manifest.identity.puzzle;
        if manifest.tables().any(|(direction, table)| !table.is_sound(puzzle, direction)) {
            return Err(files.damaged(MANIFEST, "describes an impossible search"));
        }
        Ok(Some(manifest))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::names::MARKER;
    use crate::store::table_info::{Counts, Depth};
    use crate::store::testing::{contents, damage, fixture};

    #[test]
    fn a_released_manifest_lists_its_files_and_means_the_same_when_written_back() {
        let (released, copy) = (fixture("triangle15"), Files::in_memory());
        let manifest = Manifest::read(&released).unwrap().unwrap();
        assert!(manifest.is_finished() && !Manifest::new(manifest.identity.clone()).is_finished());
        assert_eq!(Identity::read(&released).unwrap().as_ref(), Some(&manifest.identity));
        manifest.write(&copy).unwrap();
        manifest.identity.write(&copy).unwrap();

        let mut files = contents(released.place());
        for name in [MARKER, MANIFEST] {
            files.remove(name);
        }
        assert_eq!(Manifest::read(&copy).unwrap().as_ref(), Some(&manifest));
        assert_eq!(Identity::read(&copy).unwrap().as_ref(), Some(&manifest.identity));
        for (name, file) in manifest.files() {
            assert_eq!(files.remove(&name).unwrap().len() as u64, file.bytes, "{name}");
        }
        assert!(files.is_empty());
    }

    #[test]
    fn numbers_that_no_search_writes_are_refused() {
        let edits: [fn(&mut TableInfo); 7] = [
            |info| info.counts = Counts::Apart,
            |info| info.depths.resize(15, Depth::default()),
            |info| info.depths.clear(),
            |info| info.finals.push(1 << 15),
            |info| info.fold = Some(vec![1 << 15]),
            |info| info.solutions = Some("many".to_owned()),
            |info| info.depths[1].positions = u64::MAX,
        ];
        for edit in edits {
            let mut manifest = Manifest::read(&fixture("triangle15")).unwrap().unwrap();
            edit(manifest.forward.as_mut().unwrap());
            let files = Files::in_memory();
            manifest.write(&files).unwrap();
            assert_eq!(damage(Manifest::read(&files)), "describes an impossible search");
        }
    }
}
