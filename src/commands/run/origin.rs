//! The pattern that a search for a lifespan began with.
//!
//! A checkpoint of that search may lie beyond the lifespan, and Life cannot run backward. So the origin is kept
//! beside it, as `FILE.start`, and a comment in the checkpoint gives that file's checksum.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use flate2::CrcReader;
use life_core::files::{Format, ReadOptions};
use life_core::{Pattern, Settings, Simulation};

use super::stamp::{Stamp, Stamped};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::output::Output;
use crate::cli::target::Target;

pub enum Origin {
    /// This run begins with it. It has a checksum once it is saved.
    InHand { pattern: Box<Pattern>, checksum: Option<u32> },
    /// This run begins with a checkpoint.
    Earlier { path: PathBuf, checksum: u32 },
}

impl Origin {
    pub fn in_hand(pattern: &Pattern) -> Self {
        Self::InHand { pattern: pattern.clone().into(), checksum: None }
    }

    /// The origin of `start`, which was read from `source`, and may be a copy of `checkpoint`.
    pub fn of(start: &Stamped, source: &Path, checkpoint: Option<&Path>) -> Self {
        let Some(checksum) = start.origin else { return Self::in_hand(&start.pattern) };
        let path = checkpoint.map(beside).filter(|path| holds(path, checksum));
        Self::Earlier { path: path.unwrap_or_else(|| beside(source)), checksum }
    }

    /// Sees that the origin lies beside `checkpoint`, with `spare` bytes for the work, and gives its checksum,
    /// unless `later` is the origin itself.
    pub fn keep(
        &mut self,
        checkpoint: &Path,
        stamp: &Stamp,
        later: &Pattern,
        spare: u64,
    ) -> Outcome<Option<u32>> {
        let place = beside(checkpoint);
        Ok(Some(match self {
            Self::InHand { pattern, checksum } if pattern.generation() == later.generation() => {
                // The file is about to be discarded.
                *checksum = None;
                return Ok(None);
            }
            Self::InHand { checksum: Some(checksum), .. } => *checksum,
            Self::InHand { pattern, checksum } => {
                let output = Output::new(&place, Some(Format::Macrocell))?;
                output.write(&stamp.put_on(pattern, None), spare + pattern.memory())?;
                *checksum.insert(checksum_of(&place)?)
            }
            Self::Earlier { path, checksum } => {
                if *path != place && holds(path, *checksum) {
                    Target::new(&place)?
                        .save(|sink| Ok(io::copy(&mut File::open(&path)?, sink).map(drop)?))?;
                    *path = place;
                }
                *checksum
            }
        }))
    }

    /// The pattern from which to seek the lifespan again, now that `start` or a later one has turned out settled.
    pub fn recall(&mut self, start: &Pattern, settings: &Settings) -> Outcome<Pattern> {
        let Self::Earlier { path, checksum } = self else { return Ok(start.clone()) };
        if !holds(path, *checksum) {
            return Err(Failure::new(format_args!(
                "the pattern has settled, but since when is unknown: {} is missing or changed",
                path.display()
            ))
            .with_hint("put that file back, or give the pattern that the first run began with"));
        }
        let origin = read(path, settings).map_err(|failure| failure.about(path.display()))?;
        if leads_to(&origin, start, settings)? {
            return Ok(origin);
        }
        // The checkpoint was edited, and is a pattern of its own.
        *self = Self::in_hand(start);
        Ok(start.clone())
    }
}

fn leads_to(origin: &Pattern, later: &Pattern, settings: &Settings) -> Outcome<bool> {
    if origin.rule() != later.rule() || origin.generation() > later.generation() {
        return Ok(false);
    }
    let mut simulation = Simulation::with_settings(origin.clone(), settings.clone())?;
    simulation.advance(later.generation() - origin.generation())?;
    Ok(simulation.snapshot()?.same_cells(later)?)
}

/// Removes the origin with this `checksum` from beside a checkpoint that no longer needs it.
pub fn discard(checkpoint: &Path, checksum: u32) {
    let place = beside(checkpoint);
    if holds(&place, checksum) {
        // A file that is left over does no harm.
        let _ = fs::remove_file(place);
    }
}

pub fn beside(checkpoint: &Path) -> PathBuf {
    checkpoint.with_added_extension("start")
}

fn read(path: &Path, settings: &Settings) -> Outcome<Pattern> {
    let options = ReadOptions::from(settings.limits.clone());
    Ok(Stamped::from(life_core::files::read(File::open(path)?, &options)?.pattern).pattern)
}

/// Whether the file at `path` has this checksum.
fn holds(path: &Path, checksum: u32) -> bool {
    path.is_file() && checksum_of(path).is_ok_and(|found| found == checksum)
}

fn checksum_of(path: &Path) -> io::Result<u32> {
    let mut reader = CrcReader::new(File::open(path)?);
    io::copy(&mut reader, &mut io::sink())?;
    Ok(reader.crc().sum())
}
