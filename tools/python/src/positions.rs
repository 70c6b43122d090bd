//! Positions and counts, on their way from and to Python.

use std::path::PathBuf;

use lastpeg::Count;
use lastpeg::base::read_text;
use lastpeg::formats::Notation;
use lastpeg::peg::{Board, Position};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyInt, PyList, PyString};

use crate::work::{raised, reading};

/// A board, and how its grids are written.
#[derive(Clone)]
pub struct Reader {
    pub board: Board,
    pub notation: Notation,
}

impl Reader {
    /// A number, text in any notation, or the path of a file with such text.
    pub fn one(&self, given: &Bound<PyAny>) -> PyResult<Position> {
        let read = |text: &str| {
            reading(given.py(), |notes| self.notation.position(&self.board, text, notes))
        };
        if let Ok(text) = given.cast::<PyString>() {
            read(text.to_str()?)
        } else if given.hasattr("__index__")? && !given.is_instance_of::<PyBool>() {
            let wrong =
                |_| PyValueError::new_err(format!("{given} is not the number of a position"));
            self.board.wide_position(given.extract().map_err(wrong)?).map_err(raised)
        } else if let Ok(path) = given.extract::<PathBuf>() {
            read(&read_text(&path).map_err(raised)?)
        } else {
            let found = given.get_type().name()?;
            Err(PyTypeError::new_err(format!("a position is an int, a str or a path, not {found}")))
        }
    }

    /// The bytes of an array of `uint64`, or a list of what [`one`](Self::one) takes.
    pub fn many(&self, given: &Bound<PyAny>) -> PyResult<Vec<Position>> {
        let Ok(bytes) = given.cast::<PyBytes>() else {
            let one =
                |item: PyResult<_>| given.py().check_signals().and_then(|()| self.one(&item?));
            return given.try_iter()?.map(one).collect();
        };
        let numbers = bytes.as_bytes().as_chunks().0;
        given.py().detach(|| {
            let mut positions = Vec::with_capacity(numbers.len());
            for &number in numbers {
                positions.push(self.board.position(u64::from_ne_bytes(number)).map_err(raised)?);
            }
            Ok(positions)
        })
    }
}

/// Memory that NumPy can take as a writable array.
pub fn array<'py, T: bytemuck::NoUninit>(py: Python<'py>, items: &[T]) -> Bound<'py, PyByteArray> {
    PyByteArray::new(py, bytemuck::cast_slice(items))
}

pub fn integer(py: Python, count: Count) -> PyResult<Bound<PyAny>> {
    py.get_type::<PyInt>().call1((count.to_string(),))
}

/// An array of `uint64` if all fit, and else a list.
pub fn counts<'py>(py: Python<'py>, counts: &[Count]) -> PyResult<Bound<'py, PyAny>> {
    let short = counts.iter().map(|count| u64::try_from(count.to_u128()?).ok());
    if let Some(short) = short.collect::<Option<Vec<_>>>() {
        return Ok(array(py, &short).into_any());
    }
    let long: PyResult<Vec<_>> = counts.iter().map(|&count| integer(py, count)).collect();
    Ok(PyList::new(py, long?)?.into_any())
}
