//! Which symbol may be the peg, which the empty hole, and which off the board.

use super::alphabet::{BLANKS, DOTS, HOLLOW, NULL, RINGS, SOLID, is_known, shown, written};
use super::grid::Grid;
use crate::base::{Error, Result};
use crate::peg::Symbols;

/// How far a pair of symbols can be taken for a peg and an empty hole.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    /// They mean nothing else.
    Sure,
    /// Most mean that, but some the reverse.
    Usual,
    Possible,
}

/// Pegs and empty holes. The first row that has a pair counts.
const PAIRS: [(&str, &str, Trust); 14] = [
    ("xX", RINGS, Trust::Usual),
    (SOLID, HOLLOW, Trust::Sure),
    (SOLID, RINGS, Trust::Sure),
    (SOLID, DOTS, Trust::Sure),
    (DOTS, RINGS, Trust::Sure),
    (RINGS, HOLLOW, Trust::Usual),
    (DOTS, HOLLOW, Trust::Usual),
    (RINGS, "xX", Trust::Possible),
    (".", RINGS, Trust::Possible),
    (RINGS, RINGS, Trust::Possible),
    ("12", "12", Trust::Possible),
    (SOLID, BLANKS, Trust::Possible),
    (RINGS, BLANKS, Trust::Possible),
    (DOTS, BLANKS, Trust::Possible),
];

/// Pegs, empty holes and walls that go together, beside any sure pair with `_` or `#`.
const CONVENTIONS: [[&str; 3]; 5] =
    [["1", "0", "2−"], ["1", "−", "0"], ["*P", RINGS, "."], ["P", "H", "O"], ["o", ".", "#"]];

/// What a grid's symbols mean. It need not have all three.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Roles {
    pub peg: Option<char>,
    pub empty: Option<char>,
    pub off: Option<char>,
    pub trust: Trust,
}

impl Roles {
    /// Each way to take the symbols `in_holes`, the likeliest first.
    pub fn all(grid: &Grid, in_holes: &[char], off: Option<char>) -> Result<Vec<Self>> {
        let roles = |peg: Option<char>, trust| Self {
            peg,
            empty: in_holes.iter().copied().find(|&it| Some(it) != peg),
            off,
            trust,
        };
        let named = if grid.is_exact() { Some('x') } else { grid.notation.peg };
        let find = |same: fn(&char, &char) -> bool| {
            in_holes.iter().copied().find(|it| named.is_some_and(|peg| same(it, &peg)))
        };
        let mut all = match (in_holes, find(char::eq).or(find(char::eq_ignore_ascii_case))) {
            ([_, _, _, ..], _) => return Err(odd_one(grid)),
            (_, Some(peg)) => vec![roles(Some(peg), Trust::Sure)],
            (&[only], _) if SOLID.contains(only) => vec![roles(Some(only), Trust::Sure)],
            (&[only], _) if named.is_none() && (RINGS.contains(only) || DOTS.contains(only)) => {
                let is_empty = only == 'O' || only == 'o' && off == Some('.');
                let [usual, other] = if is_empty { [None, Some(only)] } else { [Some(only), None] };
                vec![roles(usual, Trust::Usual), roles(other, Trust::Possible)]
            }
            (&[only], _) if named.is_some() || HOLLOW.contains(only) || BLANKS.contains(only) => {
                vec![roles(None, Trust::Sure)]
            }
            (&[a, b], _) => {
                let of = |(peg, empty)| {
                    // Where no look tells, a symbol that stands once is the empty hole of a start.
                    let is_alone =
                        "12_ ".contains(empty) && grid.count(empty) == 1 && grid.count(peg) > 1;
                    let trust =
                        PAIRS.iter().find(|it| it.0.contains(peg) && it.1.contains(empty))?.2;
                    Some(roles(Some(peg), if is_alone { trust.min(Trust::Usual) } else { trust }))
                };
                [(a, b), (b, a)].into_iter().filter_map(of).collect()
            }
            _ => Vec::new(),
        };
        all.sort_by_key(|roles| roles.trust);
        match in_holes {
            _ if !all.is_empty() => Ok(all),
            [.., last] if in_holes.iter().all(|&it| is_known(it)) => {
                let all = Vec::from_iter(in_holes.iter().copied().map(shown)).join(" or ");
                Err(grid
                    .place_of(*last)
                    .error(format_args!("cannot tell whether {all} is the peg"))
                    .advise("name it with --peg"))
            }
            _ => Err(odd_one(grid)),
        }
    }

    /// Whether the three symbols go together in some dialect.
    pub fn is_convention(self) -> bool {
        let is_all = |set: &[&str; 3]| {
            [self.peg, self.empty, self.off]
                .iter()
                .zip(set)
                .all(|(it, set)| it.is_some_and(|it| set.contains(it)))
        };
        self.trust == Trust::Sure && matches!(self.off, None | Some('_' | '#'))
            || CONVENTIONS.iter().any(is_all)
    }

    /// Whether `_` or a blank is the empty hole.
    pub fn has_blank(self) -> bool {
        self.empty.is_some_and(|it| BLANKS.contains(it))
    }

    /// As `--symbols` names them, with spare symbols for the roles that have none.
    pub fn symbols(self) -> Option<Symbols> {
        let own = [self.peg, self.empty, self.off];
        let spare = |usual: &str| usual.chars().find(|&it| !own.contains(&Some(it)));
        let named = own
            .iter()
            .zip(["x*+", ".-0", "_#~"])
            .map(|(it, usual)| it.or(spare(usual)).map(written));
        named.collect::<Option<Vec<_>>>()?.join(",").parse().ok()
    }
}

/// The error that blames the rarest of a grid's symbols, or an unknown one. It shows the grid in our notation if
/// the other symbols are plain to see.
pub(super) fn odd_one(grid: &Grid) -> Error {
    let mut counts = std::collections::BTreeMap::new();
    grid.cells().for_each(|symbol| *counts.entry(symbol).or_insert(0) += 1);
    let odd = counts
        .iter()
        .rev()
        .min_by_key(|&(&it, &count)| (grid.notation.knows(it), count))
        .map_or(NULL, |it| *it.0);
    let ours = |symbol| match symbol {
        _ if symbol == odd => '?',
        '_' | NULL => '_',
        _ if SOLID.contains(symbol) => 'x',
        _ if HOLLOW.contains(symbol) => '.',
        _ => '!',
    };
    let rows = grid
        .drawn()
        .take(16)
        .map(|row| String::from_iter(row.cells.iter().take(16).map(|it| ours(it.symbol))));
    let rows = Vec::from_iter(rows).join("/");
    let is_whole = !rows.contains('!')
        && rows.contains(['x', '.'])
        && counts.len() <= 4
        && !counts.contains_key(&'#')
        && rows.matches(['x', '.', '_', '?']).count() == grid.cells().count();
    let example = if is_whole {
        format!("{rows}, with one of them for each ?")
    } else {
        "_x_/x.x/_x_".to_owned()
    };
    let kind = if is_known(odd) { "unexpected" } else { "unknown" };
    let cause = format!(
        "{kind} character {}; write x for a peg, . for an empty hole and _ off the board, as in {example}",
        shown(odd)
    );
    grid.place_of(odd).error(cause).advise(match counts.len() {
        ..=3 => "or name all three with --symbols",
        _ => "a grid has no mark for the finish, which --goal names",
    })
}
