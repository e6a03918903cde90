//! Zeroed memory straight from the system, which supplies each page as it is first touched.
//!
//! HashLife's time goes on cache and page-table misses. Huge pages and prefetching need the unsafe code
//! here.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::{Deref, Range};
use std::sync::atomic::{AtomicU32, AtomicU64};

use memmap2::{MmapOptions, MmapRaw};

use super::allocation::{Refused, granted};

/// An integer for which all zeros is a value, and which may be written through a shared reference.
pub(super) trait Atomic {}
impl Atomic for AtomicU32 {}
impl Atomic for AtomicU64 {}

pub(super) struct Pages<T> {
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

/// Issues one instruction on x86-64, another on 64-bit Arm, and nothing elsewhere.
macro_rules! hint {
    ($x86:literal, $arm:literal, $address:expr) => {
        // SAFETY: prefetch instructions change no state, and cannot fault on either architecture.
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        unsafe {
            #[cfg(target_arch = "x86_64")]
            std::arch::asm!($x86, in(reg) $address, options(nostack, readonly, preserves_flags));
            #[cfg(target_arch = "aarch64")]
            std::arch::asm!($arm, in(reg) $address, options(nostack, readonly, preserves_flags));
        }
        let _ = $address;
    };
}

/// Starts bringing `value` into the cache.
#[inline(always)]
pub(super) fn prefetch<T>(value: &T) {
    hint!("prefetcht0 [{}]", "prfm pldl1keep, [{}]", value);
}

/// Starts taking `value` from other cores' caches, so that an atomic write to it need not wait.
#[inline(always)]
pub(super) fn prefetch_to_write<T>(value: &T) {
    hint!("prefetchw [{}]", "prfm pstl1keep, [{}]", value);
}
