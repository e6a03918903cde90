//! The file from which a search for a ship goes on.

use std::fs::File;
use std::io::{BufReader, ErrorKind};
use std::path::Path;
use std::time::{Duration, Instant};

use life_core::solving::{Problem, SolveOptions, Solver};

use crate::cli::analysis::json_line;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::interrupt::OnExit;
use crate::cli::lock::lock;
use crate::cli::messages::{note, warn};
use crate::cli::source::cannot_read;
use crate::cli::target::Target;

pub struct CheckpointFile {
    pub target: Target,
    interval: Duration,
    saved_at: Instant,
    _lock: OnExit,
}

impl CheckpointFile {
    pub fn new(path: &Path, interval: Duration) -> Outcome<Self> {
        let target = Target::new(path)?;
        if !target.is_file() {
            return Err(Failure::usage(format_args!("a checkpoint must be a file, and {target} is not")));
        }
        Ok(Self { _lock: lock(&target)?, target, interval, saved_at: Instant::now() })
    }

    /// Goes on from the file, if there is one. A file that holds anything else is left alone.
    pub fn solver(&self, problem: Problem, options: &SolveOptions) -> Outcome<Solver> {
        let (fresh, name) = (Solver::new(problem.clone(), options)?, self.target.to_string());
        let file = match File::open(self.target.path()) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(fresh),
            opened => opened.map_err(|error| cannot_read(&name, error))?,
        };
        // As `mktemp` leaves it.
        if file.metadata()?.len() == 0 {
            return Ok(fresh);
        }
        let refuse = |failure: Failure| failure.about(&name).with_hint("name another file with --checkpoint");
        let checkpoint = serde_json::from_reader(BufReader::new(file))
            .map_err(|_| refuse(Failure::new("it is no checkpoint of `life solve`")))?;
        let solver = Solver::resume(problem, options, &checkpoint).map_err(|error| refuse(error.into()))?;
        note(format_args!("going on from {name}"));
        Ok(solver)
    }

    pub fn save(&mut self, solver: &Solver) -> Outcome {
        self.saved_at = Instant::now();
        self.target.save(|sink| Ok(sink.write_all(json_line(&solver.checkpoint()).as_bytes())?))
    }

    /// The search matters more than one checkpoint, so it goes on if the disk is full for a while.
    pub fn save_if_due(&mut self, solver: &Solver) {
        if self.saved_at.elapsed() >= self.interval && self.save(solver).is_err() {
            warn(format_args!("cannot write {}; the last checkpoint stands", self.target));
        }
    }
}
