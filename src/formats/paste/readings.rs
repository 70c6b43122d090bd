//! The choice between the ways in which a grid can be read.

use super::alphabet::shown;
use super::grid::Grid;
use super::roles::{Roles, Trust};
use crate::base::words::listed;
use crate::base::{Doubt, Error, Note, Result};
use crate::peg::{Board, Lattice, Position};

/// What speaks for a reading, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    /// It is never taken without its flags, but may cast doubt on another.
    Remote,
    Possible,
    /// It is so often meant that it is not dropped for giving no jump. Nor are those that follow.
    Usual,
    /// Its symbols go together in a dialect, so it outranks those before.
    Convention,
    /// It has the shape of a named board, or is a mask, and outranks all others.
    Shape,
}

impl Standing {
    /// By the symbols alone.
    pub fn of(roles: Roles) -> Self {
        match roles.trust {
            _ if roles.is_convention() => Self::Convention,
            Trust::Sure | Trust::Usual => Self::Usual,
            Trust::Possible => Self::Possible,
        }
    }
}

/// What a user must give to get a reading.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flags {
    /// The symbols of a position on a known board.
    Position,
    /// The symbols and the lattice of a board.
    Board,
    /// The board itself, since no flag lays the text out in that way.
    Rewritten,
}

#[derive(Clone)]
pub(super) struct Reading {
    pub board: Board,
    pub position: Position,
    pub roles: Roles,
    pub standing: Standing,
    pub flags: Flags,
    /// Of the guesses that were made about its layout.
    pub notes: Vec<Note>,
}

/// The one of `all`, the likeliest first, that the game leaves. Its guesses are added to `notes`.
pub(super) fn choose(grid: &Grid, all: Vec<Reading>, notes: &mut Vec<Note>) -> Result<Reading> {
    let mut distinct = Vec::<Reading>::new();
    for it in all {
        match distinct.iter_mut().find(|old| (&old.board, old.position) == (&it.board, it.position))
        {
            Some(old) if old.standing < it.standing && it.flags != Flags::Rewritten => *old = it,
            Some(_) => {}
            None => distinct.push(it),
        }
    }
    let gives_game = |it: &Reading| match grid.notation.is_goal {
        true => it.board.predecessors(it.position).next().is_some(),
        false => it.board.successors(it.position).next().is_some(),
    };
    let is_usual = |it: &Reading| it.standing >= Standing::Usual && it.flags != Flags::Rewritten;
    // A full board is no position, so only its shape can speak for it.
    let counts = |it: &Reading| {
        gives_game(it)
            || is_usual(it) && (it.position != it.board.full() || it.standing == Standing::Shape)
    };
    let rank = |it: &Reading| it.standing.max(Standing::Usual);
    let (near, remote): (Vec<_>, Vec<_>) =
        distinct.iter().partition(|it| it.standing > Standing::Remote);
    let has_game = near.iter().any(|it| gives_game(it));
    let best = near.iter().filter(|it| counts(it) || !has_game).map(|it| rank(it)).max();
    let (mut left, rest): (Vec<_>, Vec<_>) = near
        .into_iter()
        .filter(|it| Some(rank(it)) >= best)
        .partition(|it| gives_game(it) || is_usual(it));
    if left.is_empty() {
        // With no game to go by, the likeliest is taken, if any is likelier than the rest.
        let is_even = rest.first().is_some_and(|it| it.roles.trust == Trust::Possible);
        left.extend(rest.into_iter().take(if is_even { usize::MAX } else { 1 }));
    }
    let is_rival = |it: &&Reading| {
        gives_game(it)
            && (best <= Some(Standing::Usual)
                || !has_game
                || best < Some(Standing::Shape) && it.board.lattice() != left[0].board.lattice())
    };
    let rivals = Vec::from_iter(remote.into_iter().filter(is_rival));
    let ([only], []) = (&left[..], &rivals[..]) else {
        return Err(refusal(&[left, rivals].concat()));
    };
    notes.extend(only.notes.iter().cloned().chain(only.guess(grid, &distinct)));
    Ok((*only).clone())
}

/// Draws the first few readings that are `left`, each with its flags.
fn refusal(left: &[&Reading]) -> Error {
    let each = |of: fn(&Reading, &[&Reading]) -> String| {
        Vec::from_iter(left.iter().take(4).map(|it| of(it, left)))
    };
    Error::input(format_args!("the grid can be read as {}", each(Reading::drawn).join("; or as ")))
        .advise(format_args!("give {}", each(Reading::flags).join(", or ")))
}

impl Reading {
    /// The roles of the symbols in holes, or of the wall, or both: `'o' as a peg and '.' as an empty hole`.
    fn words(&self, of_holes: bool, of_wall: bool) -> String {
        let Roles { peg, empty, off, .. } = self.roles;
        let peg = peg.filter(|_| of_holes && !self.roles.has_blank());
        let roles = [
            (peg, "a peg"),
            (empty.filter(|_| of_holes), "an empty hole"),
            (off.filter(|_| of_wall), "off the board"),
        ];
        listed(&Vec::from_iter(
            roles.iter().filter_map(|it| Some(format!("{} as {}", shown(it.0?), it.1))),
        ))
    }

    /// Its grid, and what sets it apart `among` others.
    fn drawn(&self, among: &[&Self]) -> String {
        let (lattice, mut parts) = (self.board.lattice(), vec![self.board.grid(self.position)]);
        if among.iter().any(|it| it.roles != self.roles) {
            parts.push(format!("with {}", self.words(true, true)));
        }
        if among.iter().any(|it| it.board.lattice() != lattice) {
            parts.push(format!("on a {lattice} lattice"));
        }
        let is_own = |note: &&Note| {
            note.doubt() != Doubt::Lattice && among.iter().any(|it| !it.notes.contains(note))
        };
        parts.extend(self.notes.iter().filter(is_own).map(|note| format!("if {note}")));
        parts.join(", ")
    }

    /// The flags that give it `among` others.
    fn flags(&self, among: &[&Self]) -> String {
        let (grid, mut flags) = (self.board.grid(self.position), Vec::new());
        if among.iter().any(|it| it.flags == Flags::Rewritten) {
            let symbols = (!grid.contains('_')).then(|| ("symbols", "x._".to_owned()));
            flags.extend([("board", grid)].into_iter().chain(symbols));
        } else if among.iter().any(|it| it.roles != self.roles) {
            let peg = ("peg", self.roles.peg.unwrap_or('x').to_string());
            flags.push(self.roles.symbols().map_or(peg, |it| ("symbols", it.to_string())));
        }
        if self.flags != Flags::Position
            && among.iter().any(|it| it.board.lattice() != Lattice::Square)
        {
            flags.push(("lattice", self.board.lattice().to_string()));
        }
        Vec::from_iter(flags.iter().map(|it| Note::flag("--", it.0, &it.1))).join(" ")
    }

    /// The note on its roles, if they were in doubt, once it is taken of `all`.
    fn guess(&self, grid: &Grid, all: &[Self]) -> Option<Note> {
        let Roles { peg, empty, off, trust } = self.roles;
        if let (Some(named), Some(peg)) = (grid.notation.peg, peg)
            && !named.eq_ignore_ascii_case(&peg)
            && !grid.is_exact()
        {
            let (named, peg) = (shown(named), shown(peg));
            let taken =
                format!("no hole has the peg character {named}, so {peg} was read as the peg");
            return Some(Note::new(Doubt::Peg, taken));
        }
        let other = all
            .iter()
            .find(|it| it.roles != self.roles && it.flags != Flags::Rewritten)
            .map(|it| it.roles);
        // Digits mean other things in other dialects.
        let is_plain =
            self.roles.is_convention() && empty.is_some() && (peg != Some('1') || off == Some('#'));
        let is_guessed =
            !matches!(off, None | Some('_')) && !is_plain || other.is_some_and(|it| it.off != off);
        let is_settled = self.flags == Flags::Position
            || self.standing == Standing::Shape && all.iter().all(|it| it.roles.off.is_some());
        let of_wall = is_guessed && !is_settled;
        let words = self.words(
            trust != Trust::Sure || self.roles.has_blank() || of_wall && off.is_none(),
            of_wall,
        );
        let doubt = if trust == Trust::Sure { Doubt::OffBoard } else { Doubt::Peg };
        let note = (!words.is_empty())
            .then(|| Note::new(doubt, words.replacen(" as ", " was read as ", 1)))?;
        Some(match (other, other.and_then(Roles::symbols)) {
            (Some(it), _) if it.off == off => {
                note.or("for the reverse", "peg", it.peg.unwrap_or('x'))
            }
            (_, Some(symbols)) => note.or("for another reading", "symbols", symbols),
            _ => note,
        })
    }
}
