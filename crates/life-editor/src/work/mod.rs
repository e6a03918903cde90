//! Work whose time grows with the pattern, as jobs for the face to run.

pub mod local;
pub mod questions;
mod replay;
pub mod runner;
pub mod simulator;
pub mod survey;
pub mod tasks;
