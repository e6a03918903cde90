//! Tests of the library through its public interface.

mod analysis;
mod formats;
mod pattern;
mod search;
mod values;
