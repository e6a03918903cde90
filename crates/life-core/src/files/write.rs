//! Writing any format. An apgcode says how a pattern behaves, so this stands above formats and analysis.

use std::io::Write;

use life_analysis::{AnalysisOptions, Limit, identify};
use life_model::error::{Error, Result};
use life_model::limits::Limits;
use life_patterns::format::{self, Format};
use life_patterns::pattern::Pattern;

/// How to [`write_with`].
#[derive(Clone, Debug, Default)]
pub struct WriteOptions {
    /// The memory is for the pattern and the writer's work together. Only [`Format::Apgcode`], which needs a search
    /// for a period, can be cancelled. The others are always written, so that work which was cancelled can be saved.
    pub limits: Limits,
    /// For an apgcode, as [`AnalysisOptions::marks_are_cells`].
    pub marks_are_cells: bool,
}

impl From<Limits> for WriteOptions {
    fn from(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }
}

/// Writes a pattern. It does its own buffering, and flushes. See [`check_write`](crate::check_write) for
/// what is lost.
///
/// For [`Format::Apgcode`] it runs [`identify`], and fails unless the pattern recurs.
pub fn write(pattern: &Pattern, format: Format, out: impl Write) -> Result<()> {
    write_with(pattern, format, out, &WriteOptions::default())
}

/// Like [`write()`], with options.
pub fn write_with(
    pattern: &Pattern,
    format: Format,
    mut out: impl Write,
    options: &WriteOptions,
) -> Result<()> {
    if format != Format::Apgcode {
        return format::write_cells(pattern, format, &mut out, options.limits.budget());
    }
    writeln!(out, "{}", apgcode(pattern, options)?)?;
    Ok(out.flush()?)
}

fn apgcode(pattern: &Pattern, options: &WriteOptions) -> Result<String> {
    let budget =
        AnalysisOptions { marks_are_cells: options.marks_are_cells, ..options.limits.clone().into() };
    let identity = identify(pattern, &budget)?;
    match identity.apgcode {
        Some(code) if ["xs", "xp", "xq"].iter().any(|prefix| code.starts_with(prefix)) => Ok(code),
        _ if identity.population.is_some() => Err(Error::too_large(
            "the pattern is too large for an apgcode to spell its cells; write it as RLE",
        )),
        None if identity.limit == Some(Limit::Memory) => {
            Err(options.limits.budget().exceeded("the search for the pattern's apgcode"))
        }
        _ => Err(Error::unsupported(
            "an apgcode spells a still life, oscillator or spaceship, and this pattern was not found to be \
             one; write it as RLE",
        )),
    }
}
