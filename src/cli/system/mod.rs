//! What differs between systems when the program is asked to stop. Signal handlers only take note, and
//! [`interrupt`](super::interrupt) acts on it.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{signals, stalled};
#[cfg(windows)]
pub use windows::{signals, stalled};
