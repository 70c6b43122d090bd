//! `lastpeg._engine`: the library for Python. Records cross as JSON and arrays as bytes; the package gives
//! them their types. `_engine.pyi` has the signatures.

mod accordion;
mod executor;
mod pools;
mod positions;
mod puzzle;
mod solver;
mod work;

#[pyo3::pymodule]
mod _engine {
    #[pymodule_export]
    use super::accordion::{CardRow, interval, odds, simulate, solve_rows};
    #[pymodule_export]
    use super::executor::Worker;
    #[pymodule_export]
    use super::pools::{set_task_threads, set_threads};
    #[pymodule_export]
    const VERSION: &str = lastpeg::base::VERSION;
    #[pymodule_export]
    use super::puzzle::PegPuzzle;
    #[pymodule_export]
    use super::solver::PegSolver;
    #[pymodule_export]
    use super::work::Undecided;

    #[pymodule_init]
    fn init(module: &pyo3::Bound<pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        set_threads(module.py(), 0)
    }
}
