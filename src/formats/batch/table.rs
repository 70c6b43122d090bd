//! A batch that is a table under a header.

use std::borrow::Cow;

use serde_json::{Map, Value};

use crate::base::Result;
use crate::base::text::Column;

/// Where in a table's rows the questions are.
#[derive(PartialEq, Eq)]
pub(super) enum Table {
    /// Each is the cell of one column.
    Cells(Column),
    /// Each is a JSON object, with a field for each of these columns whose cell is not empty.
    Objects(Vec<(&'static str, Column)>),
}

impl Table {
    /// Whether `row` breaks off inside a quoted cell.
    pub fn is_cut_off(&self, row: &str) -> bool {
        match self {
            Self::Cells(column) => column.is_cut_off(row),
            Self::Objects(fields) => fields[0].1.is_cut_off(row),
        }
    }

    pub fn question<'a>(&self, row: &'a str) -> Result<Cow<'a, str>> {
        let fields = match self {
            Self::Cells(column) => return column.cell(row).map(unescaped),
            Self::Objects(fields) => fields,
        };
        let mut object = Map::new();
        for &(field, column) in fields {
            let cell = column.cell_or_empty(row)?;
            object.extend((!cell.is_empty()).then(|| (field.into(), unescaped(cell).into())));
        }
        Ok(Value::Object(object).to_string().into())
    }
}

fn unescaped(cell: &str) -> Cow<'_, str> {
    if cell.contains('"') { cell.replace("\"\"", "\"").into() } else { cell.into() }
}
