//! `life render`.

use std::path::PathBuf;

use clap::{ValueEnum, ValueHint};
use life_core::{Int, Pattern, Rect, Settings, Simulation};
use life_picture::numbers::power_of_two;
use life_picture::{Animation, Framing, Projection, Theme, write_png, write_svg};

use crate::cli::failure::{Failure, Outcome};
use crate::cli::messages::note;
use crate::cli::parse;
use crate::cli::picture::theme_parser;
use crate::cli::progress::Progress;
use crate::cli::source::PatternArgs;
use crate::cli::target::Target;

/// Make a picture or an animation
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life render acorn -g 5206 -o acorn.png
  life render gosper-gun -g 90 --frames 30 --region -2,-2,44,30 -o gun.gif")]
pub struct Args {
    #[command(flatten)]
    pattern: PatternArgs,

    /// A .png, .svg or .gif file, or - for standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,

    /// The kind of picture, whatever the extension
    #[arg(long, value_name = "KIND", ignore_case = true)]
    to: Option<Kind>,

    /// Advance by N generations first
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse::count, allow_negative_numbers = true)]
    generations: Int,

    /// The frames of a GIF [default: one whole period, or else 120]
    #[arg(long, value_name = "N", value_parser = parse::small_positive_count::<u16>)]
    frames: Option<u16>,

    /// The generations from one frame to the next
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse::positive_count)]
    step: Int,

    /// Frames a second
    #[arg(long, value_name = "N", default_value = "12", value_parser = clap::value_parser!(u8).range(1..=50))]
    fps: u8,

    /// The cells to show [default: all that live in any frame]
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse::region, allow_hyphen_values = true)]
    region: Option<Rect>,

    /// The largest picture, in pixels; a pattern that is larger is shaded by density [default: 1080x1080]
    #[arg(long, value_name = "WxH", value_parser = parse::dimensions)]
    size: Option<(u64, u64)>,

    /// The side of a cell
    #[arg(long, value_name = "PIXELS", conflicts_with = "size", value_parser = clap::value_parser!(u64).range(1..=1024))]
    cell_size: Option<u64>,

    /// Draw grid lines [default: if cells are 6 pixels or more]
    #[arg(long, overrides_with = "no_grid")]
    grid: bool,

    /// Draw no grid lines
    #[arg(long)]
    no_grid: bool,

    /// The colours, but for those that the rule gives its states [default: dark, or a rule file's background]
    #[arg(long, ignore_case = true, value_parser = theme_parser())]
    theme: Option<Theme>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    Png,
    Svg,
    Gif,
}

impl Args {
    pub fn run(self) -> Outcome {
        let (kind, target) = (self.kind()?, Target::new(&self.output)?);
        let mut settings = self.pattern.options.settings();
        let first = self.advance(self.pattern.load()?.pattern, &settings)?;
        let mut animation =
            Animation { frames: self.frames, step: self.step.clone(), frames_per_second: self.fps };
        let bounds = if kind == Kind::Gif && (self.frames.is_none() || self.region.is_none()) {
            // The first frame is kept for the second run.
            let mut settings = settings.clone();
            settings.max_memory = settings.max_memory.saturating_sub(first.memory());
            let (mut simulation, _progress) = start(first.clone(), settings.clone(), &animation.span())?;
            animation.measure(&first, &mut simulation, settings.max_memory)?
        } else {
            first.bounds()
        };
        let projection = Projection::new(&first, bounds, &self.framing())?;
        if kind == Kind::Gif {
            settings.max_memory = Animation::memory_left(&projection, settings.max_memory)?;
        }
        if projection.scale() > 0 {
            let side = power_of_two(projection.scale(), |side| side.to_string());
            note(format_args!("the picture is shaded by density, in squares of {side} cells a side"));
        }
        target.save(|sink| match kind {
            Kind::Png => Ok(write_png(sink, &projection, self.theme, &first)?),
            Kind::Svg => Ok(write_svg(sink, &projection, self.theme, &first)?),
            Kind::Gif => {
                let (mut simulation, _progress) = start(first, settings, &animation.span())?;
                Ok(animation.write_gif(sink, &projection, self.theme, &mut simulation)?)
            }
        })
    }

    fn kind(&self) -> Outcome<Kind> {
        let named = match self.output.extension() {
            Some(extension) => Kind::from_str(&extension.to_string_lossy(), true).ok(),
            None if self.frames.is_some() => Some(Kind::Gif),
            None => Some(Kind::Png),
        };
        match self.to.or(named) {
            None => {
                Err(Failure::usage("pictures are written as .png, .svg or .gif").about(self.output.display()))
            }
            Some(Kind::Png | Kind::Svg) if self.frames.is_some_and(|frames| frames > 1) => {
                Err(Failure::usage("only a GIF has more than one frame").with_hint("name a .gif file"))
            }
            Some(kind) => Ok(kind),
        }
    }

    fn advance(&self, pattern: Pattern, settings: &Settings) -> Outcome<Pattern> {
        if self.generations.is_zero() {
            return Ok(pattern);
        }
        let (mut simulation, _progress) = start(pattern, settings.clone(), &self.generations)?;
        simulation.advance(&self.generations)?;
        Ok(simulation.snapshot()?)
    }

    fn framing(&self) -> Framing {
        Framing {
            region: self.region.clone(),
            size: self.size,
            cell_pixels: self.cell_size,
            grid_lines: (self.grid || self.no_grid).then_some(self.grid),
        }
    }
}

fn start(pattern: Pattern, settings: Settings, generations: &Int) -> Outcome<(Simulation, Progress)> {
    let simulation = Simulation::with_settings(pattern, settings)?;
    let progress = Progress::of_simulation(simulation.monitor(), Some(simulation.generation() + generations));
    Ok((simulation, progress))
}
