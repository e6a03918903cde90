//! `life render`.

use std::io::Write;
use std::path::PathBuf;

use clap::{ValueEnum, ValueHint};
use life_core::{Int, Pattern, Rect, Settings, Simulation};

use crate::cli::{Failure, Outcome, PatternArgs, Progress, Target, note, parse};
use crate::picture::{Animation, Camera, Framing, Theme, subject, write_png, write_svg};

/// The length of an animation that does not come back to its start sooner.
const DEFAULT_FRAMES: u16 = 120;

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

    /// The colours
    #[arg(long, default_value = "dark", ignore_case = true)]
    theme: Theme,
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
        let settings = self.pattern.options.settings();
        let first = self.advance(self.pattern.load()?.pattern, &settings)?;
        let (frames, bounds) =
            if kind == Kind::Gif { self.rehearse(&first, &settings)? } else { (1, first.bounds()) };
        let mut camera = self.camera(&first, bounds, &settings)?;
        camera.expose_for(&first);
        if camera.scale() > 0 {
            let scale = camera.scale();
            let side = if scale <= 12 { (1 << scale).to_string() } else { format!("2^{scale}") };
            note(format_args!("the picture is shaded by density, in squares of {side} cells a side"));
        }
        target.save(|sink| match kind {
            Kind::Png => write_png(sink, &camera, self.theme, &camera.shoot(&first)),
            Kind::Svg => write_svg(sink, &camera, self.theme, &camera.shoot(&first)),
            Kind::Gif => self.film(sink, &camera, first, frames, settings),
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

    /// Runs through the animation unfilmed, to learn its length and a box that holds every frame.
    fn rehearse(&self, first: &Pattern, settings: &Settings) -> Outcome<(u16, Option<Rect>)> {
        if let (Some(frames), Some(_)) = (self.frames, &self.region) {
            return Ok((frames, None));
        }
        let frames = self.frames.unwrap_or(DEFAULT_FRAMES);
        let (mut simulation, _progress) = start(first.clone(), settings.clone(), &self.span(frames))?;
        let (home, mut all) = (first.bounds(), first.bounds());
        for frame in 1..frames {
            simulation.advance(&self.step)?;
            let bounds = simulation.bounds();
            if self.frames.is_none() && bounds == home && simulation.snapshot()?.same_cells(first)? {
                return Ok((frame, all));
            }
            all = all.into_iter().chain(bounds).reduce(|all, bounds| all.union(&bounds));
        }
        Ok((frames, all))
    }

    fn camera(&self, first: &Pattern, bounds: Option<Rect>, settings: &Settings) -> Outcome<Camera> {
        let (area, margin) =
            self.region.clone().map_or_else(|| subject(first.rule(), bounds), |region| (region, false));
        let grid_lines = (self.grid || self.no_grid).then_some(self.grid);
        let camera = Camera::new(
            &area,
            &Framing { size: self.size, cell_pixels: self.cell_size, grid_lines, margin },
        )?;
        // A byte a pixel for this frame, the last one, the enlargement and the encoder.
        let (width, height) = camera.pixels();
        if (4 * width * height) as u64 > settings.max_memory.saturating_sub(first.memory()) {
            let failure =
                Failure::new(format_args!("a {width}x{height} picture does not fit in the memory limit"));
            return Err(
                failure.with_hint("ask for a smaller --size, or raise the limit with --max-memory SIZE")
            );
        }
        Ok(camera)
    }

    fn film(
        &self,
        sink: &mut dyn Write,
        camera: &Camera,
        first: Pattern,
        frames: u16,
        settings: Settings,
    ) -> Outcome {
        let mut animation = Animation::new(sink, camera, self.theme, self.fps)?;
        animation.add(camera.shoot(&first))?;
        let (mut simulation, _progress) = start(first, settings, &self.span(frames))?;
        for _ in 1..frames {
            simulation.advance(&self.step)?;
            animation.add(camera.shoot(&simulation.snapshot()?))?;
        }
        animation.finish()
    }

    /// The generations from the first frame to the last.
    fn span(&self, frames: u16) -> Int {
        &self.step * u32::from(frames - 1)
    }
}

fn start(pattern: Pattern, settings: Settings, generations: &Int) -> Outcome<(Simulation, Progress)> {
    let simulation = Simulation::with_settings(pattern, settings)?;
    let progress = Progress::of_simulation(simulation.monitor(), Some(simulation.generation() + generations));
    Ok((simulation, progress))
}
