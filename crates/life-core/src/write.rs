//! Writing any format. An apgcode says how a pattern behaves, so this stands above formats and analysis.

use std::io::Write;

use crate::analysis::{AnalysisOptions, identify};
use crate::error::{Error, Result};
use crate::format::{self, Format};
use crate::memory::{Budget, default_memory_limit};
use crate::pattern::Pattern;

/// Writes a pattern. It does its own buffering, and flushes. See [`check_write`](crate::check_write) for
/// what is lost.
///
/// For [`Format::Apgcode`] it runs [`identify`], and fails unless the pattern recurs.
pub fn write(pattern: &Pattern, format: Format, out: impl Write) -> Result<()> {
    write_within(pattern, format, out, default_memory_limit())
}

/// Like [`write()`], with a limit on the bytes for the pattern and the writer's tables together.
pub fn write_within(pattern: &Pattern, format: Format, mut out: impl Write, max_memory: u64) -> Result<()> {
    if format != Format::Apgcode {
        return format::write_cells(pattern, format, &mut out, Budget::new(max_memory));
    }
    writeln!(out, "{}", apgcode(pattern, max_memory)?)?;
    Ok(out.flush()?)
}

fn apgcode(pattern: &Pattern, max_memory: u64) -> Result<String> {
    let mut options = AnalysisOptions::default();
    options.settings.max_memory = max_memory;
    let identity = identify(pattern, &options)?;
    match identity.apgcode {
        Some(code) if ["xs", "xp", "xq"].iter().any(|prefix| code.starts_with(prefix)) => Ok(code),
        _ if identity.population.is_some() => Err(Error::too_large(
            "the pattern is too large for an apgcode to spell its cells; write it as RLE",
        )),
        _ => Err(Error::unsupported(
            "an apgcode spells a still life, oscillator or spaceship, and this pattern was not found to be \
             one; write it as RLE",
        )),
    }
}
