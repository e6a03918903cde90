//! Zeroed memory straight from the system, which supplies each page as it is first touched.

use std::marker::PhantomData;
use std::ops::{Deref, Range};

use memmap2::{MmapOptions, MmapRaw};

use super::Atomic;
use crate::hashlife::allocation::{Refused, granted};

pub struct Pages<T> {
    map: MmapRaw,
    element: PhantomData<T>,
}

impl<T: Atomic> Pages<T> {
    /// `length` zeros. All but `small_ends` bytes at each end use huge pages, where there are any.
    pub fn new(length: usize, small_ends: usize) -> Result<Self, Refused> {
        let bytes = length * size_of::<T>();
        let map = MmapRaw::from(granted(MmapOptions::new().len(bytes).no_reserve_swap().map_anon())?);
        if bytes > 2 * small_ends {
            // Only advice: without it the memory works all the same.
            #[cfg(target_os = "linux")]
            map.advise_range(memmap2::Advice::HugePage, small_ends, bytes - 2 * small_ends).ok();
        }
        Ok(Self { map, element: PhantomData })
    }

    /// Gives the system back the pages wholly within `range`, which then holds arbitrary values.
    /// Windows cannot decommit part of a mapping, so there it does nothing.
    pub fn release(&mut self, range: Range<usize>) {
        /// A multiple of every system's page size.
        const PAGE: usize = 64 << 10;
        let (start, end) =
            ((range.start * size_of::<T>()).next_multiple_of(PAGE), range.end * size_of::<T>() / PAGE * PAGE);
        if start < end && end <= self.map.len() {
            #[cfg(unix)]
            {
                // Darwin takes `DontNeed` only as a hint about which pages to swap out first.
                #[cfg(target_vendor = "apple")]
                let advice = memmap2::UncheckedAdvice::FreeReusable;
                #[cfg(not(target_vendor = "apple"))]
                let advice = memmap2::UncheckedAdvice::DontNeed;
                // SAFETY: this may zero the range, which lies within the map. `&mut self` shows that nothing
                // refers to it, and the store reads no node there before it has written that node.
                unsafe { self.map.unchecked_advise_range(advice, start, end - start).ok() };
            }
        }
    }
}

impl<T: Atomic> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the map is page-aligned, writable, initialised and ours alone, and any bytes are a
        // valid `T`. It is only ever accessed through these atomics.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.map.len() / size_of::<T>()) }
    }
}
