//! Pictures of patterns and charts of their populations, written to any [`Write`](std::io::Write).
//!
//! This crate serves the `life` program and its other faces, and may change in any version. Only
//! `life-core` is promised to outsiders.
//!
//! A [`Projection`] turns a pattern into a grid of tiles, each one cell or a square of many, and gives each
//! a colour of the rule or the [`Theme`]. With no theme, the background is the rule's own, or else dark.
//! [`write_png`], [`write_svg`] and [`Animation`] enlarge the tiles to pixels.
//! A still picture is written in bands, and takes a few megabytes whatever its size.
//!
//! ```
//! use life_core::Pattern;
//! use life_picture::{Framing, Projection, Theme, write_svg};
//!
//! let glider: Pattern = "bo$2bo$3o!".parse()?;
//! let projection = Projection::new(&glider, glider.bounds(), &Framing::default())?;
//! let mut svg = Vec::new();
//! write_svg(&mut svg, &projection, Some(Theme::Print), &glider)?;
//! assert!(svg.starts_with(br#"<svg xmlns="http://www.w3.org/2000/svg" width="168""#));
//! # Ok::<(), life_picture::Error>(())
//! ```

mod animation;
mod chart;
mod error;
mod ink;
pub mod numbers;
mod palette;
mod projection;
mod raster;
mod svg;
mod theme;

pub use animation::Animation;
pub use chart::PopulationChart;
pub use error::{Error, Result};
pub use ink::{Ink, Rgb, distance, mix};
pub use projection::{Framing, Projection};
pub use raster::write_png;
pub use svg::write_svg;
pub use theme::Theme;
