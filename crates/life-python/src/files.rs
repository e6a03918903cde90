//! Where patterns come from, and the bytes that they are saved as.

use std::io::Read;
use std::path::{Path, PathBuf};

use life_core::Settings;
use life_core::files::{Format, ReadOptions, WriteOptions};
use life_core::soups::{Soup, Symmetry};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use crate::convert::{Failure, Outcome, with_keywords};
use crate::memory::File;
use crate::pattern::Pattern;
use crate::rule::{self, Rule};
use crate::work::{Call, Limits};

/// A text of no more bytes is read in a moment.
const SHORT_TEXT: usize = 1 << 12;

/// A pattern, the warnings about it, and what its file held.
type Loaded = (Pattern, Vec<String>, Original);

/// What a file held when it was read.
#[pyclass(frozen, module = "life_core._native")]
pub struct Original(life_core::files::Original);

#[pymethods]
impl Original {
    fn format_for(&self, implied: &str) -> Outcome<String> {
        Ok(self.0.format_for(implied.parse()?).to_string())
    }

    fn saved_over(&self) -> Self {
        let mut original = self.0.clone();
        original.forget_contents();
        Self(original)
    }

    fn losses(&self, rule: &Rule, format: &str) -> Outcome<Vec<String>> {
        Ok(self.0.losses(&rule.0, format.parse()?))
    }
}

/// The arguments of `read`.
#[derive(FromPyObject)]
pub struct Reading {
    rule: Option<Py<Rule>>,
    format: Option<String>,
    symbols: Option<String>,
    keep_states: bool,
}

impl Reading {
    fn load(self, input: impl Read, file: Option<&Path>, settings: Settings) -> life_core::Result<Loaded> {
        let mut options = ReadOptions::default();
        options.rule = self.rule.as_ref().map(|rule| rule.get().0.clone());
        options.format = self.format.as_deref().map(str::parse).transpose()?;
        (options.rule_folders, options.symbols) = (rule::folders(file), self.symbols);
        options.limits = settings.limits;
        let loaded = life_core::files::read(input, &options)?;
        let (original, mut pattern, mut warnings) = (loaded.original(), loaded.pattern, loaded.warnings);
        if !self.keep_states && pattern.rule().without_marks().is_some() {
            warnings.push("the pattern's marks and walls were dropped; keep_states=True keeps them".into());
            pattern = pattern.without_marks()?;
        }
        Ok((Pattern(pattern), Vec::from_iter(warnings.into_iter().map(with_keywords)), Original(original)))
    }
}

#[pyfunction]
pub fn parse(py: Python, text: PyBackedBytes, reading: Reading) -> Outcome<Loaded> {
    Call::new(&Limits::default())
        .brief_if(text.len() <= SHORT_TEXT)
        .run(py, move |settings| Ok(reading.load(&text[..], None, settings)?))
}

#[pyfunction]
pub fn read(py: Python, path: PathBuf, reading: Reading, limits: Limits) -> Outcome<Loaded> {
    Call::new(&limits).run(py, move |settings| {
        let loaded = std::fs::File::open(&path)
            .map_err(Into::into)
            .and_then(|file| reading.load(file, Some(&path), settings));
        loaded.map_err(|error| Failure::worded(&error, format!("{}: {error}", path.display())))
    })
}

#[pyfunction]
pub fn named(name: &str) -> Option<Pattern> {
    life_core::library::named(name).map(Pattern)
}

#[pyfunction]
pub fn names() -> Vec<&'static str> {
    life_core::library::names().collect()
}

#[pyfunction]
pub fn soup(py: Python, width: u64, height: u64, seed: u64, density: f64) -> Outcome<Pattern> {
    let soup = Soup::new(width, height).with_seed(seed).with_density(density);
    Call::new(&Limits::default())
        .brief_if(width.max(height) <= 1024)
        .run(py, move |settings| Ok(Pattern(soup.with_max_memory(settings.limits.max_memory).pattern()?)))
}

#[pyfunction]
pub fn soup_by_id(id: &str, symmetry: &str, rule: &Rule) -> Outcome<Pattern> {
    Ok(Pattern(symmetry.parse::<Symmetry>()?.soup_under(id, &rule.0).with_rule(Default::default())))
}

/// What the format would lose.
#[pyfunction]
pub fn check_write(py: Python, pattern: &Pattern, format: &str, is_gzipped: bool) -> Outcome<Vec<String>> {
    let format = format.parse()?;
    pattern.with(py, &[], move |pattern, _| {
        let gzip_warning = life_core::files::check_gzip(&pattern, format).filter(|_| is_gzipped);
        Ok(life_core::files::check_write(&pattern, format)?
            .into_iter()
            .chain(gzip_warning)
            .map(with_keywords)
            .collect())
    })
}

#[pyfunction]
pub fn write<'py>(py: Python<'py>, pattern: &Pattern, format: &str) -> Outcome<Bound<'py, PyBytes>> {
    let (format, cells, limits) = (format.parse()?, pattern.0.clone(), Limits::default());
    // Other formats follow the area, or need the period.
    let follows_cells = matches!(format, Format::Rle | Format::Macrocell);
    let call = if follows_cells { Call::new(&limits).on(&[&cells]) } else { Call::new(&limits) };
    let file = call.run(py, move |settings| {
        let (mut file, mut options) = (File::new(&settings), WriteOptions::default());
        options.limits = settings.limits;
        life_core::files::write_with(&cells, format, &mut file, &options)?;
        Ok(file)
    })?;
    Ok(file.into_bytes(py)?)
}
