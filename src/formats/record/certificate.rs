//! Certificates as JSON. `docs/proofs.md` has the format.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::accordion;
use crate::peg::{Board, Hole, Jump, Position};
use crate::solver::{Certificate, Lemma};

fn holes_of(jumps: &[Jump]) -> Vec<[Hole; 3]> {
    jumps.iter().map(|jump| [jump.from(), jump.over(), jump.to()]).collect()
}

fn sets(board: &Board, sets: &[Position]) -> Vec<Vec<Hole>> {
    sets.iter().map(|&set| Vec::from_iter(board.pegs(set))).collect()
}

impl Serialize for Certificate {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (board, mut file) = (self.puzzle.board(), to.serialize_map(None)?);
        file.serialize_entry("board", board.name())?;
        file.serialize_entry("position", &self.position)?;
        // A list of the pegs stands for a name that could mean something else.
        match (self.puzzle.goal_name(), self.puzzle.goal().position()) {
            (name, Some(goal)) if name.starts_with('[') && goal.pegs() > 1 => {
                file.serialize_entry("goal", &Vec::from_iter(board.pegs(goal)))
            }
            (name, _) => file.serialize_entry("goal", &name),
        }?;
        file.serialize_entry("solvable", &self.line.is_some())?;
        self.fewest_moves.iter().try_for_each(|it| file.serialize_entry("fewest_moves", it))?;
        file.serialize_entry("lattice", &board.lattice())?;
        let holes = board.holes().iter().map(|it| (it, it.column(), it.row()));
        file.serialize_entry("holes", &Vec::from_iter(holes))?;
        file.serialize_entry("jumps", &holes_of(board.jumps()))?;
        self.line.iter().try_for_each(|line| file.serialize_entry("line", &holes_of(line)))?;
        if self.line.is_none() || self.fewest_moves.is_some() {
            file.serialize_entry("parities", &sets(board, &self.parities))?;
            let lemmas = self.lemmas.iter().map(|lemma| LemmaRecord(board, lemma));
            file.serialize_entry("lemmas", &Vec::from_iter(lemmas))?;
        }
        file.end()
    }
}

struct LemmaRecord<'a>(&'a Board, &'a Lemma);

impl Serialize for LemmaRecord<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (Self(board, lemma), mut record) = (self, to.serialize_map(None)?);
        record.serialize_entry("from", &lemma.from)?;
        record.serialize_entry("to", &lemma.to)?;
        let images = (lemma.symmetries.iter())
            .map(|turn| Vec::from_iter(board.holes().iter().map(|&hole| turn.hole(hole))));
        record.serialize_entry("symmetries", &Vec::from_iter(images))?;
        record.serialize_entry("windows", &lemma.windows)?;
        record.serialize_entry("potentials", &lemma.potentials)?;
        record.serialize_entry("members", &lemma.members)?;
        if let Some(fewest) = &lemma.fewest {
            record.serialize_entry("moves", &fewest.moves)?;
            record.serialize_entry("regions", &sets(board, &fewest.regions))?;
            record.serialize_entry("bounds", &lemma.bounds)?;
        }
        record.end()
    }
}

impl Serialize for accordion::Certificate {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut file = to.serialize_map(None)?;
        file.serialize_entry("row", self.row.cards())?;
        file.serialize_entry("rules", self.row.rules().name())?;
        self.row.last().iter().try_for_each(|it| file.serialize_entry("last", it))?;
        file.serialize_entry("verdict", if self.line.is_some() { "won" } else { "lost" })?;
        match &self.line {
            Some(line) => {
                let moves = line.iter().map(|played| [played.card, played.onto]);
                file.serialize_entry("line", &Vec::from_iter(moves))
            }
            None => file.serialize_entry("members", &self.members),
        }?;
        file.end()
    }
}

#[cfg(test)]
mod tests;
