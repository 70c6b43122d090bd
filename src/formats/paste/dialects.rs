//! Which symbol is the peg, which the empty hole, and which off the board.

use super::alphabet::{DOTS, HOLLOW, OFF, RINGS, SOLID, UNDERSCORE, is_known, named, shown};
use super::grid::Grid;
use crate::base::{Doubt, Error, Note, Result};
use crate::peg::MINUS_ONE;

/// How far a dialect can be trusted where a grid has its symbols.
#[derive(Clone, Copy, PartialEq)]
enum Trust {
    Sure,
    /// Others mean the reverse, so it is read with a note.
    Guess,
    /// As `Guess`, but the doubt is slight for capitals on a blank ground with the pegs in the majority.
    Usual,
    /// Neither way round is usual. A symbol that stands just once is the empty hole of a start.
    Even,
}

/// Any of `pegs` beside any of `empties`. A third symbol among `off` is surely off the board.
struct Dialect {
    pegs: &'static str,
    empties: &'static str,
    off: &'static str,
    trust: Trust,
}

const fn dialect(pegs: &'static str, empties: &'static str, trust: Trust) -> Dialect {
    Dialect { pegs, empties, off: "", trust }
}

const DIALECTS: [Dialect; 14] = [
    Dialect { off: ".", ..dialect("*", RINGS, Trust::Sure) },
    Dialect { off: "O", ..dialect("P", "H", Trust::Sure) },
    Dialect { off: "#", ..dialect("o", ".", Trust::Guess) },
    dialect("xX", RINGS, Trust::Usual),
    dialect(SOLID, HOLLOW, Trust::Sure),
    dialect(SOLID, RINGS, Trust::Sure),
    dialect(SOLID, DOTS, Trust::Sure),
    dialect(DOTS, RINGS, Trust::Sure),
    dialect(RINGS, HOLLOW, Trust::Guess),
    dialect(DOTS, HOLLOW, Trust::Guess),
    dialect("1", "2", Trust::Even),
    // `_` gets here only where a note says that it was taken as a hole.
    dialect(SOLID, "＿", Trust::Sure),
    dialect(RINGS, "＿", Trust::Sure),
    dialect(DOTS, "＿", Trust::Sure),
];

/// The one of three `symbols` that a dialect has off the board.
pub(super) fn usual_off(symbols: &[char]) -> Option<char> {
    let among = |class: &str| symbols.iter().copied().find(|&symbol| class.contains(symbol));
    DIALECTS.iter().find_map(|d| among(d.pegs).and(among(d.empties)).and(among(d.off)))
}

/// What the symbols in the holes mean.
pub(super) struct Meaning {
    /// `None` if every hole is empty.
    pub peg: Option<char>,
    pub note: Option<Note>,
    /// Whether the reverse is just as likely.
    pub is_even: bool,
}

fn sure(peg: Option<char>) -> Meaning {
    Meaning { peg, note: None, is_even: false }
}

fn guessed(peg: Option<char>, note: Note) -> Meaning {
    Meaning { note: Some(note), ..sure(peg) }
}

/// The meaning of the symbols `in_holes`, where `off` is off the board.
pub(super) fn meaning(grid: &Grid, in_holes: &[char], off: char) -> Result<Meaning> {
    if in_holes.len() > 2 {
        return Err(grid.one_too_many(in_holes));
    }
    let Some(named) = grid.peg else { return by_look(grid, in_holes, off) };
    let find = |same: fn(&char, &char) -> bool| in_holes.iter().copied().find(|c| same(c, &named));
    if let Some(peg) = find(char::eq).or(find(char::eq_ignore_ascii_case)) {
        return Ok(sure(Some(peg)));
    }
    // One peg character serves a whole command, so a grid in a dialect that needs none is still read.
    match by_look(grid, in_holes, off) {
        Ok(Meaning { peg: Some(peg), note, .. }) if note.as_ref().is_none_or(is_trusted) => {
            let (named, shown) = (shown(named), shown(peg));
            let taken =
                format!("no hole has the peg character {named}, so {shown} was read as the peg");
            Ok(guessed(Some(peg), Note::new(Doubt::Peg, taken)))
        }
        _ if in_holes.len() == 1 => Ok(sure(None)),
        _ => Err(grid.rows[0]
            .place
            .error(format_args!("no hole has the peg character {}", shown(named)))),
    }
}

/// Whether a guess is good enough to stand in for a peg character that the grid lacks.
fn is_trusted(note: &Note) -> bool {
    note.otherwise().is_some_and(|other| RINGS.contains(&other.value))
}

fn by_look(grid: &Grid, in_holes: &[char], off: char) -> Result<Meaning> {
    if in_holes.iter().any(|&symbol| !is_known(symbol))
        && let Some(error) = grid.unknown_character()
    {
        return Err(error);
    }
    match *in_holes {
        [only] => alone(grid, only, off),
        [a, b] => pair(grid, a, b, off),
        _ => Ok(sure(None)),
    }
}

/// One symbol in every hole.
fn alone(grid: &Grid, only: char, off: char) -> Result<Meaning> {
    let note = |what| Note::new(Doubt::Peg, format!("{} was read as {what}", shown(only)));
    Ok(match only {
        _ if SOLID.contains(only) => sure(Some(only)),
        _ if HOLLOW.contains(only) || only == UNDERSCORE => sure(None),
        _ if only == 'O' || only == 'o' && off == '.' => {
            guessed(None, note("an empty hole").or("if it is a peg", "peg", only))
        }
        _ if RINGS.contains(only) || DOTS.contains(only) => {
            guessed(Some(only), note("a peg").or("if it is an empty hole", "peg", 'x'))
        }
        _ => return Err(neither(grid, only)),
    })
}

fn pair(grid: &Grid, a: char, b: char, off: char) -> Result<Meaning> {
    let found = DIALECTS.iter().find_map(|dialect| {
        let suits = |&(peg, empty): &(char, char)| {
            dialect.pegs.contains(peg) && dialect.empties.contains(empty)
        };
        Some(([(a, b), (b, a)].into_iter().find(suits)?, dialect.trust))
    });
    let Some(((mut peg, mut empty), trust)) = found else {
        if [a, b].contains(&'2') {
            return Err(neither(grid, '2'));
        }
        let rarer = if grid.count(a) < grid.count(b) { a } else { b };
        let cause = format_args!("cannot tell which of {} and {} is the peg", shown(a), shown(b));
        return Err(grid.place_of(rarer).error(cause).advise("name it with --peg"));
    };
    if trust == Trust::Sure {
        return Ok(sure(Some(peg)));
    }
    if trust == Trust::Even && grid.count(peg) == 1 && grid.count(empty) > 1 {
        (peg, empty) = (empty, peg);
    }
    let taken = format!("{} was read as a peg and {} as an empty hole", shown(peg), shown(empty));
    let note = match empty {
        MINUS_ONE => Note::new(Doubt::Peg, taken),
        _ if trust == Trust::Even => {
            Note::new(Doubt::Peg, taken).or("for the reverse", "symbols", named([empty, peg, off]))
        }
        _ => Note::new(Doubt::Peg, taken).or("for the reverse", "peg", empty),
    };
    let is_usual = (peg, empty, off) == ('X', 'O', OFF) && grid.count(peg) > grid.count(empty);
    let is_even = trust == Trust::Even && grid.count(empty) > 1;
    Ok(Meaning {
        peg: Some(peg),
        note: Some(note.slight(is_usual && trust == Trust::Usual)),
        is_even,
    })
}

pub(super) fn neither(grid: &Grid, symbol: char) -> Error {
    grid.place_of(symbol)
        .error(format_args!("{} is neither a peg nor an empty hole", shown(symbol)))
        .advise("name the peg with --peg, or peg, empty and off the board as in --symbols 120")
}
