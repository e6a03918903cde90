//! Keys, patterns, colours and reports, in the shapes that the page draws from.

use life_core::library::Builtin;
use life_picture::Rgb;
use serde::Serialize;

use crate::builtins::{category_of, title_of};
use crate::event::{Report, Row};
use crate::keys::{Binding, Effect, RELOADING};
use crate::model::legend::{Legend, Swatch};

/// A [`Binding`], without the keys that are the browser's.
#[derive(Serialize)]
pub struct PageBinding {
    shown: String,
    label: &'static str,
    effects: Vec<(String, Effect)>,
}

impl PageBinding {
    pub fn new(binding: &Binding) -> Option<Self> {
        let own =
            |keys: &str| Vec::from_iter(keys.split(' ').filter(|key| !RELOADING.contains(key))).join(" ");
        let effects = binding.effects.iter().map(|&(keys, effect)| (own(keys), effect)).collect();
        (!binding.is_for_terminal_only()).then(|| Self {
            shown: own(binding.shown),
            label: binding.label,
            effects,
        })
    }
}

/// A built-in pattern.
#[derive(Serialize)]
pub struct Entry {
    name: &'static str,
    title: String,
    category: &'static str,
    behaviour: String,
    description: &'static str,
    credit: &'static str,
    #[serde(flatten)]
    picture: Thumbnail,
}

impl Entry {
    pub fn new(builtin: &Builtin) -> Self {
        let pattern = builtin.pattern();
        Self {
            name: builtin.name(),
            title: title_of(builtin),
            category: category_of(builtin),
            behaviour: builtin.behaviour(),
            description: builtin.description(),
            credit: builtin.credit(),
            picture: Thumbnail::new(
                pattern.live_states().into_iter().flatten(),
                &Legend::new(pattern.rule()),
            ),
        }
    }
}

#[derive(Serialize)]
struct Thumbnail {
    cells: Vec<(i64, i64)>,
    /// The state of each cell, if there are swatches for them.
    states: Vec<u8>,
    swatches: Vec<PageSwatch>,
}

impl Thumbnail {
    fn new(cells: impl IntoIterator<Item = (i64, i64, u8)>, legend: &Legend) -> Self {
        let (cells, states): (_, Vec<u8>) = cells.into_iter().map(|(x, y, state)| ((x, y), state)).unzip();
        let mut swatches = PageSwatch::all_of(legend);
        swatches.truncate(states.iter().copied().max().unwrap_or(0).into());
        Self { cells, states: if swatches.is_empty() { Vec::new() } else { states }, swatches }
    }
}

/// A [`Swatch`], with its faint and then its full colour for each theme.
#[derive(Serialize)]
pub struct PageSwatch {
    label: String,
    dark: [Rgb; 2],
    light: [Rgb; 2],
}

impl PageSwatch {
    pub fn all_of(legend: &Legend) -> Vec<Self> {
        let for_page = |Swatch { label, dark, light }: &Swatch| Self {
            label: label.clone(),
            dark: [dark.faint, dark.full],
            light: [light.faint, light.full],
        };
        legend.swatches.iter().map(for_page).collect()
    }
}

#[derive(Serialize)]
pub struct PageReport {
    title: String,
    lines: Vec<String>,
    /// Rows of a label, a value and a note, each with its picture.
    table: Vec<([String; 3], Option<Thumbnail>)>,
    offer: Option<String>,
}

impl PageReport {
    pub fn new(Report { title, lines, table, offer }: Report, legend: &Legend) -> Self {
        let row = |Row { label, value, note, picture }| {
            ([label, value, note], (!picture.is_empty()).then(|| Thumbnail::new(picture, legend)))
        };
        Self { title, lines, table: table.into_iter().map(row).collect(), offer }
    }
}
