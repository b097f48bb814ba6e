//! The native half of the Python package, `framewright._native`.
//!
//! It takes paths and JSON texts, and returns the JSON that the command line prints. The Python half
//! gives those their types. All work goes through [`job`], which releases the GIL and heeds Ctrl-C.

mod building;
mod failure;
mod job;
mod model;
mod parsing;
mod results;

use std::ffi::OsString;
use std::panic::catch_unwind;

use pyo3::prelude::*;

/// The exit status of a Rust program that panics.
const PANICKED: u8 = 101;

/// Runs the `framewright` command, and returns its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, args: Vec<OsString>) -> u8 {
    py.detach(|| catch_unwind(|| framewright::run_arguments(args)).unwrap_or(PANICKED))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<model::Model>()?;
    module.add_class::<model::Generator>()?;
    module.add_function(wrap_pyfunction!(building::build, module)?)?;
    module.add_function(wrap_pyfunction!(parsing::parse, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}
