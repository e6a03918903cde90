//! The spelling of grids, as in `:T30+2,20`.

use std::fmt;

use super::grid::{Edges, Grid};
use super::text::split_number;
use crate::error::{Error, Result};

/// The longest side of a bounded grid, as in Golly.
const MAX_SIDE: u32 = 2_000_000_000;

/// One side of a grid as it is written: `30`, `30*` or `30*+1`.
#[derive(Clone, Copy)]
struct Side {
    size: u32,
    is_twisted: bool,
    shift: Option<i64>,
}

impl Side {
    fn parse(text: &str) -> Result<Self> {
        let (digits, rest) = split_number(text);
        let size =
            if digits.is_empty() { Some(0) } else { digits.parse().ok().filter(|&size| size <= MAX_SIDE) };
        let size =
            size.ok_or_else(|| Error::too_large(format!("a grid's side is over the limit of {MAX_SIDE}")))?;
        let shift = match rest.strip_prefix('*').unwrap_or(rest) {
            "" => None,
            shift if shift.starts_with(['+', '-']) => Some(shift.parse().map_err(|_| malformed())?),
            _ => return Err(malformed()),
        };
        Ok(Self { size, is_twisted: rest.starts_with('*'), shift })
    }

    /// The shift, less whole turns. It keeps its sign.
    fn reduced_shift(self) -> i32 {
        self.shift.map_or(0, |shift| (shift % i64::from(self.size.max(1))) as i32)
    }
}

fn malformed() -> Error {
    Error::invalid("a grid is P, T, K, C or S and its size, as in :T100,80")
}

fn require(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(otherwise)) }
}

impl Grid {
    /// Reads the text after the colon.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let text = text.to_ascii_uppercase();
        if text.is_empty() {
            return Ok(Self::default());
        }
        let (letter, sizes) = text.split_at_checked(1).ok_or_else(malformed)?;
        let (width, height) = sizes.split_once([',', 'X']).unwrap_or((sizes, ""));
        let width = Side::parse(width)?;
        let height =
            Side::parse(&if height.is_empty() { width.size.to_string() } else { height.to_owned() })?;
        let grid = Self { width: width.size, height: height.size, edges: edges(letter, width, height)? };
        Ok(if grid.is_unbounded() { Self::default() } else { grid })
    }
}

fn edges(letter: &str, width: Side, height: Side) -> Result<Edges> {
    let is_finite = width.size != 0 && height.size != 0;
    let shifts = [width, height].iter().filter(|side| side.shift.is_some()).count();
    let edges = match letter {
        "P" => Edges::Dead,
        "T" => {
            require(shifts < 2, "a torus is shifted along one side only")?;
            require(shifts == 0 || is_finite, "a torus with an infinite side cannot be shifted")?;
            Edges::Torus { shift_x: width.reduced_shift(), shift_y: height.reduced_shift() }
        }
        "K" => {
            let (twisted, other) = if width.is_twisted { (width, height) } else { (height, width) };
            require(!other.is_twisted, "a Klein bottle has * after one side only")?;
            require(other.shift.is_none(), "a Klein bottle is shifted along its twisted side only")?;
            // Any other shift gives the same surface as one of these two.
            let shifted = twisted.reduced_shift() != 0 && twisted.size % 2 == 0;
            Edges::Klein { mirrors_x: width.is_twisted, shifted }
        }
        "C" => Edges::CrossSurface,
        "S" => require(width.size == height.size, "a sphere has one size").map(|()| Edges::Sphere)?,
        _ => return Err(malformed()),
    };
    require(letter == "K" || !(width.is_twisted || height.is_twisted), "only a Klein bottle (K) takes a *")?;
    require(shifts == 0 || "TK".contains(letter), "only a torus (T) or a Klein bottle (K) takes a shift")?;
    require(is_finite || "PT".contains(letter), "only a plane (P) or a torus (T) can have an infinite side")?;
    Ok(edges)
}

/// The suffix with its colon, or nothing for the unbounded plane.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, edges } = *self;
        let shift = |shift: i32| if shift == 0 { String::new() } else { format!("{shift:+}") };
        match edges {
            _ if self.is_unbounded() => Ok(()),
            Edges::Dead => write!(f, ":P{width},{height}"),
            Edges::Torus { shift_x, shift_y } => {
                write!(f, ":T{width}{},{height}{}", shift(shift_x), shift(shift_y))
            }
            Edges::Klein { mirrors_x: true, shifted } => {
                write!(f, ":K{width}*{},{height}", shift(shifted.into()))
            }
            Edges::Klein { mirrors_x: false, shifted } => {
                write!(f, ":K{width},{height}*{}", shift(shifted.into()))
            }
            Edges::CrossSurface => write!(f, ":C{width},{height}"),
            Edges::Sphere => write!(f, ":S{width}"),
        }
    }
}
