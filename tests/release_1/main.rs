//! What scripts can rely on in release 1 (commit 14ce182): flags, JSON keys, exit statuses and routes.
//!
//! This folder is never edited to follow a change. If it stops passing, users' scripts have broken too:
//! mend the program. See `docs/compatibility.md`.

mod analysis;
mod commands;
mod common;
mod render;
mod run;
mod serve;
mod statuses;
mod support;
#[cfg(unix)]
mod terminal;
