//! Tests of the library through its public interface.

mod analysis;
#[cfg(feature = "mpi")]
mod cluster;
mod formats;
mod pattern;
mod search;
mod values;
