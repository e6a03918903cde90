//! Linux, macOS and their kin.

pub mod signals;
pub mod stalled;
