//! From the description of a puzzle to the puzzle.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::path::Path;
use std::str::FromStr;

use super::grid::Grid;
use super::list::is_like_a_hole;
use super::shape::Given;
use super::{Notation, edges, strict};
use crate::base::text::{check_cells, check_decoded, name_of, read_text};
use crate::base::{Error, Note, Result};
use crate::peg::{Board, Goal, Lattice, Position, Puzzle, Setup};

impl Setup {
    /// The puzzle described. No text is taken for the name of a file. Each guess that is made in
    /// reading it is added to `notes`, whether or not an error follows.
    pub fn resolve(&self, notes: &mut Vec<Note>) -> Result<Puzzle> {
        Resolver { setup: self, notation: self.notation()?, files: false, input: OnceCell::new() }
            .puzzle(None, notes)
    }

    /// As [`resolve`](Self::resolve), but the board, the start and the goal may each name a file,
    /// or `-` for standard input. With no board given, `default` fills in what is left open.
    pub fn resolve_with_files(
        &self,
        default: Option<&Puzzle>,
        notes: &mut Vec<Note>,
    ) -> Result<Puzzle> {
        Resolver { setup: self, notation: self.notation()?, files: true, input: OnceCell::new() }
            .puzzle(default, notes)
    }

    /// How this setup writes its grids, for reading other positions in the same way.
    pub fn notation(&self) -> Result<Notation> {
        let symbols = self.symbols.as_deref().map(str::parse).transpose();
        Ok(Notation {
            peg: self.peg,
            symbols: symbols.map_err(in_field("symbols"))?,
            is_goal: false,
        })
    }
}

/// A board's name, a grid, a game ID or the JSON of a board of lines, with its own start and goal. No text is
/// taken for the name of a file. A [`Setup`] can say more, and tells of any guess that a grid takes.
///
/// ```
/// use lastpeg::peg::Puzzle;
///
/// assert_eq!("english".parse::<Puzzle>()?.to_string(), "english, d4 vacant, goal d4");
/// assert_eq!("x/x/.xx".parse::<Puzzle>()?.start().pegs(), 4);
/// # Ok::<(), lastpeg::Error>(())
/// ```
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Setup { board: Some(text.to_owned()), ..Setup::default() }.resolve(&mut Vec::new())
    }
}

impl Notation {
    /// As [`position`](Self::position), but the text may name a file, or `-` for standard input.
    pub fn position_or_file(
        self,
        board: &Board,
        text: &str,
        notes: &mut Vec<Note>,
    ) -> Result<Position> {
        self.or_file(board, text, |text| self.position(board, text, notes))
    }

    /// What `read` makes of `text`, or of the file that it names.
    fn or_file<T>(
        self,
        board: &Board,
        text: &str,
        read: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        let path = Path::new(text);
        let patterns: Vec<_> = board.patterns().into_iter().map(|(name, _)| name).collect();
        let is_pattern = patterns.iter().any(|name| name.eq_ignore_ascii_case(text));
        // `./..` is a folder, and also a grid.
        if text == "-" || !strict::is_number(text) && !is_pattern && path.exists() && !path.is_dir()
        {
            return read(&read_text(path)?).map_err(in_file(path));
        }
        read(text).map_err(|error| {
            let is_plain = check_cells(text).and(check_decoded(text)).is_ok();
            if path.is_dir() {
                read_text(path).err().unwrap_or(error)
            } else if is_like_a_hole(text) {
                Error::input(format_args!("{text} is a hole, but a position is needed here"))
            } else if is_plain && self.is_name(text) && !self.names_pegs(board, text) {
                let known = if patterns.is_empty() { "" } else { "; the patterns are " };
                Error::input(format_args!(
                    "'{text}' is not a pattern, a number, a file that exists or a grid{known}{}",
                    patterns.join(", ")
                ))
            } else {
                error
            }
        })
    }

    /// Whether text has a word in it, as a path or a misspelt name has, and a grid has not.
    fn is_name(self, text: &str) -> bool {
        let letters: HashSet<_> = text.chars().filter(|c| c.is_alphabetic()).collect();
        (letters.len() >= 3 || text.ends_with(".txt"))
            && letters.iter().any(|&c| !self.knows(c))
            && !text.contains(['\n', '[', '{', ':'])
            && !text.split([' ', ',']).all(is_like_a_hole)
            && text.len() < 256
    }
}

struct Resolver<'a> {
    setup: &'a Setup,
    notation: Notation,
    files: bool,
    /// Standard input, once it has been read.
    input: OnceCell<Result<String>>,
}

fn in_field(field: &'static str) -> impl Fn(Error) -> Error {
    move |error| error.at(field)
}

/// The full board less one hole, or less several with commas between them.
fn vacated(board: &Board, holes: &str) -> Result<Position> {
    let without = |start: Position, name: &str| match board.hole(name.trim())? {
        hole if start.has_peg(hole) => Ok(start.toggled(hole)),
        hole => Err(Error::input(format_args!("{hole} is named twice"))),
    };
    // A hole's own name may have a comma.
    let one = board.hole(holes).map(|hole| board.full().toggled(hole));
    one.or_else(|_| holes.split(',').try_fold(board.full(), without))
}

fn in_file(path: &Path) -> impl Fn(Error) -> Error {
    move |error| error.at(name_of(path).display())
}

impl Resolver<'_> {
    fn puzzle(&self, default: Option<&Puzzle>, notes: &mut Vec<Note>) -> Result<Puzzle> {
        let Setup { board, lattice, vacate, start, goal, reach, numbered, .. } = self.setup;
        let lattice: Option<Lattice> = lattice.as_deref().map(str::parse).transpose()?;
        if vacate.is_some() && start.is_some() {
            return Err(Error::input(
                "the start is given twice, as a position and by its empty hole",
            ));
        }
        if goal.is_some() && reach.is_some() {
            return Err(Error::input(
                "the goal is given twice, as a position and as a hole to reach",
            ));
        }
        if let Some(first @ 2..) = numbered {
            return Err(in_field("numbered")(Error::unexpected("0 or 1", &first.to_string())));
        }
        let puzzle = match board.as_deref().map(|text| (text, Puzzle::named(text.trim()))) {
            None => self.restarted(default.cloned().unwrap_or_default(), lattice, notes)?,
            Some((text, Ok(named))) if !self.is_hidden_by_a_file(text) => {
                self.restarted(named, lattice, notes)?
            }
            Some((text, Err(error)))
                if Puzzle::is_a_size(text.trim()) && !self.is_hidden_by_a_file(text) =>
            {
                return Err(error);
            }
            Some((text, _)) => self.drawn(text, lattice, notes)?,
        };
        let board = puzzle.board();
        let goal = match (goal, reach) {
            (Some(goal), _) => self.goal(board, goal, notes).map_err(in_field("goal"))?,
            (_, Some(hole)) => Goal::reach(board, board.hole(hole).map_err(in_field("reach"))?),
            _ => return Ok(puzzle),
        };
        puzzle.with_goal(goal)
    }

    /// A known puzzle, from the start that is given, if one is.
    fn restarted(
        &self,
        known: Puzzle,
        lattice: Option<Lattice>,
        notes: &mut Vec<Note>,
    ) -> Result<Puzzle> {
        let (own, given) = (known.board().lattice(), lattice.unwrap_or(known.board().lattice()));
        let other = || {
            Error::input(format_args!("the board {} is {own}, not {given}", known.board().name()))
        };
        let board = known.board().numbered(self.setup.numbered).on(given).ok_or_else(other)?;
        match self.start(&board, notes)? {
            Some(start) => Puzzle::new(board, start),
            None => Ok(known.on_board(board)),
        }
    }

    /// Whether `name`, which is a board's, is to be read as the file that has it too.
    fn is_hidden_by_a_file(&self, name: &str) -> bool {
        let is_classic = || {
            Puzzle::classic_names().chain(["french"]).any(|other| other.eq_ignore_ascii_case(name))
        };
        self.files && !is_classic() && Path::new(name).is_file()
    }

    /// The puzzle on the board that `text` draws, or that the file of that name does.
    fn drawn(&self, text: &str, lattice: Option<Lattice>, notes: &mut Vec<Note>) -> Result<Puzzle> {
        let path =
            Some(Path::new(text)).filter(|path| self.files && (text == "-" || path.exists()));
        let name = path.map(|path| match path.file_name().filter(|_| text != "-") {
            Some(name) => name.to_string_lossy(),
            None => "stdin".into(),
        });
        let placed = |error| match path {
            Some(path) => in_file(path)(error),
            None => in_field("board")(error),
        };
        let in_file = path.map(read_text).transpose()?;
        let whole = in_file.as_deref().unwrap_or(text);
        if Board::is_of_lines(whole) || lattice == Some(Lattice::Lines) {
            let read = if Board::is_of_lines(whole) { Board::from_lines } else { edges::board };
            let (board, own) = read(name.as_deref(), whole).map_err(placed)?;
            let lattice = lattice.filter(|&given| given != Lattice::Square);
            // A start that is given may be the only one with a peg.
            let is_given = self.setup.vacate.is_some() || self.setup.start.is_some();
            let own = if is_given { board.full() } else { own };
            return self.restarted(Puzzle::new(board, own)?, lattice, notes);
        }
        let grid = match path {
            Some(_) => Grid::all(whole, self.notation),
            None if self.is_misspelt(text) && self.files => {
                let (found, names) =
                    (text.escape_debug(), Vec::from_iter(Puzzle::names()).join(", "));
                return Err(Error::input(format_args!(
                    "'{found}' is neither a file nor a board; there are {names}"
                )));
            }
            None if self.is_misspelt(text) => return Puzzle::named(text),
            None if self.is_outline(text) => Grid::all(text, Notation::default()),
            None => Grid::all(text, self.notation),
        };
        let is_given = self.setup.vacate.is_some() || self.setup.start.is_some();
        let called = |board: &Board| {
            let name = name.clone().unwrap_or_else(|| board.grid(board.full()).into());
            board.renamed(&name).numbered(self.setup.numbered)
        };
        let start = |board: &Board, notes: &mut _| {
            Ok(self.start(&called(board), notes)?.unwrap_or_default())
        };
        let given = Given {
            lattice,
            is_vacated: self.setup.vacate.is_some(),
            start: if is_given { Some(&start) } else { None },
        };
        let is_of_start = |error: &Error| {
            ["start: ", "vacate: "].iter().any(|it| error.to_string().starts_with(it))
        };
        let found = grid.and_then(|grids| given.board(&grids, notes));
        let found = found.map_err(|error| match placed(error.clone()) {
            _ if is_of_start(&error) => error,
            error if edges::is_a_list(whole) => {
                error.advise("if this is a graph, give --lattice graph")
            }
            error => error,
        })?;
        Puzzle::new(called(&found.board), found.position)?.with_goal(Goal::Any)
    }

    /// Whether `text` is a board as [`Puzzle::setup`] writes it, so that the symbols are the start's.
    fn is_outline(&self, text: &str) -> bool {
        self.setup.start.is_some()
            && self.notation.symbols.is_some()
            && text.chars().all(|c| "x._/".contains(c))
            && text.contains(|c| c != '/' && !self.notation.names(c))
    }

    /// Whether `text` is a board's or a file's name gone wrong, rather than a grid.
    fn is_misspelt(&self, text: &str) -> bool {
        let notation = self.notation;
        let is_word =
            text.chars().all(char::is_alphanumeric) && text.contains(|c| !notation.knows(c));
        text.is_empty() || is_word && notation.peg.is_none() || notation.is_name(text)
    }

    fn start(&self, board: &Board, notes: &mut Vec<Note>) -> Result<Option<Position>> {
        if let Some(holes) = &self.setup.vacate {
            return vacated(board, holes).map(Some).map_err(in_field("vacate"));
        }
        let read = |start: &str| match start {
            // It is tried on each board that a grid may draw.
            "-" if self.files => {
                let text = self.input.get_or_init(|| read_text(Path::new(start))).clone()?;
                self.notation.position(board, &text, notes).map_err(in_file(Path::new(start)))
            }
            _ if self.files => self.notation.position_or_file(board, start, notes),
            _ => self.notation.position(board, start, notes),
        };
        self.setup.start.as_deref().map(read).transpose().map_err(in_field("start"))
    }

    fn goal(&self, board: &Board, text: &str, notes: &mut Vec<Note>) -> Result<Goal> {
        if text.trim().eq_ignore_ascii_case("any") {
            return Ok(Goal::Any);
        }
        let is_word = board.has_own_names()
            && text.trim().chars().all(char::is_alphabetic)
            && text.contains(|c| !self.notation.knows(c));
        let is_hole = (is_word || is_like_a_hole(text))
            && !(self.files && Path::new(text).exists())
            || board.could_number_a_hole(text.trim());
        let notation = Notation { is_goal: true, ..self.notation };
        match board.hole(text) {
            Ok(hole) => Ok(Goal::Position(hole.into())),
            Err(error) if is_hole => Err(error),
            Err(_) if self.files => {
                notation.or_file(board, text, |text| notation.goal(board, text, notes))
            }
            Err(_) => notation.goal(board, text, notes),
        }
    }
}
