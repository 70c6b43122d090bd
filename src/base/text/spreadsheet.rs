//! What a spreadsheet adds to the text that it saves: error cells, and columns under a header.

use super::TextFault;
use crate::base::Result;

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
        Some(cell) => Err(TextFault::ErrorCell { found: cell.to_owned() }.into()),
        None => Ok(()),
    }
}

/// A tab is tried first, since the others would take it for padding.
const SEPARATORS: [char; 3] = ['\t', ',', ';'];

/// No row of a grid has more cells.
const MOST_CELLS: usize = 256;

/// Which column of a table holds the questions.
#[derive(Clone, Copy)]
pub(crate) struct Column {
    separator: char,
    index: usize,
    /// The header's cells, without the empty ones at its end.
    cells: usize,
}

impl Column {
    /// The column that `header` calls by one of `names`.
    pub fn named(header: &str, names: &[&str]) -> Option<Self> {
        let is_name = |cell: &str| {
            let singular = cell.strip_suffix(['s', 'S']).unwrap_or(cell);
            names.iter().any(|name| name.eq_ignore_ascii_case(singular))
        };
        SEPARATORS.into_iter().find_map(|separator| {
            let index = cells(header, separator).position(is_name)?;
            Some(Self { separator, index, cells: filled(header, separator) })
        })
    }

    /// The second of just two columns, whatever its name, if the first is an index; and that name.
    pub fn after_index(header: &str) -> Option<(Self, &str)> {
        SEPARATORS.into_iter().find_map(|separator| {
            let [index, name] = cells(header, separator).take(3).collect::<Vec<_>>()[..] else {
                return None;
            };
            let is_index = INDEXES.iter().any(|known| known.eq_ignore_ascii_case(index));
            is_index.then_some((Self { separator, index: 1, cells: 2 }, name))
        })
    }

    /// Whether the table has no other column, so that its lines can be taken whole.
    pub fn is_alone(self) -> bool {
        self.cells == 1
    }

    /// This column's cell of a line.
    pub fn cell(self, line: &str) -> Result<&str> {
        let (expected, found) = (self.cells, filled(line, self.separator));
        if found > expected {
            return Err(TextFault::TooManyCells { expected, found }.into());
        }
        let cell = cells(line, self.separator).nth(self.index).filter(|cell| !cell.is_empty());
        cell.ok_or_else(|| TextFault::EmptyCell { column: self.index + 1 }.into())
    }
}

/// The cells of a line, without their quotes.
fn cells(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut in_quotes = false;
    let parts_cells = move |c| {
        in_quotes ^= c == '"';
        c == separator && !in_quotes
    };
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '"' | '\u{feff}');
    line.split(parts_cells).map(move |cell| cell.trim_matches(is_padding))
}

/// The number of cells up to the last that is not empty.
fn filled(line: &str, separator: char) -> usize {
    let cells = (1..).zip(cells(line, separator));
    cells.filter(|(_, cell)| !cell.is_empty()).last().map_or(0, |(count, _)| count)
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
        assert!(Column::named("positions,,", &["position"]).unwrap().is_alone());
        assert!(Column::named("a position", &["position"]).is_none());
    }
}
