//! Which symbol is off a board whose shape is not known beforehand.

use std::cmp::Reverse;

use super::alphabet::{OFF, UNDERSCORE, is_known, may_be_off, named, shown};
use super::classic::named_like;
use super::dialects;
use super::grid::{Grid, Row};
use crate::base::{Doubt, Note, Result};
use crate::peg::MINUS_ONE;

/// Where the start of a board that a grid draws comes from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum StartIs {
    /// The grid's pegs are the start.
    Drawn,
    /// The start may be given elsewhere.
    Elsewhere,
    /// The start is given elsewhere, and the grid may be a mask of the holes.
    Masked,
}

/// A grid that is to draw its own board.
pub(super) struct Sketch<'a> {
    pub grid: &'a Grid,
    /// Its symbols other than `_`.
    pub symbols: &'a [char],
    pub start: StartIs,
}

/// What is off the board.
#[derive(Default)]
pub(super) struct Outside {
    /// `None` for `_` and spaces alone.
    pub symbol: Option<char>,
    /// Whether `_` is an empty hole instead.
    pub underscore_is_hole: bool,
    pub note: Option<Note>,
}

/// Decides for grids of some kind, and gives `None` for the rest.
type Rule = fn(&Sketch) -> Option<Outside>;

/// What none of these decides is left to the corners, or has nothing off the board.
const RULES: [Rule; 8] =
    [exact, underscores, named_shape, zero_one_two, by_dialect, full_board, mask, open_corners];

pub(super) fn outside(sketch: &Sketch) -> Result<Outside> {
    match RULES.iter().find_map(|rule| rule(sketch)) {
        Some(outside) => Ok(outside),
        None if sketch.symbols.len() < 3 => Ok(Outside::default()),
        None => by_corners(sketch),
    }
}

impl Sketch<'_> {
    /// At how many ends of the first and the last row `symbol` stands.
    fn corners(&self, symbol: char) -> usize {
        let ends = |row: &Row| [row.cells[0], row.cells[row.cells.len() - 1]];
        let outer = [self.grid.drawn().next(), self.grid.drawn().next_back()];
        outer.into_iter().flatten().flat_map(ends).filter(|cell| cell.symbol == symbol).count()
    }

    /// Whether the symbols are just those of `set`.
    fn are(&self, set: &str) -> bool {
        set.chars().count() == self.symbols.len() && set.chars().all(|c| self.symbols.contains(&c))
    }

    fn without(&self, off: char) -> Vec<char> {
        self.symbols.iter().copied().filter(|&symbol| symbol != off).collect()
    }

    /// Whether the other symbols make sense as those of the holes.
    fn allows(&self, off: char) -> bool {
        let grid = self.grid;
        let walls_in = self.corners(off) == 4
            && self.symbols.len() == 3
            && (grid.is_rectangle() && named_like(grid, off).is_some());
        Some(off) != grid.peg
            && (may_be_off(off) || grid.peg.is_some() && !is_known(off) || walls_in)
            && dialects::meaning(grid, &self.without(off), off).is_ok()
    }

    /// The peg and the empty hole, if the grid has those two symbols and no other.
    fn pair(&self) -> Option<(char, char)> {
        let peg = dialects::meaning(self.grid, self.symbols, OFF).ok()?.peg?;
        Some((peg, *self.without(peg).first()?))
    }
}

fn sure(off: char) -> Outside {
    Outside { symbol: Some(off), ..Outside::default() }
}

fn read_as(symbol: char, meaning: &str) -> Note {
    Note::new(Doubt::OffBoard, format!("{} was read as {meaning}", shown(symbol)))
}

/// `off` is off the board, though it may be the empty hole beside `peg`, with `other` off the board.
fn guessed(off: char, peg: char, other: char) -> Outside {
    let note = read_as(off, "off the board").or(
        "if it is an empty hole",
        "symbols",
        named([peg, off, other]),
    );
    Outside { note: Some(note), ..sure(off) }
}

fn guessed_among_three(sketch: &Sketch, off: char) -> Outside {
    let rest = sketch.without(off);
    let peg = dialects::meaning(sketch.grid, &rest, off).ok().and_then(|meaning| meaning.peg);
    let (peg, other) = if peg == Some(rest[1]) { (rest[1], rest[0]) } else { (rest[0], rest[1]) };
    guessed(off, peg, other)
}

/// `empty` is an empty hole, though it may be off the board.
fn kept(peg: char, empty: char, meaning: &str) -> Outside {
    let unused = if empty == '.' { '-' } else { '.' };
    let note = read_as(empty, meaning).or(
        "if it is off the board",
        "symbols",
        named([peg, unused, empty]),
    );
    Outside { note: Some(note), ..Outside::default() }
}

fn exact(sketch: &Sketch) -> Option<Outside> {
    sketch.grid.is_exact.then(Outside::default)
}

/// `_` is off the board, unless that leaves a start with no empty hole, or `#` walls it in.
fn underscores(sketch: &Sketch) -> Option<Outside> {
    let grid = sketch.grid;
    if !grid.has(OFF) {
        return None;
    }
    let is_inner = |row: &Row| {
        let holes = || row.holes(OFF).map(|(index, _)| index);
        holes().next().zip(holes().last()).is_some_and(|(a, b)| b - a >= holes().count())
    };
    let is_drawn = sketch.start == StartIs::Drawn;
    let is_doubtful = is_drawn && grid.drawn().count() == 1
        || sketch.corners(OFF) < 4 && (grid.count(OFF) == 1 || grid.rows.iter().any(is_inner));
    let is_walled = |wall| sketch.corners(wall) == 4 && may_be_off(wall) && grid.is_rectangle();
    let as_hole = |peg, wall: Option<char>| Outside {
        symbol: wall,
        underscore_is_hole: true,
        note: match wall {
            Some(wall) => Some(read_as(OFF, "an empty hole").or(
                "if it is off the board",
                "symbols",
                named([peg, wall, OFF]),
            )),
            None => kept(peg, UNDERSCORE, "an empty hole").note,
        },
    };
    let as_off = |peg, other| Outside { symbol: None, ..guessed(OFF, peg, other) };
    let can_be_peg = |only| {
        let grid = Grid { peg: grid.peg, rows: grid.rows[..1].to_vec(), ..Grid::default() };
        dialects::meaning(&grid, &[only, UNDERSCORE], OFF)
            .is_ok_and(|meaning| meaning.peg.is_some())
    };
    Some(match *sketch.symbols {
        [only] if is_doubtful && only != 'x' && can_be_peg(only) => match is_drawn {
            true => as_hole(only, None),
            false => as_off(only, if only == '#' { '.' } else { '#' }),
        },
        [only] if is_drawn && can_be_peg(only) => as_off(only, if only == '#' { '.' } else { '#' }),
        [peg, '#'] | ['#', peg] if peg != '0' && can_be_peg(peg) && grid.is_rectangle() => {
            let filled = grid.clone().with(OFF, peg);
            let is_inside = grid.count(peg) > grid.count(OFF) && is_connected(&filled, peg);
            match is_walled('#') && is_inside || named_like(&filled, '#').is_some() {
                true => as_hole(peg, Some('#')),
                false if named_like(grid, OFF).is_some() => Outside::default(),
                false => as_off(peg, '#'),
            }
        }
        [a, b] if !sketch.are("x.") && is_walled(a) => as_off(b, a),
        [a, b] if !sketch.are("x.") && is_walled(b) => as_off(a, b),
        _ => Outside::default(),
    })
}

/// One of three symbols leaves the rows of a named board.
fn named_shape(sketch: &Sketch) -> Option<Outside> {
    let is_it = |&off: &char| {
        sketch.corners(off) > 0 && named_like(sketch.grid, off).is_some() && sketch.allows(off)
    };
    let usual_first =
        dialects::usual_off(sketch.symbols).into_iter().chain(sketch.symbols.iter().copied());
    usual_first.filter(|_| sketch.symbols.len() == 3).find(is_it).map(sure)
}

/// In a matrix of 0, 1 and 2, either 2 or 0 is off the board.
fn zero_one_two(sketch: &Sketch) -> Option<Outside> {
    let zeros_surround = sketch.corners('0') == 4;
    let likelier_first = if zeros_surround { ['0', '2'] } else { ['2', '0'] };
    let off = likelier_first.into_iter().find(|&off| sketch.are("012") && sketch.allows(off))?;
    Some(guessed_among_three(sketch, off))
}

fn by_dialect(sketch: &Sketch) -> Option<Outside> {
    let off = dialects::usual_off(sketch.symbols).filter(|&off| sketch.allows(off))?;
    let is_walled_by_another = sketch.without(off).iter().any(|&other| sketch.corners(other) == 4);
    Some(if is_walled_by_another && off != '#' {
        guessed_among_three(sketch, off)
    } else {
        sure(off)
    })
}

/// A full board has only two symbols too, but few pairs can mean nothing else.
fn full_board(sketch: &Sketch) -> Option<Outside> {
    const FULL: [[char; 2]; 4] = [['1', '2'], ['o', '#'], ['x', '#'], ['X', '#']];
    let is_it =
        |&[peg, off]: &[char; 2]| sketch.are(&String::from_iter([peg, off])) && sketch.allows(off);
    let [peg, off] = FULL.into_iter().find(is_it).filter(|_| sketch.grid.peg.is_none())?;
    let needs_a_hole = off == '2' && sketch.start == StartIs::Drawn && sketch.corners(off) == 0;
    Some(if needs_a_hole { kept(peg, off, "an empty hole") } else { guessed(off, peg, OFF) })
}

/// A rectangle that marks only where the holes are, since the start is given elsewhere.
fn mask(sketch: &Sketch) -> Option<Outside> {
    let (hole, off) = sketch.pair().filter(|_| sketch.start == StartIs::Masked)?;
    let (grid, least_corners) = (sketch.grid, if sketch.are("10") { 1 } else { 4 });
    let is_mask = grid.is_rectangle()
        && !sketch.are("x.")
        && grid.count(off) > 1
        && sketch.corners(off) >= least_corners
        && is_connected(grid, hole);
    is_mask.then(|| guessed(off, hole, OFF))
}

/// Whether the cells with `symbol` hang together by their sides.
fn is_connected(grid: &Grid, symbol: char) -> bool {
    let mut apart: Vec<_> = (grid.drawn().enumerate())
        .flat_map(|(y, row)| {
            (0..row.cells.len()).filter(|&x| row.cells[x].symbol == symbol).map(move |x| (x, y))
        })
        .take(4 * crate::peg::Board::MAX_HOLES)
        .collect();
    let mut reached = Vec::from_iter(apart.pop());
    while let Some((x, y)) = reached.pop() {
        reached.extend(apart.extract_if(.., |&mut (a, b)| x.abs_diff(a) + y.abs_diff(b) == 1));
    }
    apart.is_empty()
}

/// Empty holes that may rather be off the board: in every corner, or where no start is drawn.
fn open_corners(sketch: &Sketch) -> Option<Outside> {
    let (peg, empty) = sketch.pair().filter(|_| sketch.grid.is_rectangle())?;
    let in_corners = sketch.corners(empty) == 4 && sketch.grid.drawn().count() > 1;
    let is_idle = sketch.start == StartIs::Masked;
    let is_doubtful = match sketch.are("x.") {
        true => in_corners && (is_idle || named_like(sketch.grid, empty).is_some()),
        false => {
            in_corners || is_idle && (sketch.corners(empty) > 0 || sketch.grid.count(empty) > 1)
        }
    };
    let meaning = if in_corners { "an empty hole, in the corners too" } else { "an empty hole" };
    is_doubtful.then(|| kept(peg, empty, meaning))
}

/// 0 and -1 swap meanings between dialects, so the shape must tell: what is off the board lies at its
/// corners, and there is usually more of it than of empty holes.
fn by_corners(sketch: &Sketch) -> Result<Outside> {
    let Sketch { grid, symbols, .. } = *sketch;
    let mut candidates: Vec<_> =
        symbols.iter().copied().filter(|&off| sketch.allows(off)).collect();
    let rank = |off| (named_like(grid, off).is_some(), sketch.corners(off), grid.count(off));
    candidates.sort_by_key(|&off| Reverse(rank(off)));
    // A character that is the odd one out, far from any corner, is more likely a slip.
    let is_slip =
        |off| sketch.corners(off) == 0 && off != '#' && !grid.has(MINUS_ONE) && grid.peg.is_none();
    match candidates[..] {
        [a, b, ..] if rank(a) == rank(b) => {
            let cause = format_args!(
                "cannot tell whether {} or {} is off the board; write _ there",
                shown(a),
                shown(b)
            );
            Err(grid.place_of(b).error(cause).advise("or give --symbols"))
        }
        // A space before it may start a comment.
        ['#'] if grid.is_rectangle() || sketch.corners('#') > 0 => Ok(sure('#')),
        [off, ..] if !is_slip(off) => {
            Ok(if rank(off).0 { sure(off) } else { guessed_among_three(sketch, off) })
        }
        _ => Err(grid.one_too_many(symbols)),
    }
}
