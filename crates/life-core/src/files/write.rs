//! Writing any format. An apgcode says how a pattern behaves, so this stands above formats and analysis.

use std::io::{self, Write};
use std::time::Duration;

use flate2::Compression;
use flate2::write::GzEncoder;
use life_analysis::{AnalysisOptions, MaxTime, Resource, identify};
use life_model::error::{Error, Result};
use life_model::limits::Limits;
use life_model::monitor::Monitor;
use life_patterns::format::{self, Format, Warning};
use life_patterns::pattern::Pattern;

/// How to [`write()`]. A [`Format`] alone will do in its place.
#[derive(Clone, Debug)]
pub struct WriteOptions {
    /// The format.
    pub format: Format,
    /// Whether to compress it.
    pub gzip: bool,
    /// For an apgcode, as [`AnalysisOptions::marks_are_cells`].
    pub marks_are_cells: bool,
    /// The memory is for the pattern and the writer's work together.
    pub limits: Limits,
}

impl From<Format> for WriteOptions {
    fn from(format: Format) -> Self {
        Self { format, gzip: false, marks_are_cells: false, limits: Limits::default() }
    }
}

/// Says what [`write()`] would do, without writing: the error that would refuse the pattern, or else the warnings.
///
/// A rule, grid or generation that the format cannot hold is a warning, and states that it cannot hold are an error.
/// Whether a pattern has an apgcode is found out only by writing it.
pub fn check_write(pattern: &Pattern, options: impl Into<WriteOptions>) -> Result<Vec<Warning>> {
    let WriteOptions { format, gzip, .. } = options.into();
    format::check_cells(pattern, format, gzip)
}

/// Writes a pattern. It does its own buffering, and flushes. See [`check_write`] for what is lost.
///
/// For [`Format::Apgcode`] it runs [`identify`], and fails unless the pattern recurs.
pub fn write(pattern: &Pattern, options: impl Into<WriteOptions>, mut out: impl Write) -> Result<()> {
    let options = options.into();
    let monitor = &options.limits.monitor;
    let mut out = Stoppable(&mut out, monitor);
    let outcome = match options.gzip {
        true => write_packed(pattern, &options, &mut out),
        false => write_plain(pattern, &options, &mut out),
    };
    outcome.or_else(|error| monitor.check("writing").and(Err(error)))
}

fn write_packed(pattern: &Pattern, options: &WriteOptions, out: &mut dyn Write) -> Result<()> {
    // Higher levels take several times as long on a soup and save little.
    let mut packed = GzEncoder::new(out, Compression::new(3));
    write_plain(pattern, options, &mut packed)?;
    Ok(packed.finish()?.flush()?)
}

fn write_plain(pattern: &Pattern, options: &WriteOptions, out: &mut dyn Write) -> Result<()> {
    if options.format != Format::Apgcode {
        return format::write_cells(pattern, options.format, out, options.limits.budget());
    }
    writeln!(out, "{}", apgcode(pattern, options)?)?;
    Ok(out.flush()?)
}

/// A writer that fails once its monitor is cancelled.
pub(super) struct Stoppable<'a>(pub &'a mut dyn Write, pub &'a Monitor);

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check("writing").map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn apgcode(pattern: &Pattern, options: &WriteOptions) -> Result<String> {
    // A caller cannot ask for longer, so it is a little more than usual.
    let (max_time, marks_are_cells) = (MaxTime::Of(Duration::from_secs(5)), options.marks_are_cells);
    let budget = AnalysisOptions { max_time, marks_are_cells, ..options.limits.clone().into() };
    let identity = identify(pattern, &budget)?;
    match identity.apgcode() {
        Some(code) if ["xs", "xp", "xq"].iter().any(|prefix| code.starts_with(prefix)) => Ok(code.into()),
        _ if identity.measures().is_some() => Err(Error::too_large(
            "the pattern is too large for an apgcode to spell its cells; write it as RLE",
        )),
        None if identity.limit == Some(Resource::Memory) => {
            Err(options.limits.budget().exceeded("the search for the pattern's apgcode"))
        }
        _ => Err(Error::unsupported(
            "an apgcode spells a still life, oscillator or spaceship, and this pattern was not found to be \
             one; write it as RLE",
        )),
    }
}
