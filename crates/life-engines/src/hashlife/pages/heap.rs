//! Zeroed memory from the allocator, since WebAssembly can map none.

use std::ops::{Deref, Range};

use super::Atomic;
use crate::hashlife::allocation::{Refused, granted};

/// What a leaf takes. Nodes that start at a multiple of it touch the fewest cache lines.
const ALIGNMENT: usize = 128;

pub struct Pages<T> {
    values: Vec<T>,
    /// The values before this are only padding.
    start: usize,
}

impl<T: Atomic> Pages<T> {
    /// `length` zeros.
    pub fn new(length: usize, _small_ends: usize) -> Result<Self, Refused> {
        let mut values = Vec::<T>::new();
        granted(values.try_reserve_exact(length + ALIGNMENT / size_of::<T>()))?;
        let start = values.as_ptr().addr().wrapping_neg() % ALIGNMENT / size_of::<T>();
        values.resize_with(start + length, T::default);
        Ok(Self { values, start })
    }

    /// WebAssembly never gives memory back.
    pub fn release(&mut self, _range: Range<usize>) {}
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.values[self.start..]
    }
}
