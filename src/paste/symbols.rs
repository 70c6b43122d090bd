//! Which symbol is the peg, and which the empty hole.

use super::grid::{Grid, MINUS_ONE, OFF};
use super::{PasteFault, quoted};
use crate::Result;

/// How much like a peg a symbol is. Of two in a grid, the one more like a peg is the peg.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    Empty,
    /// `o` is the hole beside `x`, but the peg beside `.`.
    Ring,
    /// `·` is the peg beside `o`, but the hole beside `●`.
    Dot,
    Peg,
}

fn look(symbol: char) -> Option<Look> {
    match symbol {
        'x' | 'X' | 'P' | 'p' | '*' | '+' | '#' | '1' | '@' | '●' | '•' | '⬤' | '⚫' | '×' => {
            Some(Look::Peg)
        }
        '·' | '∙' | '⋅' => Some(Look::Dot),
        'o' | 'O' => Some(Look::Ring),
        '.' | '-' | '0' | MINUS_ONE | 'H' | '○' | '◯' | '◦' | '⚪' => Some(Look::Empty),
        _ => None,
    }
}

pub(super) fn is_known(symbol: char) -> bool {
    look(symbol).is_some() || matches!(symbol, OFF | '2')
}

/// Whether some notation draws what is off the board with `symbol`.
pub(super) fn may_be_off(symbol: char) -> bool {
    matches!(symbol, '.' | '-' | '0' | '2' | MINUS_ONE | '#' | 'o' | 'O')
}

pub(super) fn shown(symbol: char) -> String {
    match symbol {
        MINUS_ONE => "'-1'".to_owned(),
        _ => quoted(symbol.encode_utf8(&mut [0; 4])),
    }
}

/// The first `most` different characters.
pub(super) fn distinct(symbols: impl Iterator<Item = char>, most: usize) -> Vec<char> {
    let mut found = Vec::new();
    for symbol in symbols {
        if !found.contains(&symbol) {
            found.push(symbol);
            if found.len() == most {
                break;
            }
        }
    }
    found
}

/// Which symbol is the peg; `None` if every hole is empty.
pub(super) struct Meaning {
    pub peg: Option<char>,
    pub note: Option<String>,
}

/// The meaning of the symbols `in_holes`, where `off` is off the board.
pub(super) fn meaning(grid: &Grid, in_holes: &[char], off: char) -> Result<Meaning> {
    if in_holes.len() > 2 {
        return Err(grid.one_too_many(in_holes));
    }
    let Some(named) = grid.peg else { return by_look(grid, in_holes, off) };
    let find = |same: fn(&char, &char) -> bool| in_holes.iter().copied().find(|c| same(c, &named));
    if let Some(peg) = find(char::eq).or(find(char::eq_ignore_ascii_case)) {
        return Ok(Meaning { peg: Some(peg), note: None });
    }
    // One --peg serves a whole command, so a grid in a notation that needs none is still read.
    let absent = format!("no hole has the --peg character {}", shown(named));
    match by_look(grid, in_holes, off) {
        Ok(Meaning { peg: Some(peg), note: None }) => {
            let note = format!("{absent}, so {} was read as the peg", shown(peg));
            Ok(Meaning { peg: Some(peg), note: Some(note) })
        }
        _ if in_holes.len() == 1 => Ok(Meaning { peg: None, note: None }),
        _ => Err(grid.rows[0].place.error(PasteFault::PegIsAbsent { symbol: named })),
    }
}

fn by_look(grid: &Grid, in_holes: &[char], off: char) -> Result<Meaning> {
    let mut looks = Vec::with_capacity(2);
    for &symbol in in_holes {
        let Some(look) = look(symbol) else {
            return Err(grid.unknown_character().unwrap_or_else(|| {
                grid.place_of(symbol).error(PasteFault::NeitherPegNorEmpty { symbol })
            }));
        };
        looks.push((look, symbol));
    }
    looks.sort_unstable();
    let sure = |peg| Ok(Meaning { peg, note: None });
    let guess = |peg, note| Ok(Meaning { peg, note: Some(note) });
    match looks[..] {
        [] | [(Look::Empty, _)] => sure(None),
        [(Look::Peg, peg)] => sure(Some(peg)),
        [(Look::Ring, only)] if only == 'O' || off == '.' => {
            let only = shown(only);
            guess(
                None,
                format!("{only} was read as an empty hole; if it is a peg, give --peg {only}"),
            )
        }
        [(_, only)] => guess(
            Some(only),
            format!("{} was read as a peg; if it is an empty hole, give --peg x", shown(only)),
        ),
        [(Look::Empty | Look::Ring | Look::Dot, _), (Look::Peg, peg)]
        | [(Look::Ring, _), (Look::Dot, peg)] => sure(Some(peg)),
        [(Look::Empty, empty), (Look::Ring | Look::Dot, peg)] => {
            let (shown, empty) = (shown(peg), shown(empty));
            let note = format!(
                "{shown} was read as a peg and {empty} as an empty hole; for the reverse, give \
                 --peg {empty}"
            );
            guess(Some(peg), note)
        }
        [(_, a), .., (_, b)] => {
            let rarer = if grid.count(a) < grid.count(b) { a } else { b };
            Err(grid.place_of(rarer).error(PasteFault::WhichIsPeg { symbols: [a, b] }))
        }
    }
}
