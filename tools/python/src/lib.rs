//! `lastpeg._engine`: the library for Python. Records cross as JSON and arrays as bytes; the package gives
//! them their types. `_engine.pyi` has the signatures.

mod accordion;
mod positions;
mod puzzle;
mod solver;
mod work;

#[pyo3::pymodule]
mod _engine {
    #[pymodule_export]
    use super::accordion::{CardRow, simulate, solve_rows};
    #[pymodule_export]
    use super::puzzle::PegPuzzle;
    #[pymodule_export]
    use super::solver::PegSolver;
    #[pymodule_export]
    use super::work::{Undecided, set_threads};
}
