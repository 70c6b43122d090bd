//! A game of peg solitaire as people write it down.

use super::strict::is_number;
use crate::base::text::{Names, Phrase, phrases};
use crate::base::{Doubt, Note, Result};
use crate::peg::{Board, Lattice};

impl Board {
    /// Each move of `text`, as its jumps. Whether this board has such jumps is for the game to say.
    pub(crate) fn read_moves(&self, text: &str, notes: &mut Vec<Note>) -> Result<Vec<Vec<String>>> {
        let is_of_lines = self.lattice() == Lattice::Lines;
        let own: Vec<_> = self.numbered(None).holes().iter().map(ToString::to_string).collect();
        let example = match self.jumps().first() {
            Some(jump) if is_of_lines || self.first_number().is_some() => jump.to_string(),
            _ => "d2-d4".to_owned(),
        };
        let length = |text: &str| if is_of_lines { own_name(&own, text) } else { lettered(text) };
        let names = Names { length: &length, has_numbers: is_of_lines, example: &example };
        let (phrases, mut moves) = (phrases(text, &names, notes)?, Vec::new());
        for phrase in &phrases {
            // A hole that the board lacks makes a move illegal, but a number may be a missing flag.
            if !is_of_lines
                && self.first_number().is_none()
                && let Some(number) = phrase.names.iter().find(|name| is_number(name))
            {
                self.hole(number)?;
            }
            let holes = self.holes_a_move(phrase, phrases.len() > 1, notes);
            let holes = holes.ok_or_else(|| phrase.misfit(&names))?;
            moves.extend(phrase.names.chunks(holes).map(|holes| self.jumps_through(holes)));
        }
        Ok(moves)
    }

    /// How many of the holes of `phrase` make one move. It may be `among_others`.
    fn holes_a_move(
        &self,
        phrase: &Phrase,
        among_others: bool,
        notes: &mut Vec<Note>,
    ) -> Option<usize> {
        let (holes, all) = (&phrase.names, phrase.names.len());
        let is_run = self.jumps_through(holes).iter().all(|jump| self.jump(jump).is_ok());
        if phrase.is_joined || all <= 3 || is_run && all % 2 == 1 {
            Some(all)
        } else if holes.chunks(3).all(|three| self.spelt_out(three).is_some()) {
            Some(3)
        } else if is_run {
            let (line, taken) = (phrase.line, if among_others { "one run" } else { "pairs" });
            let taken =
                format!("line {line}: holes with no dashes between them were read as {taken}");
            notes.push(Note::new(Doubt::Line, taken));
            Some(if among_others { all } else { 2 })
        } else {
            (all % 2 == 0).then_some(2)
        }
    }

    fn jumps_through(&self, holes: &[String]) -> Vec<String> {
        // In `a-c/b-e`, the second jump is from `c`.
        let from =
            |name: &'_ String| match name.rsplit_once('/').filter(|_| self.hole(name).is_err()) {
                Some((hole, _)) => hole.to_owned(),
                None => name.clone(),
            };
        let run: Vec<_> =
            holes.windows(2).map(|two| format!("{}-{}", from(&two[0]), two[1])).collect();
        let jump =
            self.spelt_out(holes).filter(|_| run.iter().any(|jump| self.jump(jump).is_err()));
        jump.map_or(run, |jump| vec![jump])
    }

    /// The jump that is written as from, over and to.
    fn spelt_out(&self, holes: &[String]) -> Option<String> {
        let holes: Vec<_> = holes.iter().map(|name| self.hole(name).ok()).collect::<Option<_>>()?;
        let jump = self.jumps().iter().find(|jump| holes == [jump.from(), jump.over(), jump.to()]);
        jump.map(ToString::to_string)
    }
}

/// The length of a name such as `d4` at the start of `text`.
fn lettered(text: &str) -> Option<usize> {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let digits = text.bytes().skip(letters).take_while(u8::is_ascii_digit).count();
    ((1..=2).contains(&letters) && (1..=3).contains(&digits)).then_some(letters + digits)
}

/// The length of the longest of `names` at the start of `text`, with any that a slash adds.
fn own_name(names: &[String], text: &str) -> Option<usize> {
    let longest = |text: &str| {
        let fits = |name: &&String| {
            text.split_at_checked(name.len()).is_some_and(|(start, rest)| {
                start.eq_ignore_ascii_case(name) && !rest.starts_with(char::is_alphanumeric)
            })
        };
        names.iter().filter(fits).map(String::len).max()
    };
    let length = longest(text)?;
    Some(length + text[length..].strip_prefix('/').and_then(longest).map_or(0, |over| over + 1))
}
