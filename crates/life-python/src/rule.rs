//! Rules.

use life_core::Limits;
use life_core::files::rule_folders;
use pyo3::prelude::*;

use crate::convert::Outcome;
use crate::memory;

#[pyclass(frozen, eq, hash, str = "{0}", module = "life_core._native")]
#[derive(PartialEq, Hash)]
pub struct Rule(pub life_core::Rule);

fn limits() -> Limits {
    Limits::memory(memory::limit(None))
}

#[pymethods]
impl Rule {
    #[new]
    fn new(py: Python, text: &str) -> Outcome<Self> {
        Ok(Self(py.detach(|| life_core::Rule::find_or_open(text, &rule_folders(None), &limits()))?))
    }

    /// The rule that displays as `spelling` and has this [`file_text`](Self::file_text), whatever files there are.
    #[staticmethod]
    fn restore(py: Python, spelling: &str, file_text: Option<&str>) -> Outcome<Self> {
        let grid = spelling.split_once(':').map_or("", |(_, grid)| grid);
        Ok(Self(py.detach(|| match file_text {
            Some(text) => life_core::Rule::from_file_text(text, &limits())?.with_grid_of(grid),
            None => spelling.parse(),
        })?))
    }

    #[getter]
    fn file_text(&self) -> Option<&str> {
        self.0.file_text()
    }

    #[getter]
    fn states(&self) -> u16 {
        self.0.states()
    }

    #[getter]
    fn grid_size(&self) -> (Option<u64>, Option<u64>) {
        self.0.grid_size()
    }

    fn with_marks_of(&self, other: &Self) -> Self {
        Self(self.0.with_marks_of(&other.0))
    }

    fn with_grid(&self, suffix: &str) -> Outcome<Self> {
        Ok(Self(self.0.clone().with_grid_of(suffix)?))
    }
}
