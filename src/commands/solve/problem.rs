//! The options that say what to find.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::{ArgGroup, ValueHint};
use encoding_rs_io::DecodeReaderBytes;
use life_core::solving::{Drawing, Parent, Periodic, Problem, Space};
use life_core::{Pattern, Rect, Transform};

use crate::cli::failure::{Failure, Outcome};
use crate::cli::output::Output;
use crate::cli::parse;
use crate::cli::source::{LoadOptions, PatternArgs, cannot_read};

/// The largest drawing that can be solved is under half of this, in any encoding.
const MOST_DRAWING_BYTES: u64 = 8 << 20;
const PERIODIC: &str = "A still life, oscillator or spaceship";
const PARENT: &str = "A predecessor";

#[derive(clap::Args)]
#[group(skip)]
#[command(group = ArgGroup::new("problem").args(["size", "width", "complete", "parent"]).required(true))]
#[command(group = ArgGroup::new("periodic").args(["size", "width", "complete", "period", "shift"]).multiple(true))]
pub struct ProblemArgs {
    /// Every generation of a period lies in a box of this width and height
    #[arg(long = "box", value_name = "WxH", value_parser = parse::dimensions, help_heading = PERIODIC)]
    size: Option<(u64, u64)>,

    /// The same with W columns and any number of rows, for a ship that moves up or down
    #[arg(long, value_name = "W", value_parser = parse::small_positive_count::<u64>, help_heading = PERIODIC)]
    width: Option<u64>,

    /// The box is this drawing, or - for standard input. O is alive, . is dead and ? is free
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = PERIODIC)]
    pub complete: Option<PathBuf>,

    /// It first recurs after P generations [default: 1]
    #[arg(long, value_name = "P", value_parser = parse::small_positive_count::<u32>, help_heading = PERIODIC)]
    period: Option<u32>,

    /// A period moves it so far right and down [default: 0,0]
    #[arg(long = "move", value_name = "DX,DY", value_parser = shift, allow_hyphen_values = true, help_heading = PERIODIC)]
    shift: Option<(i64, i64)>,

    /// Find what becomes exactly this: a file, - for standard input, a name, an apgcode or RLE
    #[arg(long, value_name = "PATTERN", value_hint = ValueHint::FilePath, help_heading = PARENT)]
    #[arg(conflicts_with_all = ["period", "shift"])]
    parent: Option<PathBuf>,

    /// After K generations [default: 1]
    #[arg(long, value_name = "K", value_parser = parse::small_positive_count::<u32>, help_heading = PARENT)]
    #[arg(conflicts_with = "periodic")]
    back: Option<u32>,

    /// Earlier generations lie in its bounding box, grown by M [default: K + 3, or all of a finite grid]
    #[arg(long, value_name = "M", value_parser = parse::small_count::<u32>, help_heading = PARENT)]
    #[arg(conflicts_with_all = ["periodic", "window"])]
    margin: Option<u32>,

    /// Fix only these cells of it, and leave all else free. With no other option, `none` proves a Garden of Eden
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse::region, allow_hyphen_values = true, help_heading = PARENT)]
    #[arg(conflicts_with = "periodic")]
    window: Option<Rect>,

    /// Every generation is unchanged by flip-x, flip-y, swap-xy, swap-xy-flip, rot180 or rot90. Repeatable
    #[arg(long, value_name = "T", help_heading = "Solutions")]
    symmetry: Vec<Transform>,
}

fn shift(text: &str) -> Result<(i64, i64), String> {
    let (dx, dy) = text.split_once(',').ok_or("write the cells right and down, like 0,1 or -1,-1")?;
    let part =
        |text: &str| parse::coordinate(text.trim())?.to_i64().ok_or_else(|| "it is too far".to_owned());
    Ok((part(dx)?, part(dy)?))
}

impl ProblemArgs {
    /// Fails if saving to `output` would destroy part of the file that the problem came from.
    pub fn load(&self, options: &LoadOptions, output: Option<&mut Output>) -> Outcome<Problem> {
        let symmetries = self.symmetry.clone();
        if let Some(parent) = &self.parent {
            let target = PatternArgs { pattern: parent.clone(), options: options.clone() }
                .load_before_saving(output)?;
            let (back, margin, window) = (self.back.unwrap_or(1), self.margin, self.window.clone());
            return Ok(Parent { target, back, margin, window, symmetries }.into());
        }
        let space = match (self.size, &self.complete) {
            (Some((width, height)), _) => Space::Box(width, height),
            (_, Some(file)) => Space::Drawing(read_drawing(file)?),
            _ => Space::Width(self.width.unwrap_or_default()),
        };
        let rule = options.apply_rule(Pattern::default())?.rule().clone();
        let (period, shift) = (self.period.unwrap_or(1), self.shift.unwrap_or_default());
        Ok(Periodic { space, period, shift, symmetries, rule }.into())
    }
}

fn read_drawing(path: &Path) -> Outcome<Drawing> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "standard input".into() } else { path.to_string_lossy() };
    let read = || -> io::Result<Vec<u8>> {
        let input: Box<dyn Read> = if is_stdin { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        DecodeReaderBytes::new(input).take(MOST_DRAWING_BYTES).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let bytes = read().map_err(|error| cannot_read(&name, error))?;
    if bytes.len() as u64 == MOST_DRAWING_BYTES {
        return Err(Failure::new("it is too large for a drawing to complete").about(name));
    }
    String::from_utf8_lossy(&bytes)
        .parse()
        .map_err(|error: life_core::Error| Failure::from(error).about(name))
}
