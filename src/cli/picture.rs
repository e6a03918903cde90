//! What the command line adds to `life_picture`: options, hints, and the file of a plot.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_core::files::extension;
use life_picture::{Error, PopulationChart, Theme};

use super::failure::{Failure, Outcome};
use super::target::Target;

pub fn theme_parser() -> impl TypedValueParser<Value = Theme> {
    PossibleValuesParser::new(Theme::ALL.map(Theme::name))
        .try_map(|name| Theme::named(&name).ok_or("there is no such theme"))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Empty | Error::SideTooLong => Self::usage(error),
            Error::AreaTooLarge(_) => {
                Self::new(error).with_hint("leave out --cell-size to shade by density, or pick a --region")
            }
            Error::OutOfMemory(..) => Self::new(error)
                .with_hint("ask for a smaller --size, or raise the limit with --max-memory SIZE"),
            Error::Simulation(error) => error.into(),
            Error::Io(error) => error.into(),
        }
    }
}

pub fn plot_target(path: &Path) -> Outcome<Target> {
    match extension(path) {
        Some(extension) if extension != "svg" || path.extension().is_some_and(|last| last == "gz") => {
            Err(Failure::usage("a plot is drawn as SVG").about(path.display()).with_hint("name a .svg file"))
        }
        _ => Target::new(path),
    }
}

/// Saves `chart` under a title that names `pattern`.
pub fn save_plot(chart: PopulationChart, target: &Target, pattern: &Path) -> Outcome {
    let name = pattern.file_name().filter(|&name| name != "-").map(|name| name.to_string_lossy());
    let title = name.map_or("Population".into(), |name| format!("Population of {name}"));
    target.save(|sink| Ok(chart.write_svg(sink, &title)?))
}
