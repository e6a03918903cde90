//! The memory limit, and the bookkeeping that holds work to it.

mod system;

pub use system::{Reservation, default_memory_limit, return_freed_memory};

use crate::error::{Error, ErrorKind, Result};

/// What is left of a memory limit. Work charges it before allocating.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    limit: u64,
    used: u64,
}

impl Budget {
    pub fn new(limit: u64) -> Self {
        Self { limit, used: 0 }
    }

    /// This budget with `bytes` set aside for something that exists already.
    #[inline]
    pub fn less(self, bytes: u64) -> Self {
        Self { used: self.used.saturating_add(bytes), ..self }
    }

    /// This budget with `bytes` that were set aside given back.
    pub fn plus(self, bytes: u64) -> Self {
        Self { used: self.used.saturating_sub(bytes), ..self }
    }

    pub fn used(self) -> u64 {
        self.used
    }

    pub fn limit(self) -> u64 {
        self.limit
    }

    /// Whether so many bytes, once freed, are worth [returning](return_freed_memory) to keep to the limit.
    pub fn would_miss(self, bytes: u64) -> bool {
        bytes > (self.limit / 32).max(1 << 20)
    }

    #[inline]
    pub fn left(self) -> u64 {
        self.limit.saturating_sub(self.used)
    }

    /// Fails unless `bytes` more would fit. `what` is the subject of the error's sentence.
    #[inline]
    pub fn check(self, bytes: u64, what: &str) -> Result<()> {
        if bytes <= self.left() { Ok(()) } else { Err(self.exceeded(what)) }
    }

    #[inline]
    pub fn charge(&mut self, bytes: u64, what: &str) -> Result<()> {
        self.check(bytes, what)?;
        self.used += bytes;
        Ok(())
    }

    pub fn exceeded(self, what: &str) -> Error {
        let limit = format_bytes(self.limit);
        Error::new(ErrorKind::OutOfMemory, format!("{what} does not fit in the memory limit of {limit}"))
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(default_memory_limit())
    }
}

pub fn format_bytes(bytes: u64) -> String {
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let unit = bytes.max(1).ilog2() / 10;
    let amount = format!("{:.1}", bytes as f64 / (1u64 << (10 * unit)) as f64);
    format!("{} {}", amount.trim_end_matches(".0"), units[unit as usize])
}
