//! A vector that keeps to the budget.

use std::ops::{Deref, DerefMut};

use super::{Budgeted, Halt, Hold, Meter};
use crate::options::Resource;

/// What the allocator adds to a block. It matters where there are many short lists.
const HEADER_BYTES: u64 = 16;

/// It holds its capacity on the meter, and ticks for each item.
pub(crate) struct List<T> {
    items: Vec<T>,
    hold: Hold,
}

impl<T> List<T> {
    pub fn new(meter: &Meter) -> Self {
        Self { items: Vec::new(), hold: meter.hold(0) }
    }

    pub fn with_capacity(meter: &Meter, capacity: usize) -> Budgeted<Self> {
        let mut list = Self::new(meter);
        list.grow(capacity).map(|()| list)
    }

    pub fn collect(meter: &Meter, items: impl IntoIterator<Item = T>) -> Budgeted<Self> {
        let items = items.into_iter();
        let mut list = Self::with_capacity(meter, items.size_hint().0)?;
        list.extend(items).map(|()| list)
    }

    pub fn meter(&self) -> &Meter {
        &self.hold.meter
    }

    #[inline]
    pub fn push(&mut self, item: T) -> Budgeted<()> {
        if self.items.len() == self.items.capacity() {
            self.grow(self.items.len() / 2 + 8)?;
        }
        self.items.push(item);
        self.meter().tick(1)
    }

    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) -> Budgeted<()> {
        items.into_iter().try_for_each(|item| self.push(item))
    }

    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.items.retain(keep);
    }

    pub fn dedup(&mut self)
    where
        T: PartialEq,
    {
        self.items.dedup();
    }

    fn grow(&mut self, more: usize) -> Budgeted<()> {
        let bytes = (self.items.len().saturating_add(more) as u64).saturating_mul(size_of::<T>() as u64);
        // The old block is still held while its items are moved.
        let hold = self.meter().reserve(bytes.saturating_add(HEADER_BYTES))?;
        self.items.try_reserve_exact(more).map_err(|_| Halt::Spent(Resource::Memory))?;
        self.hold = hold;
        Ok(())
    }
}

impl<T> Deref for List<T> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for List<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
