//! An executor of Python's, as the library needs one; and the running of its tasks.

use std::path::{Path, PathBuf};

use lastpeg::explore::Executor;
use pyo3::prelude::*;

use crate::work::{Budget, Link, run};

/// Calls the methods of `lastpeg._executor.Tasks`, on the thread that waits for the search.
pub struct Tasks<'a>(pub &'a Link);

impl Tasks<'_> {
    fn call<T: for<'py> FromPyObjectOwned<'py, Error = PyErr> + Send + 'static>(
        &self,
        call: impl for<'py> FnOnce(&Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> + Send + 'static,
    ) -> lastpeg::Result<T> {
        self.0.ask(move |tasks| call(tasks)?.extract())
    }
}

impl Executor for Tasks<'_> {
    fn workers(&self, folder: &Path) -> lastpeg::Result<usize> {
        let folder = folder.to_owned();
        self.call(move |tasks| tasks.call_method1("workers", (folder,)))
    }

    fn submit(&self, folder: &Path, count: usize) -> lastpeg::Result<()> {
        let folder = folder.to_owned();
        self.0.ask(move |tasks| tasks.call_method1("begin_round", (folder, count)).map(drop))
    }

    fn results(&self) -> lastpeg::Result<Vec<(usize, String)>> {
        self.call(|tasks| tasks.call_method0("results"))
    }
}

#[pyclass(module = "lastpeg._engine")]
#[derive(Default)]
pub struct Worker(lastpeg::explore::Worker);

#[pymethods]
impl Worker {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn run(
        &mut self,
        py: Python,
        folder: PathBuf,
        number: usize,
        budget: Budget,
    ) -> PyResult<String> {
        run(py, |link| Ok(self.0.run(&folder, number, budget.begin(link))))
    }
}
