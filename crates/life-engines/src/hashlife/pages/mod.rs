//! The store's memory.
//!
//! HashLife's time goes on cache and page-table misses. Huge pages and prefetching need the unsafe code
//! here.
#![allow(unsafe_code)]

#[cfg_attr(target_family = "wasm", path = "heap.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "mapped.rs")]
mod source;

use std::sync::atomic::{AtomicU32, AtomicU64};

pub(super) use source::Pages;

/// An integer for which all zeros is a value, and which may be written through a shared reference.
pub trait Atomic: Default {}
impl Atomic for AtomicU32 {}
impl Atomic for AtomicU64 {}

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

/// Starts bringing `value` into the cache. Any address will do, so none has to be checked.
#[inline(always)]
pub(super) fn prefetch<T>(value: *const T) {
    hint!("prefetcht0 [{}]", "prfm pldl1keep, [{}]", value);
}

/// Starts taking `value` from other cores' caches, so that an atomic write to it need not wait.
#[inline(always)]
pub(super) fn prefetch_to_write<T>(value: &T) {
    hint!("prefetchw [{}]", "prfm pstl1keep, [{}]", value);
}
