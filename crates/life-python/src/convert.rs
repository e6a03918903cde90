//! The library's numbers and errors as Python's.

use std::io;
use std::path::Path;

use life_core::files::ReadOption;
use life_core::{ErrorKind, Int, Rect};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyInt;

/// An integer of any size, on its way in or out.
pub struct Big(pub Int);

impl FromPyObject<'_, '_> for Big {
    type Error = PyErr;

    fn extract(number: Borrowed<PyAny>) -> PyResult<Self> {
        number.extract().map(|number| Self(Int(number)))
    }
}

impl<'py> IntoPyObject<'py> for Big {
    type Target = PyInt;
    type Output = Bound<'py, PyInt>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        self.0.0.into_pyobject(py)
    }
}

/// x, y, width and height.
pub type Area = (Big, Big, Big, Big);

pub fn to_area(Rect { x, y, width, height }: Rect) -> Area {
    (Big(x), Big(y), Big(width), Big(height))
}

pub fn to_rect((x, y, width, height): Area) -> Rect {
    Rect::new(x.0, y.0, width.0, height.0)
}

/// The keyword that sets `option`, with any value.
pub fn keyword(option: ReadOption) -> String {
    match option {
        ReadOption::Format(name) => format!("format={}", name.unwrap_or_default()),
        ReadOption::Rule => "rule=".into(),
        ReadOption::Symbols => "symbols=".into(),
    }
}

/// What will be raised. It can be made without the interpreter's lock.
pub struct Failure(PyErr);

pub type Outcome<T> = Result<T, Failure>;

impl Failure {
    pub fn invalid(message: impl ToString) -> Self {
        Self(PyValueError::new_err(message.to_string()))
    }

    /// As Python's own writing fails: with `errno` and `filename`. Windows has other numbers.
    pub fn of_saving(error: life_core::Error, path: &Path) -> Self {
        const ENOENT: i32 = 2;
        let is_missing = error.io_kind() == Some(io::ErrorKind::NotFound);
        let Some(code) = error.os_code().filter(|_| cfg!(unix)).or(is_missing.then_some(ENOENT)) else {
            return error.into();
        };
        let cause = io::Error::from_raw_os_error(code).to_string();
        Self(PyOSError::new_err((code, cause, path.as_os_str().to_owned())))
    }

    pub fn out_of_memory(message: impl ToString) -> Self {
        Self(PyMemoryError::new_err(message.to_string()))
    }
}

impl From<life_core::Error> for Failure {
    fn from(error: life_core::Error) -> Self {
        let message = error.worded(keyword);
        match (error.kind(), error.io_kind()) {
            (ErrorKind::OutOfMemory, _) => Self::out_of_memory(message),
            (ErrorKind::Io, kind) => io::Error::new(kind.unwrap_or(io::ErrorKind::Other), message).into(),
            (ErrorKind::WouldLose, _) => {
                Self::invalid(message + "; save to another file, or give force=True")
            }
            _ => Self::invalid(message),
        }
    }
}

impl From<life_picture::Error> for Failure {
    fn from(error: life_picture::Error) -> Self {
        match error {
            life_picture::Error::Simulation(error) => error.into(),
            life_picture::Error::Io(error) => error.into(),
            life_picture::Error::OutOfMemory(..) => Self::out_of_memory(error),
            _ => Self::invalid(error),
        }
    }
}

/// PyO3 picks the subclass of `OSError` by the kind, or `MemoryError`.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}
