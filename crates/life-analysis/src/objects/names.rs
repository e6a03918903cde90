//! Common names.

use life_model::point::Point;
use life_model::rule::Table;
use life_patterns::builtin::{builtin, builtins, is_same_name};
use life_patterns::format::apgcode;
use life_patterns::pattern::Pattern;

use super::code::least_code;
use super::evolution::Evolution;
use crate::lab::{Lab, population};
use crate::meter::Budgeted;
use crate::options::{AnalysisOptions, MaxTime};
use crate::shape::Shape;

/// After its heading, a line for each named periodic pattern of B3/S23: its apgcode, a space and its name.
const NAMES: &str = include_str!("names.txt");

/// An object keeps its name under any rule in which it evolves exactly as it does in Life.
pub(crate) fn name_of_code(lab: &Lab, code: &str, period: u64) -> Budgeted<Option<&'static str>> {
    let Some(name) = name_in_life(code) else { return Ok(None) };
    if !lab.is_life() {
        // Only an apgcode spells cells that can be tried.
        if !code.starts_with('x') {
            return Ok(None);
        }
        let (life, mut evolution) = (Table::life(), Evolution::new(lab));
        let cells = apgcode::decode(code)?.into_iter().map(|(x, y)| Point::new(x, y));
        let mut phase = Shape::collect(&lab.meter, cells)?;
        for _ in 0..period {
            let next = phase.step(&life)?;
            if next != evolution.after(&phase)? {
                return Ok(None);
            }
            phase = next;
        }
    }
    Ok(Some(name))
}

fn name_in_life(code: &str) -> Option<&'static str> {
    let key = format!("\n{code} ");
    NAMES[memchr::memmem::find(NAMES.as_bytes(), key.as_bytes())? + key.len()..].lines().next()
}

/// The [built-in](builtin) pattern of this name, or else the object that [`identify`](crate::identify) and
/// [`census`](crate::census) call so. Letter case and punctuation do not matter.
///
/// ```
/// assert_eq!(life_core::library::named("Long boat").unwrap().population(), 7);
/// ```
pub fn named(name: &str) -> Option<Pattern> {
    builtin(name).map(|entry| entry.pattern()).or_else(|| {
        let (code, name) = named_codes().find(|(_, known)| is_same_name(known, name))?;
        Some(code.parse::<Pattern>().expect("the tests read every code").with_name(name))
    })
}

/// Every name that [`named`] knows, the built-in patterns' first.
pub fn names() -> impl Iterator<Item = &'static str> {
    let objects = named_codes().map(|(_, name)| name).filter(|name| builtin(name).is_none());
    builtins().iter().map(|entry| entry.name()).chain(objects)
}

fn named_codes() -> impl Iterator<Item = (&'static str, &'static str)> {
    NAMES.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '))
}

/// The name of the built-in pattern that has these cells, in any orientation, and this rule.
pub(crate) fn name_of_pattern(pattern: &Pattern) -> Option<&'static str> {
    // It needs no share of the run's budget, which may be spent, since a built-in pattern is small.
    let lab =
        Lab::new(pattern.rule(), &AnalysisOptions { max_time: MaxTime::Unlimited, ..Default::default() });
    let code = |pattern: &Pattern| least_code(&lab, &lab.shape(&pattern.centred()).ok()?).ok();
    let sides = |pattern: &Pattern| pattern.bounds().map(|area| area.width + area.height);
    let is_same = |known: Pattern| {
        known.rule() == pattern.rule()
            && population(&known) == population(pattern)
            && sides(&known) == sides(pattern)
            && code(&known).is_some_and(|known| Some(known) == code(pattern))
    };
    builtins().iter().find(|entry| is_same(entry.pattern())).map(|entry| entry.name())
}
