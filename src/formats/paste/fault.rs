//! What can be wrong with the text of a puzzle or a position.

use crate::base::words::{counted, one_line, quoted};
use crate::base::{Error, ErrorKind};
use crate::peg::{Hole, Lattice, Puzzle, Symbols};

/// Why some text could not be read as a puzzle, a board or a position.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PasteFault {
    /// A JSON object does not describe a puzzle.
    #[error("this is no puzzle: {}", one_line(source).replace(" at line 1 column ", " at column "))]
    #[non_exhaustive]
    NoSetup {
        /// What is wrong with it.
        source: Box<dyn std::error::Error + Send + Sync>,
    },
    /// One part of a [`Setup`](crate::peg::Setup) is wrong.
    #[error("{field}: {source}")]
    #[non_exhaustive]
    Field {
        /// Its name, such as `start`.
        field: &'static str,
        /// What is wrong with it.
        source: Error,
    },
    /// The start was given both as a position and by its empty hole.
    #[error("the start is given twice, as a position and by its empty hole")]
    TwoStarts,
    /// A lattice was given for a board that has another.
    #[error("the board {board} is {own}, not {given}")]
    #[non_exhaustive]
    OtherLattice {
        /// The board's name.
        board: String,
        /// Its lattice.
        own: Lattice,
        /// The one given.
        given: Lattice,
    },
    /// No board and no file has this name.
    #[error(
        "'{}' is neither a file nor a board; there are {}",
        found.escape_debug(),
        Puzzle::names().collect::<Vec<_>>().join(", ")
    )]
    #[non_exhaustive]
    NoSuchBoard {
        /// The name.
        found: String,
    },
    /// No pattern and no file has this name.
    #[error(
        "'{found}' is not a pattern, a number, a file that exists or a grid{}{}",
        if patterns.is_empty() { "" } else { "; the patterns are " },
        patterns.join(", ")
    )]
    #[non_exhaustive]
    NoSuchPosition {
        /// The name.
        found: String,
        /// The board's patterns.
        patterns: Vec<&'static str>,
    },
    /// A hole stands where a position is needed.
    #[error("{found} is a hole, but a position is needed here")]
    #[non_exhaustive]
    HoleForPosition {
        /// The hole's name.
        found: String,
    },
    /// The board lacks some hole of a pattern.
    #[error("the pattern {pattern} does not fit the board {board}")]
    #[non_exhaustive]
    PatternDoesNotFit {
        /// The pattern's name.
        pattern: &'static str,
        /// The board's name.
        board: String,
    },
    /// A guess led to an error.
    #[error("{source} ({note})")]
    #[non_exhaustive]
    AfterGuess {
        /// The error.
        source: Error,
        /// The guess.
        note: String,
    },
    /// The text is longer than any that makes sense.
    #[error("the text is over the limit, {limit} bytes")]
    #[non_exhaustive]
    TooLong {
        /// The most bytes allowed.
        limit: usize,
    },
    /// There is no text.
    #[error("the text is empty")]
    Empty,
    /// The text has no cells.
    #[error("there is no grid in {}", quoted(found))]
    #[non_exhaustive]
    NoGrid {
        /// The text.
        found: String,
    },
    /// Words stand between the rows.
    #[error("{} is not a row of the grid", quoted(found))]
    #[non_exhaustive]
    NotARow {
        /// The text.
        found: String,
    },
    /// A field between separators has several characters.
    #[error("{} is not one cell", quoted(found))]
    #[non_exhaustive]
    NotACell {
        /// The text.
        found: String,
    },
    /// An array has no end.
    #[error("a bracket is never closed")]
    UnclosedBracket,
    /// Each cell, or each row, has brackets but the whole has none.
    #[error("rows in brackets need a pair of brackets round them all")]
    LooseBrackets,
    /// The text has more than one game ID.
    #[error("a second game ID")]
    SecondGameId,
    /// A game ID has a letter that is no cell.
    #[error("a game ID has only P, H and O, not {}", quoted(symbol))]
    #[non_exhaustive]
    GameIdSymbol {
        /// The symbol.
        symbol: String,
    },
    /// A game ID's cells don't fill its size.
    #[error("the game ID is for a {width} by {height} grid, but has {}", counted(*cells, "cell"))]
    #[non_exhaustive]
    GameIdSize {
        /// The columns that it states.
        width: usize,
        /// The rows that it states.
        height: usize,
        /// The cells that it has.
        cells: usize,
    },
    /// The text has more than one number.
    #[error("a second number or position, but one is needed here")]
    SecondNumber,
    /// A number is in scientific notation.
    #[error("{} may have lost digits to rounding; write the number in full", quoted(found))]
    #[non_exhaustive]
    Rounded {
        /// The text.
        found: String,
    },
    /// A number has a sign or a fraction.
    #[error("{} is not a position's number, which is one run of digits", quoted(found))]
    #[non_exhaustive]
    NotWhole {
        /// The text.
        found: String,
    },
    /// A number has other fields beside it.
    #[error("{} has more than one column; give one position a line", quoted(found))]
    #[non_exhaustive]
    SeveralColumns {
        /// The text.
        found: String,
    },
    /// No notation uses this symbol.
    #[error(
        "unknown character {}; write x for a peg, . for an empty hole and _ off the board",
        quoted(symbol)
    )]
    #[non_exhaustive]
    UnknownSymbol {
        /// The symbol.
        symbol: String,
    },
    /// The grid has more symbols than it has meanings for.
    #[error("{} character {} in a grid of {}", if *is_known { "unexpected" } else { "unknown" }, quoted(symbol), others.iter().map(|other| quoted(other)).collect::<Vec<_>>().join(" and "))]
    #[non_exhaustive]
    OddSymbol {
        /// The rarest.
        symbol: String,
        /// The rest.
        others: Vec<String>,
        /// Whether some dialect has it.
        is_known: bool,
    },
    /// A symbol that is known only as off the board stands in a hole.
    #[error("{} is neither a peg nor an empty hole", quoted(symbol))]
    #[non_exhaustive]
    NeitherPegNorEmpty {
        /// The symbol.
        symbol: String,
    },
    /// Either of two symbols may be the peg.
    #[error("cannot tell which of {} and {} is the peg", quoted(&symbols[0]), quoted(&symbols[1]))]
    #[non_exhaustive]
    WhichIsPeg {
        /// The two symbols.
        symbols: [String; 2],
    },
    /// Either of two symbols may be off the board.
    #[error("cannot tell whether {} or {} is off the board; write _ there", quoted(&symbols[0]), quoted(&symbols[1]))]
    #[non_exhaustive]
    WhichIsOff {
        /// The two symbols.
        symbols: [String; 2],
    },
    /// The symbol that was named as the peg is in no hole.
    #[error("no hole has the peg character {}", quoted(symbol))]
    #[non_exhaustive]
    PegIsAbsent {
        /// The symbol.
        symbol: String,
    },
    /// The peg's symbol also stands where the board has no hole.
    #[error("{} is both off the board and a peg", quoted(symbol))]
    #[non_exhaustive]
    PegIsOff {
        /// The symbol.
        symbol: String,
    },
    /// A row's holes are not as many as the board's.
    #[error("{}, but row {row} of the board {board} has {expected}", counted(*found, "hole"))]
    #[non_exhaustive]
    RowLength {
        /// The board's name.
        board: String,
        /// The board's row, from 1.
        row: usize,
        /// Its holes.
        expected: usize,
        /// The grid's.
        found: usize,
    },
    /// The grid's rows are not as many as the board's.
    #[error("the grid has {}, but the board {board} has {expected}", counted(*found, "row"))]
    #[non_exhaustive]
    RowCount {
        /// The board's name.
        board: String,
        /// Its rows.
        expected: usize,
        /// The grid's.
        found: usize,
    },
    /// A row's holes are to the left or right of the board's.
    #[error("the cells are not in the columns of row {row} of the board {board}")]
    #[non_exhaustive]
    RowShifted {
        /// The board's name.
        board: String,
        /// The board's row, from 1.
        row: usize,
    },
    /// A row's cells are between the columns of the rows above.
    #[error("the cells do not line up with those before them{}", if *triangular { "" } else { "; write _ where there is no hole" })]
    #[non_exhaustive]
    OutOfLine {
        /// Whether they would line up on a triangular lattice.
        triangular: bool,
    },
    /// A cell is none of the three symbols that were named.
    #[error("{} is not one of the symbols {}", quoted(symbol), quoted(&symbols.to_string()))]
    #[non_exhaustive]
    NotAmongSymbols {
        /// The cell.
        symbol: String,
        /// Those named.
        symbols: Symbols,
    },
    /// The grid is not of this board, but is of a named one.
    #[error("{source}; the grid fits the board {board}")]
    #[non_exhaustive]
    FitsOther {
        /// How it fails to fit.
        source: Error,
        /// The other board's name.
        board: String,
    },
    /// The text has several grids, one after another.
    #[error("there are {grids} grids, but one is needed here")]
    #[non_exhaustive]
    SeveralGrids {
        /// How many.
        grids: usize,
    },
    /// Some numbers could be holes, but the board's holes have none.
    #[error(
        "{} has more than one column, or is a list of numbered holes; holes are named as in {example}",
        quoted(found)
    )]
    #[non_exhaustive]
    NumberedPegs {
        /// The text.
        found: String,
        /// A hole that the board has.
        example: Hole,
    },
    /// A list of pegs has one hole twice.
    #[error("hole {hole} is listed twice")]
    #[non_exhaustive]
    RepeatedHole {
        /// The hole.
        hole: Hole,
    },
}

impl From<PasteFault> for Error {
    fn from(fault: PasteFault) -> Self {
        let kind = match &fault {
            PasteFault::Field { source, .. } => source.kind(),
            _ => ErrorKind::Input,
        };
        let advice = remedy(&fault);
        Self::of(kind, fault).with_advice(advice)
    }
}

fn remedy(fault: &PasteFault) -> Option<String> {
    let remedy = match fault {
        PasteFault::Field { source, .. } => return source.advice().map(str::to_owned),
        PasteFault::FitsOther { board, .. } => return Some(format!("give --board {board}")),
        PasteFault::UnknownSymbol { .. } => {
            "or name the peg with --peg, or all three with --symbols"
        }
        PasteFault::NeitherPegNorEmpty { .. } => {
            "name the peg with --peg, or peg, empty and off the board as in --symbols 120"
        }
        PasteFault::WhichIsPeg { .. } => "name it with --peg",
        PasteFault::WhichIsOff { .. } => "or give --symbols",
        PasteFault::OddSymbol { .. } | PasteFault::PegIsOff { .. } => {
            "if it is meant, name peg, empty and off the board with --symbols"
        }
        PasteFault::RowCount { found: 2.., .. } => "for another board, give --board",
        PasteFault::SeveralGrids { .. } | PasteFault::SecondNumber => "give it as --batch FILE",
        PasteFault::NoGrid { .. } => "in a batch, start a title with #",
        PasteFault::NumberedPegs { .. } => "for numbers, give --numbered",
        PasteFault::OutOfLine { triangular: true, .. } => {
            "for a triangle, give --lattice triangular"
        }
        _ => return None,
    };
    Some(remedy.to_owned())
}
