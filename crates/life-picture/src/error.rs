//! Why a picture cannot be made.

use std::{fmt, io};

use life_core::Rect;

/// The longest side of a picture, in pixels. Many viewers give up beyond it.
pub const MAX_SIDE: u64 = 16_384;

/// A result whose error is [`Error`].
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Why a picture cannot be made. The messages name no option, so that each face can add its own hint.
#[derive(Debug)]
pub enum Error {
    /// The size, the cell size or the region that was asked for is zero.
    Empty,
    /// The size that was asked for is beyond the limit.
    SideTooLong,
    /// At the cell size that was asked for, this area is beyond the limit.
    AreaTooLarge(Box<Rect>),
    /// An animation of this width and height does not fit in the memory limit.
    OutOfMemory(usize, usize),
    /// Running the pattern failed.
    Simulation(life_core::Error),
    /// Encoding or writing failed.
    Io(io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("a picture's size, cell size and region must not be zero"),
            Self::SideTooLong => write!(f, "a picture's side is limited to {MAX_SIDE} pixels"),
            Self::AreaTooLarge(area) => write!(
                f,
                "at this cell size, {}x{} cells pass the limit of {MAX_SIDE} pixels a side",
                area.width, area.height
            ),
            Self::OutOfMemory(width, height) => {
                write!(f, "a {width}x{height} animation does not fit in the memory limit")
            }
            Self::Simulation(error) => error.fmt(f),
            Self::Io(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl From<life_core::Error> for Error {
    fn from(error: life_core::Error) -> Self {
        Self::Simulation(error)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<png::EncodingError> for Error {
    fn from(error: png::EncodingError) -> Self {
        Self::Io(match error {
            png::EncodingError::IoError(error) => error,
            error => io::Error::other(error),
        })
    }
}

impl From<gif::EncodingError> for Error {
    fn from(error: gif::EncodingError) -> Self {
        Self::Io(match error {
            gif::EncodingError::Io(error) => error,
            error => io::Error::other(error),
        })
    }
}
