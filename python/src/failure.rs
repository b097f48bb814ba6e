//! Chooses the Python exception for each of the library's errors.

use std::any::Any;
use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use framewright::BuildError;
use framewright_pipeline::Error as MiningError;
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// The names in Python's `errno`, from which `OSError` chooses its subclass.
const ERRNO_NAMES: [(ErrorKind, &str); 8] = [
    (ErrorKind::NotFound, "ENOENT"),
    (ErrorKind::PermissionDenied, "EACCES"),
    (ErrorKind::AlreadyExists, "EEXIST"),
    (ErrorKind::IsADirectory, "EISDIR"),
    (ErrorKind::NotADirectory, "ENOTDIR"),
    (ErrorKind::InvalidFilename, "ENAMETOOLONG"),
    (ErrorKind::ReadOnlyFilesystem, "EROFS"),
    (ErrorKind::StorageFull, "ENOSPC"),
];

/// An exception that is yet to be made, since that needs the GIL.
pub enum Failure {
    /// The system could not read or write a file.
    File { path: PathBuf, kind: ErrorKind, message: String },
    /// The input or an option is at fault.
    Value(String),
    /// An outside parser, the machine or this program is at fault.
    Runtime(String),
}

impl Failure {
    fn new(error: &impl Display, io_failure: Option<(&Path, ErrorKind)>) -> Failure {
        let message = error.to_string();
        match io_failure {
            Some((path, kind)) => Failure::File { path: path.to_owned(), kind, message },
            None => Failure::Value(without_line(message)),
        }
    }

    fn of_mining(error: &MiningError) -> Failure {
        match (error, error.io_failure()) {
            (MiningError::Parser(_) | MiningError::Threads(_), None) => {
                Failure::Runtime(error.to_string())
            }
            (_, io_failure) => Failure::new(error, io_failure),
        }
    }

    pub fn of_panic(panic: Box<dyn Any + Send>) -> Failure {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a thread panicked");
        Failure::Runtime(format!("this is a bug in Framewright: {text}"))
    }
}

/// A dict has a name such as `<events[3]>`. It is one record on one line, so their numbers say nothing.
pub fn without_line(message: String) -> String {
    match message.strip_prefix('<').and_then(|rest| rest.split_once(">:1: ")) {
        Some((name, cause)) => format!("{name}: {}", cause.trim_start_matches("statement 1: ")),
        None => message,
    }
}

impl From<framewright::Error> for Failure {
    fn from(error: framewright::Error) -> Failure {
        Failure::new(&error, error.io_failure())
    }
}

impl From<MiningError> for Failure {
    fn from(error: MiningError) -> Failure {
        Failure::of_mining(&error)
    }
}

impl From<BuildError> for Failure {
    fn from(error: BuildError) -> Failure {
        let other = || Failure::new(&error, error.io_failure());
        error.mining_error().map_or_else(other, Failure::of_mining)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Runtime(error.to_string())
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Failure {
        Failure::Runtime(error.to_string())
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> PyErr {
        match failure {
            Failure::File { path, kind, message } => {
                match ERRNO_NAMES.iter().find(|(own, _)| *own == kind) {
                    Some((_, name)) => os_error(name, path).unwrap_or_else(|error| error),
                    None => PyOSError::new_err(message),
                }
            }
            Failure::Value(message) => PyValueError::new_err(message),
            Failure::Runtime(message) => PyRuntimeError::new_err(message),
        }
    }
}

/// The exception that Python's own `open` would raise, with its `errno` and `filename`.
fn os_error(errno_name: &str, path: PathBuf) -> PyResult<PyErr> {
    Python::attach(|py| {
        let errno: i32 = py.import("errno")?.getattr(errno_name)?.extract()?;
        let cause: String = py.import("os")?.call_method1("strerror", (errno,))?.extract()?;
        Ok(PyOSError::new_err((errno, cause, path.into_os_string())))
    })
}
