//! The editor in a Web Worker, which `tools/build-page` puts into one HTML file.
//!
//! This crate serves that page, and may change in any version. Only `life-core` is promised to outsiders. On any
//! target but WebAssembly it is empty.
//!
//! One instance is the editor. An analysis cannot be paused, so each runs in another instance, the helper, which
//! the page ends in order to cancel it. `page/standalone/worker.js` is the other side of `host`.

#[cfg(target_family = "wasm")]
mod host;
#[cfg(target_family = "wasm")]
mod worker;
