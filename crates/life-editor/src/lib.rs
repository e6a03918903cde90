//! The editor behind `life play` and `life serve`: commands in, frames out.
//!
//! This crate serves the `life` program and its other faces, and may change in any version. Only
//! `life-core` is promised to outsiders.
//!
//! It starts no thread, reads no clock and touches no file, so that it can run wherever `life-core` does.
//! Its `clippy.toml` enforces that. A face supplies what is missing:
//!
//! | The editor needs | The face gives |
//! |---|---|
//! | The time, and somewhere to do slow work | A [`Runner`]: its own with threads, or a [`LocalRunner`] with a [`Helper`] |
//! | To load and store | A closure, to [`Editor::open_file`] or [`Editor::save`] |
//! | Rule files | Their folders, to [`Editor::find_rules_in`]. `life-core` reads them |
//! | To reach a browser's page | A [`page::Transport`] |
//!
//! The face calls [`Editor::apply`] for each input, [`Editor::tick`] after each slice of work and when the
//! last tick asked for it, and [`Editor::frame`] and [`Editor::status`] to draw.
//!
//! ```
//! use std::rc::Rc;
//! use std::time::Duration;
//!
//! use life_editor::{Command, Editor, LocalRunner, page};
//!
//! let runner = Rc::new(LocalRunner::new(|| Duration::ZERO));
//! let (pattern, source, settings) = ("b2o$2o$bo!".parse()?, Default::default(), Default::default());
//! let mut editor = Editor::new(pattern, source, settings, &page::SCREEN, 0, runner.clone());
//! editor.apply(Command::GoTo("1103".into()));
//! while runner.run_slice() {
//!     editor.tick();
//! }
//! assert_eq!(editor.status().population, "116");
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! Imports point one way: `page` (the messages), `editor` (what each command does), `work` (jobs), `model`
//! (plain state).

mod buffer;
mod command;
mod editor;
mod event;
mod file_names;
#[cfg(test)]
mod fixtures;
pub mod flags;
pub mod keys;
mod lessons;
mod model;
pub mod page;
mod work;

pub use command::{Action, Command, Description, PasteMode, Tool};
pub use editor::Editor;
pub use editor::frame::Frame;
pub use editor::opening::{Location, with_default_name};
pub use editor::saving::Delivery;
pub use editor::status::{Status, Timeline};
pub use event::{Event, Notice, Report, Row};
pub use file_names::has_extension;
pub use lessons::{LESSONS, Lesson};
pub use model::camera::{Area, ScreenKind};
pub use model::document::FileRef;
pub use model::legend::{Legend, Swatch};
pub use model::options::Options;
pub use model::picker::{Choice, Picker};
pub use model::populations::Plot;
pub use model::shades::Look;
pub use model::staging::Link;
pub use work::local::LocalRunner;
pub use work::questions::answer;
pub use work::runner::{Clock, Helper, Job, Priority, Reply, Runner};
