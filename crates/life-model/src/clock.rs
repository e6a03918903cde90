//! The clock. Plain WebAssembly has none, so there the host must supply `life.now`, in milliseconds.

#[cfg(not(target_os = "unknown"))]
pub use std::time::Instant;

#[cfg(target_os = "unknown")]
pub use hosted::Instant;

#[cfg(target_os = "unknown")]
mod hosted {
    use std::ops::{Add, Sub};
    use std::time::Duration;

    #[link(wasm_import_module = "life")]
    #[allow(unsafe_code)]
    // SAFETY: it takes no pointer, and the host's function is checked against this signature when it is linked.
    unsafe extern "C" {
        safe fn now() -> f64;
    }

    /// The part of [`std::time::Instant`] that the library uses.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Instant(Duration);

    impl Instant {
        pub fn now() -> Self {
            Self(Duration::from_nanos((now() * 1e6) as u64))
        }

        pub fn elapsed(&self) -> Duration {
            Self::now() - *self
        }

        pub fn checked_add(&self, time: Duration) -> Option<Self> {
            self.0.checked_add(time).map(Self)
        }

        pub fn saturating_duration_since(&self, earlier: Self) -> Duration {
            self.0.saturating_sub(earlier.0)
        }
    }

    impl Add<Duration> for Instant {
        type Output = Self;

        fn add(self, time: Duration) -> Self {
            Self(self.0 + time)
        }
    }

    impl Sub for Instant {
        type Output = Duration;

        fn sub(self, earlier: Self) -> Duration {
            self.saturating_duration_since(earlier)
        }
    }
}
