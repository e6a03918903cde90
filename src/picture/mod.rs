//! Pictures of patterns, and plots of their populations.
//!
//! A [`Camera`] turns a pattern into a grid of tiles, each one cell or a square of many, and gives each a
//! colour of the [`Theme`]. The encoders enlarge the tiles to pixels.

mod camera;
mod plot;
mod raster;
mod svg;
mod theme;

pub use camera::{Camera, Framing, subject};
pub use plot::Plot;
pub use raster::{Animation, write_png};
pub use svg::write_svg;
pub use theme::Theme;
