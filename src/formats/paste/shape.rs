//! Lists the boards that a grid may draw.

use super::alphabet::{MINUS_ONE, WALLS};
use super::fit::{self, NAMED_BOARDS};
use super::grid::Grid;
use super::placing::{Placed, Placing, one_grid, placings};
use super::readings::{Flags, Reading, Standing, choose};
use super::roles::{Roles, odd_one};
use super::row::Row;
use crate::base::{Doubt, Note, Result};
use crate::peg::{Board, Lattice, Position};

/// Gives the start on a board, with the guesses that were made in reading it.
type Start<'a> = &'a dyn Fn(&Board, &mut Vec<Note>) -> Result<Position>;

/// What is said of a board beside its grid.
pub(super) struct Given<'a> {
    pub lattice: Option<Lattice>,
    /// The start, if that is not the grid's.
    pub start: Option<Start<'a>>,
    /// Whether it is given by its empty hole, so that the grid may be a mask of the holes.
    pub is_vacated: bool,
}

impl Given<'_> {
    /// The board that the game leaves of those that `grids` may draw, with no name yet, and its start.
    pub fn board(&self, grids: &[Grid], notes: &mut Vec<Note>) -> Result<Reading> {
        let (grid, own) = (&grids[0], self.readings(&grids[0]));
        let layouts = self.other_layouts(grids);
        let others =
            layouts.iter().flat_map(|it| self.readings(it)).flatten().chain(self.as_named(grid));
        // Only a named shape lets another layout outrank the text's own.
        let best = own.iter().flatten().map(|it| it.standing).max().unwrap_or(Standing::Shape);
        let others = others.map(|it| {
            let standing =
                if it.standing == Standing::Shape { it.standing } else { it.standing.min(best) };
            Reading { standing, flags: Flags::Rewritten, ..it }
        });
        let (mut all, mut failure) = (Vec::new(), own.as_ref().err().cloned());
        for mut reading in own.iter().flatten().cloned().chain(others) {
            let start = self.start.map(|start| start(&reading.board, &mut reading.notes));
            match start.unwrap_or(Ok(reading.position)) {
                Ok(position) => all.push(Reading { position, ..reading }),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        // Nor does it mend a fault of the text otherwise.
        let mends = |it: &Reading| it.flags == Flags::Board || NAMED_BOARDS.contains(&it.board);
        let is_mended = all.iter().any(|it| it.standing > Standing::Remote && mends(it));
        let taken = failure.filter(|_| !is_mended).map_or_else(|| choose(grid, all, notes), Err)?;
        if taken.position == taken.board.full() && grid.is_padded && self.start.is_none() {
            let taken = "'_' is off the board, so the start has no empty hole; write . for one";
            notes.push(Note::new(Doubt::OffBoard, taken));
        }
        Ok(taken)
    }

    /// The ways to lay the text out beside the first of `grids`.
    fn other_layouts(&self, grids: &[Grid]) -> Vec<Grid> {
        let grid = &grids[0];
        // A count or an index leaves a matrix when it is passed over.
        let is_matrix =
            |it: &&Grid| it.width().is_some() && it.cells().count() < grid.cells().count();
        let mut all: Vec<_> = grids[1..].iter().filter(is_matrix).cloned().collect();
        all.extend(grid.with_blanks().filter(|_| self.start.is_none()));
        // Rows of one length may be spaced in some lines only.
        let is_spaced = |row: &Row| {
            row.cells.len() > 2 && row.cells.windows(2).all(|two| two[1].x - two[0].x == 2)
        };
        if grid.pitch == 1
            && grid.width().is_some()
            && grid.drawn().any(is_spaced)
            && grid.drawn().count() > 1
        {
            let rows = grid.rows.iter().map(|row| Row::counted(row.place, &row.cells)).collect();
            let taken = "the spaces in some rows were passed over";
            all.push(Grid { rows, ..grid.clone() }.noted(Doubt::Layout, taken));
        }
        // A single row has no use for walls, so it may be several rows with a wall in each corner.
        let (cells, first) = (grid.cells().count(), grid.cells().next().unwrap_or('_'));
        if cells <= 256 && grid.symbols().len() == 3 && !grid.is_padded {
            let folded =
                (3..=cells / 3).filter_map(|width| grid.folded(vec![width; cells / width]));
            let walled = folded.filter(|it| it.corners(first) == 4);
            all.extend(
                walled.map(|it| it.noted(Doubt::Layout, "the cells were read as several rows")),
            );
        }
        all
    }

    /// A named board may have lost its indentation, or have one symbol both off it and in its one empty hole.
    fn as_named(&self, grid: &Grid) -> Vec<Reading> {
        let is_open = !grid.is_padded && !grid.is_exact();
        let may_fit = |named: &&Board| {
            is_open
                && grid.drawn().count() == named.extent().1
                && self.lattice.is_none_or(|it| it == named.lattice())
        };
        let mut all = Vec::new();
        for named in NAMED_BOARDS.iter().filter(may_fit) {
            let is_lattice = self.lattice.is_some() || named.lattice().is_squared();
            let taken = format!("the rows were read as those of the board {}", named.name());
            for it in fit::readings(named, grid).unwrap_or_default() {
                let is_start =
                    self.start.is_none() && it.position.pegs() + 1 == named.full().pegs();
                if it.roles.off.map_or(is_lattice, |off| it.roles.empty == Some(off) && is_start) {
                    let standing = Standing::of(Roles { off: None, ..it.roles });
                    let standing = if is_lattice { standing } else { Standing::Remote };
                    all.push(Reading {
                        standing,
                        notes: vec![Note::new(Doubt::Layout, &taken)],
                        ..it
                    });
                }
            }
        }
        all
    }

    /// Each way to read `grid` as it is laid out, the likeliest first.
    fn readings(&self, grid: &Grid) -> Result<Vec<Reading>> {
        let symbols = grid.symbols();
        if symbols.len() > 3 {
            return Err(odd_one(grid));
        }
        let blank = symbols.contains(&'_').then_some('_');
        let is_ours =
            grid.is_exact() || blank.is_some() && symbols.iter().all(|it| "x._".contains(*it));
        let walls = symbols
            .iter()
            .copied()
            .filter(|&it| !"_ ".contains(it) && Some(it) != grid.notation.peg);
        let guesses = walls.map(Some).chain(blank.map(|_| None)).filter(|_| !is_ours);
        let (mut all, mut failure) = (Vec::new(), None);
        for off in [blank].into_iter().chain(guesses) {
            let in_holes = Vec::from_iter(symbols.iter().copied().filter(|&it| Some(it) != off));
            let roles = Roles::all(grid, &in_holes, off).map_err(|it| failure.get_or_insert(it));
            for roles in roles.unwrap_or_default() {
                let Some(standing) = self.standing(grid, roles) else { continue };
                match self.laid_out(grid, roles, standing) {
                    Ok(found) => all.extend(found),
                    Err(error)
                        if all.is_empty() && (off == blank || standing > Standing::Usual) =>
                    {
                        return Err(error);
                    }
                    Err(error) => failure = failure.or(Some(error)),
                }
            }
        }
        all.sort_by_key(|it| (it.position.pegs() == 0, std::cmp::Reverse(it.standing)));
        let is_read = all.iter().any(|it| it.standing > Standing::Remote);
        if is_read { Ok(all) } else { Err(failure.unwrap_or_else(|| odd_one(grid))) }
    }

    /// What speaks for `roles`, by their symbols and by where the wall stands. `None` if nothing does.
    fn standing(&self, grid: &Grid, roles: Roles) -> Option<Standing> {
        use Standing::{Convention, Possible, Remote, Shape, Usual};
        let own = Standing::of(roles);
        let Some(wall) = roles.off else { return Some(own) };
        let (corners, is_rectangle) = (grid.corners(wall), grid.width().is_some());
        let is_wall =
            WALLS.contains(wall) || !grid.notation.knows(wall) && grid.notation.peg.is_some();
        // Another symbol contests the wall if it has all four corners, or if it is a digit that has any.
        let contests = |it: char| {
            grid.corners(it) > if it.is_ascii_digit() || it == MINUS_ONE { 0 } else { 3 }
        };
        let is_contested = corners < 4 && WALLS.chars().any(|it| it != wall && contests(it));
        let is_flush = grid
            .drawn()
            .all(|row| Some(row.cells[0].x) == grid.drawn().next().map(|it| it.cells[0].x));
        let is_of_digits = self.start.is_some() && (roles.peg, wall) == (Some('1'), '0');
        let is_mask = is_wall
            && is_rectangle
            && grid.rows.len() > 1
            && grid.count(wall) > 1
            && (corners == 4 || is_of_digits && corners > 0);
        match (roles.peg, roles.empty, wall) {
            // A start needs an empty hole, so `_` may be that beside any peg but `x`.
            (peg, None, '_') if peg != Some('x') && self.start.is_none() => Some(Possible),
            (None, _, '_') if self.start.is_none() => Some(Possible),
            (None, _, '_') | (_, None, '_') => Some(Convention),
            // Beside a peg and an empty hole, `_` is the wall unless `#` stands all round it.
            (.., '_') => Some(if grid.corners('#') == 4 { Possible } else { own }),
            (Some(_), Some('_'), '#') => Some(if corners == 4 { Convention } else { Possible }),
            (None, ..) | (_, Some('_'), _) => None,
            // Of two symbols, one may be a wall and the other a hole.
            (Some(hole), None, _) if is_mask && self.is_vacated && (hole, wall) != ('x', '.') => {
                Some(Shape)
            }
            (Some('x' | 'X' | 'o'), None, '#') => Some(Convention),
            (Some('1'), None, '2') if corners > 0 && grid.rows.len() > 1 => Some(Convention),
            (_, None, _) => is_mask.then_some(Possible),
            // A wall pads the rows to one length. Otherwise it is more likely a slip.
            _ if !is_rectangle && (wall != '#' || !is_flush) => (corners > 0).then_some(Remote),
            _ if own == Convention && !is_contested => Some(own),
            _ if own == Convention && corners > 0 => Some(Usual),
            _ if own == Convention || corners == 4 && is_wall || wall == '#' => Some(Possible),
            _ => (corners == 4 || corners > 0 && is_wall).then_some(Remote),
        }
    }

    /// The board that `grid` draws with those `roles`, on each lattice that it may be meant for.
    fn laid_out(&self, grid: &Grid, roles: Roles, standing: Standing) -> Result<Vec<Reading>> {
        let (lengths, grid) = (grid.row_lengths(roles.off), &*one_grid(grid, roles.off)?);
        // A named shape is evidence for a guess that it depends on, but a peg and an empty hole may make one by chance.
        let is_guessed = match (roles.peg, roles.empty, roles.off) {
            (.., None) => roles.has_blank(),
            (_, empty, Some('_')) => empty.is_none(),
            (peg, None, off) => {
                standing > Standing::Possible
                    || self.start.is_some() && (peg, off) != (Some('x'), Some('.'))
            }
            _ => true,
        };
        let reading = |lattice, (holes, note): Placing| {
            let left = holes.iter().map(|it| it.0).min().unwrap_or(0);
            let cell = |&(x, y, _): &Placed| ((x - left) as usize, y - holes[0].1);
            let board = Board::new("", lattice, holes.iter().map(cell))?;
            let pegs = holes.iter().filter(|it| Some(it.2) == roles.peg).map(cell);
            let pegs = pegs.filter_map(|(x, y)| board.hole_at(x, y));
            let position = pegs.fold(Position::default(), Position::toggled);
            let is_named = is_guessed && NAMED_BOARDS.contains(&board);
            let standing = if is_named { Standing::Shape } else { standing };
            let notes = grid
                .notes
                .iter()
                .cloned()
                .chain(note.map(|it| Note::new(Doubt::Layout, it)))
                .collect();
            Ok(Reading { board, position, roles, standing, flags: Flags::Board, notes })
        };
        let on = |lattice| -> Result<Vec<_>> {
            placings(grid, roles.off, lattice)?.into_iter().map(|it| reading(lattice, it)).collect()
        };
        let triangular = || on(Lattice::Triangular).ok()?.into_iter().next();
        let mut all =
            on(self.lattice.unwrap_or(Lattice::Square)).map_err(|error| match triangular() {
                Some(_) => error.advise("for a triangular board, give --lattice triangular"),
                None => error,
            })?;
        all[1..].iter_mut().for_each(|it| it.flags = Flags::Rewritten);
        let counting = Vec::from_iter(1..=lengths.len());
        let is_triangle = lengths == counting || lengths.iter().rev().eq(&counting);
        if is_triangle && lengths.len() > 2 && self.lattice.is_none() {
            let taken =
                Note::new(Doubt::Lattice, "the board was read as square, with no diagonal jumps");
            all[0].notes.push(taken.or("for a triangle", "lattice", Lattice::Triangular));
            let other = triangular().filter(|_| !grid.is_padded);
            all.extend(other.map(|it| Reading { standing: Standing::Remote, ..it }));
        }
        Ok(all)
    }
}
