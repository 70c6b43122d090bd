//! Positions and counts, on their way from and to Python.

use std::path::PathBuf;

use lastpeg::base::read_text;
use lastpeg::formats::Notation;
use lastpeg::peg::{Board, Position};
use lastpeg::{Count, Limits, Size};
use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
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
            if is_masked(given)? {
                return Err(PyValueError::new_err("a masked entry is no position"));
            }
            let wrong =
                |_| PyValueError::new_err(format!("{given} is not the number of a position"));
            self.board.position(given.extract().map_err(wrong)?).map_err(raised)
        } else if let Ok(path) = given.extract::<PathBuf>() {
            read(&read_text(&path).map_err(raised)?)
        } else {
            let found = given.get_type().name()?;
            Err(PyTypeError::new_err(format!("a position is an int, a str or a path, not {found}")))
        }
    }

    /// The bytes of an array of `uint64`, or a list of what [`one`](Self::one) takes.
    pub fn many(&self, given: &Bound<PyAny>) -> PyResult<Vec<Position>> {
        let mut positions = Vec::new();
        let Ok(bytes) = given.cast::<PyBytes>() else {
            positions.try_reserve_exact(given.len()?).map_err(|_| no_room())?;
            for item in given.try_iter()? {
                given.py().check_signals()?;
                positions.push(self.one(&item?)?);
            }
            return Ok(positions);
        };
        let numbers = bytes.as_bytes().as_chunks().0;
        positions.try_reserve_exact(numbers.len()).map_err(|_| no_room())?;
        for &number in numbers {
            positions.push(self.board.position(u64::from_ne_bytes(number).into()).map_err(raised)?);
        }
        Ok(positions)
    }
}

/// The numbers of an array of `uint64` as they lie, if `given` is its bytes.
pub fn numbers<'a>(given: &'a Bound<PyAny>) -> Option<&'a [u64]> {
    bytemuck::try_cast_slice(given.cast::<PyBytes>().ok()?.as_bytes()).ok()
}

/// NumPy gives the number that lies under a mask to whoever asks for an index.
fn is_masked(given: &Bound<PyAny>) -> PyResult<bool> {
    given.getattr_opt("mask")?.map_or(Ok(false), |mask| mask.call_method0("any")?.is_truthy())
}

fn no_room() -> PyErr {
    PyMemoryError::new_err("the array would not fit the memory")
}

/// So many `bytes`, which NumPy can take as a writable array, as `fill` leaves them.
pub fn filled(
    py: Python,
    bytes: u64,
    fill: impl FnOnce(&mut [u8]) -> PyResult<()>,
) -> PyResult<Bound<PyByteArray>> {
    // A system may promise more than it has, and kill the process that uses it.
    const UNASKED: u64 = 64 << 20;
    let fits = bytes <= UNASKED || Size(bytes) <= Limits::default().memory();
    PyByteArray::new_with(py, bytes.try_into().ok().filter(|_| fits).ok_or_else(no_room)?, fill)
}

/// An array with the bytes of each of `items`.
pub fn array<const WIDTH: usize>(
    py: Python,
    items: impl ExactSizeIterator<Item = [u8; WIDTH]>,
) -> PyResult<Bound<PyByteArray>> {
    filled(py, (items.len() * WIDTH) as u64, |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(items).for_each(|(place, item)| *place = item);
        Ok(())
    })
}

pub fn integer(py: Python, count: Count) -> PyResult<Bound<PyAny>> {
    py.get_type::<PyInt>().call1((count.to_string(),))
}

/// An array of `uint64` if all fit, and else a list.
pub fn counts<'py>(py: Python<'py>, counts: &[Count]) -> PyResult<Bound<'py, PyAny>> {
    let short = counts.iter().map(|count| u64::try_from(count.to_u128()?).ok());
    if short.clone().all(|count| count.is_some()) {
        return Ok(array(py, short.map(|count| count.unwrap_or(0).to_ne_bytes()))?.into_any());
    }
    let long = PyList::empty(py);
    counts.iter().try_for_each(|&count| long.append(integer(py, count)?))?;
    Ok(long.into_any())
}
