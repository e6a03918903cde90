//! What a run makes of the file that it is to use as its checkpoint: it goes on from it, or leaves it alone.

use std::fs::File;
use std::io::Seek;
use std::path::Path;

use life_core::files::{Format, ReadOptions};
use life_core::{ErrorKind, Int};
use same_file::Handle;

use super::origin;
use super::stamp::{self, Stamped};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::interrupt;
use crate::cli::progress::Progress;
use crate::cli::source::{PatternArgs, cannot_read, soup_size};

/// A run that is about to begin.
pub struct Beginning<'a> {
    pub source: &'a PatternArgs,
    pub start: &'a Stamped,
    /// `None` for the lifespan.
    pub end: Option<&'a Int>,
}

impl Beginning<'_> {
    /// The name of the run.
    pub fn run(&self) -> Outcome<String> {
        let Some(size) = soup_size(&self.source.pattern) else { return Ok(self.start.run()) };
        let (_, label) = self.source.options.soup_recipe(size?);
        Ok(stamp::run_of_soup(&label.comments().concat(), self.start.pattern.rule()))
    }

    /// The checkpoint at `path`, if `run` can go on from it. It fails if saving there would lose anything.
    pub fn resume(&self, run: &str, path: &Path) -> Outcome<Option<Stamped>> {
        let saved = self.progress(run, path)?;
        let origin = origin::beside(path);
        let may_need_origin = self.end.is_none() && saved.as_ref().is_none_or(|saved| saved.origin.is_none());
        if may_need_origin && has_contents(&origin) {
            let is_leftover =
                || Ok::<_, Failure>(self.read(&origin)?.is_some_and(|file| file.stamp.is_some()));
            if is_input(self.source, &origin) || !is_leftover()? {
                self.refuse(&origin, "is in the place where this run would keep its first pattern")?;
            }
        }
        Ok(saved)
    }

    fn progress(&self, run: &str, path: &Path) -> Outcome<Option<Stamped>> {
        let (start, is_input) = (self.start, is_input(self.source, path));
        if is_input && !start.has_false_stamp {
            return Ok(Some(start.clone()));
        }
        if !has_contents(path) {
            return Ok(None);
        }
        // An input with a false stamp was edited, unless it is --rule that makes the difference.
        let Some(saved) = self.read(path)?.filter(|saved| saved.stamp.is_some()) else {
            return if is_input {
                Ok(None)
            } else {
                self.refuse(path, "is there already, and is no checkpoint of this run")
            };
        };
        let generation = saved.generation();
        if saved.run() != run {
            // As after `-o` has replaced the input.
            let is_start = generation == start.generation()
                && stamp::fingerprint(&saved.pattern) == stamp::fingerprint(&start.pattern);
            let why = format!("is the checkpoint of another run, at generation {generation}");
            return if is_start { Ok(None) } else { self.refuse(path, &why) };
        }
        if let Some(end) = self.end.filter(|&end| end < generation) {
            return self.refuse(path, &format!("is at generation {generation}, and this run ends at {end}"));
        }
        Ok((generation >= start.generation()).then_some(saved))
    }

    fn refuse(&self, path: &Path, why: &str) -> Outcome<Option<Stamped>> {
        if self.source.options.force {
            return Ok(None);
        }
        Err(Failure::new(format_args!("{} {why}", path.display()))
            .with_hint("name another checkpoint, or add --force to replace that file"))
    }

    /// `None` if the file holds no pattern.
    fn read(&self, path: &Path) -> Outcome<Option<Stamped>> {
        let (name, mut options) = (path.to_string_lossy(), ReadOptions::default());
        options.limits.max_memory =
            self.source.options.max_memory().saturating_sub(self.start.pattern.memory());
        options.limits.monitor = interrupt::monitor();
        let _progress = Progress::waiting("reading");
        let mut file = File::open(path).map_err(|error| cannot_read(&name, error))?;
        let loaded = life_core::files::read(&file, &options).or_else(|error| {
            // It has the input's comments, and so any script that `--from` overruled there.
            options.format = Some(Format::Rle);
            if error.kind() != ErrorKind::Invalid {
                return Err(error);
            }
            file.rewind()?;
            life_core::files::read(&file, &options)
        });
        match loaded {
            Ok(loaded) => Ok(Some(loaded.pattern.into())),
            Err(error)
                if matches!(error.kind(), ErrorKind::OutOfMemory | ErrorKind::Cancelled | ErrorKind::Io) =>
            {
                Err(Failure::from(error).about(name))
            }
            Err(_) => Ok(None),
        }
    }
}

/// Whether the run reads its pattern from the file at `path`.
pub fn is_input(source: &PatternArgs, path: &Path) -> bool {
    // Opening a pipe again could wait for ever.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if source.pattern == Path::new("-") { Handle::stdin().ok() } else { open(&source.pattern) };
    input.is_some() && input == open(path)
}

/// An empty file, such as `mktemp` makes, has nothing to lose.
fn has_contents(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}
