//! What a spreadsheet adds to the text that it saves: error cells, and columns under a header.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::base::words::{counted, quoted};
use crate::base::{Error, Result};

/// The error values that end in no `!` or `?`, as spreadsheets spell them in several languages.
const NOT_AVAILABLE: &str = "N/A NV N/V N/D N/B I/T Н/Д NA YOK BRAK HIÁNYZIK GETTING_DATA";

/// Those that other programs write in other letter cases.
const IN_ANY_CASE: &str = "N/A ERROR ERROR! VALUE! REF! DIV/0! NAME? NUM! NULL!";

/// What tables call a column that only counts their rows.
const INDEXES: [&str; 5] = ["", "index", "id", "no", "n"];

/// The error value, such as `#N/A` or `#DIV/0!`, with which `text` starts.
pub(crate) fn error_cell(text: &str) -> Option<&str> {
    let cell = text.split(|c: char| c.is_whitespace() || ",;|\"'[]".contains(c)).next()?;
    // LibreOffice numbers its own.
    if cell.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok()) {
        return Some(cell);
    }
    let name = cell.strip_prefix('#')?;
    let shouted = |word: &str| {
        let word = word.trim_start_matches(['¡', '¿']);
        word.chars().filter(|c| c.is_uppercase()).count() >= 3
            && word.chars().all(|c| c.is_uppercase() || "/0_.".contains(c))
    };
    // `#error in row 2` is a comment.
    let is_alone = !text[cell.len()..]
        .strip_prefix(' ')
        .is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    (NOT_AVAILABLE.split(' ').any(|value| value == name)
        || is_alone && IN_ANY_CASE.split(' ').any(|value| value.eq_ignore_ascii_case(name))
        || name.strip_suffix(['!', '?']).is_some_and(shouted))
    .then_some(cell)
}

/// Fails if a cell of `line` is an error value. One that a comment mentions is no cell.
pub(crate) fn check_cells(line: &str) -> Result<()> {
    let starts_comment = |(at, _): &(usize, &str)| {
        let mut after = line[*at + 1..].trim_start_matches(['#', '/', ' ']).chars();
        error_cell(&line[*at..]).is_none()
            && [after.next(), after.next()].iter().all(|c| c.is_some_and(char::is_lowercase))
    };
    let comment = line.match_indices(['#', '%']).take(MOST_CELLS).find(starts_comment);
    let cells = &line[..comment.map_or(line.len(), |(at, _)| at)];
    let starts = cells.match_indices([' ', '\t', ',', ';', '|', '"', '[']).map(|(at, _)| at + 1);
    let is_likely = |cell: &&str| cell.starts_with(['#', 'E']);
    match [0]
        .into_iter()
        .chain(starts)
        .map(|at| &cells[at..])
        .filter(is_likely)
        .find_map(error_cell)
    {
        Some(cell) => Err(Error::input(format_args!(
            "{} is a spreadsheet's error value; mend that cell",
            quoted(cell)
        ))),
        None => Ok(()),
    }
}

/// A tab is tried first, since the others would take it for padding.
const SEPARATORS: [u8; 3] = [b'\t', b',', b';'];

thread_local! {
    /// One for each separator. Making one takes as long as parsing a hundred rows.
    static PARSERS: RefCell<[Reader; 3]> =
        RefCell::new(SEPARATORS.map(|separator| ReaderBuilder::new().delimiter(separator).build()));
}

/// No row of a grid has more cells.
const MOST_CELLS: usize = 256;

/// Which column of a table holds the questions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Column {
    /// Which of the [`SEPARATORS`] the table has.
    dialect: usize,
    index: usize,
    /// The header's cells, without the empty ones at its end.
    cells: usize,
}

impl Column {
    /// The column that `header` calls by one of `names`.
    pub fn named(header: &str, names: &[&str]) -> Option<Self> {
        let is_name = |cell: &&str| {
            let singular = cell.strip_suffix(['s', 'S']).unwrap_or(cell);
            names.iter().any(|name| name.eq_ignore_ascii_case(singular))
        };
        // Nearly every line that is asked about is no header, and need not be parsed.
        let lowercase = header.to_ascii_lowercase();
        names.iter().find(|name| lowercase.contains(**name))?;
        (0..SEPARATORS.len()).find_map(|dialect| {
            let header = Record::parse(header, dialect);
            let index = header.cells.iter().position(is_name)?;
            Some(Self { dialect, index, cells: header.filled() })
        })
    }

    /// The second of just two columns, whatever its name, if the first is an index; and that name.
    pub fn after_index(header: &str) -> Option<(Self, &str)> {
        (0..SEPARATORS.len()).find_map(|dialect| {
            let [index, name] = Record::parse(header, dialect).cells[..] else { return None };
            let is_index = INDEXES.iter().any(|known| known.eq_ignore_ascii_case(index));
            is_index.then_some((Self { dialect, index: 1, cells: 2 }, name))
        })
    }

    /// Whether the table has no other column, so that its lines can be taken whole.
    pub fn is_alone(self) -> bool {
        self.cells == 1
    }

    /// Whether `row` breaks off inside a quoted cell, which then goes on in the next line.
    pub fn is_cut_off(self, row: &str) -> bool {
        row.contains('"') && !Record::parse(row, self.dialect).is_whole
    }

    /// This column's cell of a row, which may be empty. A quote inside it is still doubled.
    pub fn cell_or_empty(self, row: &str) -> Result<&str> {
        let row = Record::parse(row, self.dialect);
        let misfit = |found| {
            let (found, expected) = (counted(found, "cell"), self.cells);
            Error::input(format_args!("the row has {found}, but the header has {expected}"))
        };
        if row.filled() > self.cells {
            return Err(misfit(row.filled()));
        }
        row.cells.get(self.index).copied().ok_or_else(|| misfit(row.cells.len()))
    }

    /// The same, where there must be something in it.
    pub fn cell(self, row: &str) -> Result<&str> {
        match self.cell_or_empty(row)? {
            "" => Err(Error::input(format_args!("the cell in column {} is empty", self.index + 1))),
            cell => Ok(cell),
        }
    }
}

/// A row of a table, cut up by the rules of CSV.
struct Record<'a> {
    /// Without the quotes and spaces around them.
    cells: Vec<&'a str>,
    /// Whether a line end would end it.
    is_whole: bool,
}

impl<'a> Record<'a> {
    fn parse(row: &'a str, dialect: usize) -> Self {
        PARSERS.with_borrow_mut(|parsers| {
            let (parser, mut cells, mut rest) = (&mut parsers[dialect], Vec::new(), row);
            parser.reset();
            loop {
                // People put a space after a comma, even before a quote.
                rest = rest.trim_start_matches([' ', '\u{feff}']);
                let Some(length) = cell_length(parser, rest.as_bytes()) else { break };
                cells.push(unpadded(&rest[..length]));
                rest = &rest[length + 1..];
            }
            cells.push(unpadded(rest));
            Self { cells, is_whole: cell_length(parser, b"\n").is_some() || rest.is_empty() }
        })
    }

    /// The number of cells up to the last that is not empty.
    fn filled(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }
}

/// How many bytes come before the one that ends the next cell, if `text` has that one.
fn cell_length(parser: &mut Reader, text: &[u8]) -> Option<usize> {
    let (mut read, mut unquoted) = (0, [0; 64]);
    while read < text.len() {
        let (result, more, _) = parser.read_field(&text[read..], &mut unquoted);
        read += more;
        if let ReadFieldResult::Field { .. } = result {
            return Some(read - 1);
        }
    }
    None
}

fn unpadded(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || c == '"')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn error_values_are_told_from_comments_and_cells() {
        for line in [
            "#N/A",
            "1,#DIV/0!,0",
            "\"#NAME?\";",
            "# x #¡REF!",
            "#WERT!\t1",
            "x #NV",
            "#n/a",
            "1;#Value!",
            "Err:502",
        ] {
            assert!(check_cells(line).is_err(), "{line}");
        }
        for line in [
            "#",
            "##ooo##",
            "#TODO",
            "#Hi!",
            "#error in row 2",
            "# rows with #N/A",
            "x.x # was #REF!",
        ] {
            assert!(check_cells(line).is_ok(), "{line}");
        }
    }

    #[test]
    fn a_column_is_found_by_its_name() {
        let column = Column::named("\"\";\"Position\";note;;", &["position"]).unwrap();
        assert_eq!(column.cell("0;\"1;0\";\"a;b\";;").unwrap(), "1;0");
        assert!(column.cell("0;;a").is_err() && column.cell("0;1;2;3").is_err());
        assert_eq!(column.cell("0; \"1;\n0\";5\" nail").unwrap(), "1;\n0");
        assert!(column.is_cut_off("0;1;\"a\"\";") && !column.is_cut_off("0;1;5\" nail"));
        assert!(Column::named("positions,,", &["position"]).unwrap().is_alone());
        assert!(Column::named("a position", &["position"]).is_none());
    }
}
