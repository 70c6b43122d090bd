//! A goal's grid, in which `?` is a hole that may have a peg or not.

use super::Notation;
use super::alphabet::{HOLLOW, RINGS, SOLID};
use crate::base::{Error, Note, Result};
use crate::peg::{Board, Goal, Position};

impl Notation {
    /// A grid with `?` is read twice: with empty holes there, and with pegs. So it may be in any dialect.
    pub(super) fn goal(self, board: &Board, text: &str, notes: &mut Vec<Note>) -> Result<Goal> {
        let is_cells = |line: &&str| !self.is_words(&line.replace('?', ""));
        let cells = String::from_iter(text.lines().filter(is_cells));
        let count = cells.matches('?').count();
        if count == 0 || self.names('?') {
            return self.position(board, text, notes).map(Goal::Position);
        }
        let spelt = |looks: &str, usual: &str| -> Vec<String> {
            let own = looks.chars().chain(RINGS.chars()).filter(|&it| cells.contains(it));
            own.map(String::from).chain([usual.to_owned()]).collect()
        };
        let [pegs, empties] = match (self.symbols, self.peg) {
            (Some(named), _) => [0, 1].map(|role| vec![named.0[role].to_string()]),
            (_, Some(peg)) => [vec![peg.to_string()], spelt(&[HOLLOW, SOLID].concat(), ".")],
            _ => [spelt(SOLID, "x"), spelt(HOLLOW, ".")],
        };
        let read = |symbol: &String| {
            let mut notes = Vec::new();
            self.position(board, &text.replace('?', symbol), &mut notes).map(|it| (it.0, notes))
        };
        let [most, least] = [pegs, empties].map(|symbols| Vec::from_iter(symbols.iter().map(read)));
        let pairs = least
            .iter()
            .flatten()
            .flat_map(|it| most.iter().flatten().map(move |most| (it, most.0)));
        let mut found = pairs.filter(|((least, _), most)| {
            least & !most == 0 && (least ^ most).count_ones() as usize == count
        });
        match found.next() {
            Some(((pegs, guesses), most)) if found.all(|it| (it.0.0, it.1) == (*pegs, most)) => {
                notes.extend(guesses.iter().cloned());
                Ok(Goal::Partial { pegs: Position(*pegs), free: Position(pegs ^ most) })
            }
            _ => Err(match &least[0] {
                Err(misfit) if least.iter().all(Result::is_err) => misfit.clone(),
                _ => Error::input("it is not clear which holes have the ?")
                    .advise("write x for a peg, . for an empty hole and _ off the board"),
            }),
        }
    }
}
