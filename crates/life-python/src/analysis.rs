//! Identify, census, search and the toolkit. Results go to Python as the keywords of their classes.

use std::time::Duration;

use life_core::analysis::{AnalysisOptions, ObjectCount};
use life_core::soups::{Haul, SearchOptions};
use life_core::{Int, Monitor, Settings};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::convert::{Big, Outcome};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::work::{Call, Limits};

type Record<'py> = Bound<'py, PyDict>;

macro_rules! record {
    ($py:expr, $($key:ident: $value:expr),+ $(,)?) => {{
        let record = PyDict::new($py);
        $(record.set_item(pyo3::intern!($py, stringify!($key)), $value)?;)+
        record
    }};
}

/// The most seconds and generations to look for, and whether marks count as cells.
#[derive(Clone, Copy, FromPyObject)]
pub struct Budget(Option<f64>, Option<u64>, bool);

impl Budget {
    /// Runs an analysis of `subject`, whose progress is the generation that it has reached.
    fn run<T: Send + 'static>(
        self,
        py: Python,
        subject: &Pattern,
        limits: &Limits,
        work: impl FnOnce(&life_core::Pattern, &AnalysisOptions) -> life_core::Result<T> + Send + 'static,
    ) -> Outcome<T> {
        let (Self(seconds, generations, keep_states), mut options) = (self, AnalysisOptions::default());
        options.marks_are_cells = keep_states;
        options.max_time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        options.max_generations = generations.unwrap_or(options.max_generations);
        let (pattern, start) = (subject.0.clone(), subject.0.generation());
        let done = |monitor: &Monitor| (monitor.generation() - start).max(Int::ZERO);
        Call::new(limits).counting(done, None).run(py, move |settings| {
            options.settings = settings;
            Ok(work(&pattern, &options)?)
        })
    }
}

/// A list that may be so long that making it must hear Ctrl-C too.
fn list<'py, T, U: IntoPyObject<'py>>(
    py: Python<'py>,
    items: impl IntoIterator<Item = T>,
    convert: impl Fn(T) -> PyResult<U>,
) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(py);
    items.into_iter().try_for_each(|item| py.check_signals().and_then(|()| list.append(convert(item)?)))?;
    Ok(list)
}

fn objects<'py>(py: Python<'py>, objects: &[ObjectCount]) -> PyResult<Bound<'py, PyList>> {
    list(py, objects, |object| {
        Ok(record!(py, apgcode: &object.apgcode, name: object.name, count: object.count))
    })
}

#[pyfunction]
pub fn identify<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    budget: Budget,
    limits: Limits,
) -> Outcome<Record<'py>> {
    let identity = budget.run(py, pattern, &limits, life_core::analysis::identify)?;
    let (census, range) = (identity.census.as_ref(), identity.population.as_ref());
    Ok(record!(py,
        kind: identity.kind.to_string(),
        period: identity.period,
        dx: identity.displacement.map(|(dx, _)| dx),
        dy: identity.displacement.map(|(_, dy)| dy),
        speed: identity.speed(),
        apgcode: &identity.apgcode,
        name: identity.name,
        min_population: range.map(|range| Big(range.start().clone())),
        max_population: range.map(|range| Big(range.end().clone())),
        heat: identity.heat,
        lifespan: census.and_then(|census| census.lifespan.clone()).map(Big),
        objects: census.map(|census| objects(py, &census.objects)).transpose()?,
        limit: identity.limit.map(|limit| limit.to_string()),
        mod: identity.modulus,
        volatility: identity.volatility,
        symmetry: identity.symmetry.map(|symmetry| symmetry.to_string()),
        min_rule: identity.min_rule.as_ref().map(ToString::to_string),
        max_rule: identity.max_rule.as_ref().map(ToString::to_string),
        emits: identity.emits.as_ref().map(|emits| objects(py, emits)).transpose()?,
        growth_exponent: identity.growth_exponent,
    ))
}

#[pyfunction]
pub fn census<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    budget: Budget,
    limits: Limits,
) -> Outcome<Record<'py>> {
    let census = budget.run(py, pattern, &limits, life_core::analysis::census)?;
    Ok(record!(py,
        objects: objects(py, &census.objects)?,
        lifespan: census.lifespan.map(Big),
        population: census.population.map(Big),
        ending: census.ending.to_string(),
        limit: census.limit.map(|limit| limit.to_string()),
    ))
}

/// The rule and symmetry of the soups, and the most generations and cells for one.
#[derive(FromPyObject)]
pub struct Soups(Py<Rule>, String, Option<u64>, Option<u64>);

impl Soups {
    /// Runs a search of `count` soups, and gives its haul.
    fn search<'py>(
        self,
        py: Python<'py>,
        count: u64,
        limits: &Limits,
        work: impl FnOnce(&SearchOptions) -> life_core::Result<Haul> + Send + 'static,
    ) -> Outcome<Record<'py>> {
        let (Self(rule, symmetry, generations, population), mut options) = (self, SearchOptions::default());
        (options.rule, options.symmetry) = (rule.get().0.clone(), symmetry.parse()?);
        options.max_generations = generations.unwrap_or(options.max_generations);
        options.max_population = population.unwrap_or(options.max_population);
        let symmetry = options.symmetry.to_string();
        let call = Call::new(limits).counting(|monitor| monitor.soups().into(), Some(count.into()));
        let haul = call.run(py, move |settings: Settings| {
            options.settings = settings;
            Ok(work(&options)?)
        })?;
        let objects = list(py, haul.objects, |find| {
            Ok(record!(py, apgcode: find.apgcode, name: find.name, count: find.count, samples: find.samples))
        })?;
        Ok(record!(py,
            soups: haul.soups.end - haul.soups.start,
            symmetry: symmetry,
            objects: objects,
            longest_lived: list(py, haul.longest_lived, |soup| Ok(record!(py, id: soup.id, lifespan: soup.lifespan)))?,
            unsettled: list(py, haul.unsettled, |soup| Ok(record!(py, id: soup.id, limit: soup.limit.to_string())))?,
        ))
    }
}

#[pyfunction]
pub fn search(
    py: Python<'_>,
    root: String,
    first: u64,
    count: u64,
    soups: Soups,
    limits: Limits,
) -> Outcome<Record<'_>> {
    soups.search(py, count, &limits, move |options| {
        life_core::soups::search(&root, first..first + count, options)
    })
}

#[pyfunction]
pub fn search_patterns(
    py: Python<'_>,
    patterns: Vec<Py<Pattern>>,
    soups: Soups,
    limits: Limits,
) -> Outcome<Record<'_>> {
    let patterns = Vec::from_iter(patterns.iter().map(|pattern| pattern.get().0.clone()));
    soups.search(py, patterns.len() as u64, &limits, move |options| {
        life_core::soups::search_patterns(patterns, options)
    })
}

/// Each match as (x, y, transform, phase), and the limit that hid the needle's period.
#[pyfunction]
pub fn find<'py>(
    py: Python<'py>,
    haystack: &Pattern,
    needle: &Pattern,
    budget: Budget,
    limits: Limits,
) -> Outcome<(Bound<'py, PyList>, Option<String>, bool)> {
    let haystack = haystack.0.clone();
    let found = budget.run(py, needle, &limits, move |needle, options| {
        life_core::toolkit::find(needle, &haystack, options)
    })?;
    let matches = list(py, found.matches, |found| {
        Ok((Big(found.bounds.x), Big(found.bounds.y), found.transform.to_string(), found.phase))
    })?;
    Ok((matches, found.limit.map(|limit| limit.to_string()), found.reaches_twisted_edge))
}

#[pyfunction]
pub fn replace(
    py: Python,
    pattern: &Pattern,
    old: &Pattern,
    new: &Pattern,
    budget: Budget,
    limits: Limits,
) -> Outcome<Pattern> {
    let (pattern, new) = (pattern.0.clone(), new.0.clone());
    budget.run(py, old, &limits, move |old, options| {
        life_core::toolkit::replace(&pattern, old, &new, options).map(Pattern)
    })
}

#[pyfunction]
pub fn components<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    keep_states: bool,
    limits: Limits,
) -> Outcome<Bound<'py, PyList>> {
    let pieces =
        Budget(None, None, keep_states).run(py, pattern, &limits, life_core::analysis::components_with)?;
    Ok(list(py, pieces, |piece| Ok(Pattern(piece)))?)
}
