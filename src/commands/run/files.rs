//! The files that a run writes.

use std::path::Path;

use life_core::files::Format;

use super::checkpoint::Checkpoint;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::output::{Output, OutputArgs};
use crate::cli::picture::plot_target;
use crate::cli::target::Target;

/// Checked before any time is spent: each can be written, and none would overwrite another.
pub struct Files {
    pub output: Option<Output>,
    pub plot: Option<Target>,
    pub checkpoint: Option<Output>,
}

impl Files {
    pub fn new(output: &OutputArgs, plot: Option<&Path>, checkpoint: Option<&Path>) -> Outcome<Self> {
        let files = Self {
            output: output.if_wanted()?,
            plot: plot.map(plot_target).transpose()?,
            checkpoint: checkpoint.map(Checkpoint::output).transpose()?,
        };
        files.check_apart()?;
        Ok(files)
    }

    pub fn is_empty(&self) -> bool {
        self.targets().next().is_none()
    }

    pub fn take_stdout(&self) -> bool {
        self.targets().any(|(_, target)| target.is_stdout())
    }

    /// Each with the option that named it.
    fn targets(&self) -> impl Iterator<Item = (&'static str, &Target)> {
        let [output, checkpoint] = [&self.output, &self.checkpoint].map(|file| Some(&file.as_ref()?.target));
        [("-o", output), ("--checkpoint", checkpoint), ("--plot", self.plot.as_ref())]
            .into_iter()
            .filter_map(|(option, target)| Some((option, target?)))
    }

    fn check_apart(&self) -> Outcome {
        // Such an output is as good a checkpoint as the one that it replaces.
        let output_resumes = self
            .output
            .as_ref()
            .is_some_and(|output| matches!(output.format, Format::Rle | Format::Macrocell));
        let (mut targets, stdout) = (Vec::from_iter(self.targets()), Target::new(Path::new("-"))?);
        if !self.take_stdout() {
            targets.push(("standard output", &stdout));
        }
        for (index, &(first, target)) in targets.iter().enumerate() {
            for &(second, other) in &targets[index + 1..] {
                let is_harmless = (first, second) == ("-o", "--checkpoint") && output_resumes;
                if target.collides_with(other) && !is_harmless {
                    return Err(Failure::usage(format_args!(
                        "{first} and {second} would both write to {target}"
                    ))
                    .with_hint("give each a file of its own"));
                }
            }
        }
        Ok(())
    }
}
