//! The vector instructions that the kernel can use.

use std::fmt;
use std::io::Write;
use std::str::FromStr;
use std::sync::Once;

use life_model::error::{Error, Result};

/// A family of vector instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InstructionSet {
    /// 64-bit words, on any processor.
    Portable,
    /// 128-bit vectors in WebAssembly, if it was built with the target feature of that name.
    Simd128,
    /// 128-bit vectors on 64-bit Arm.
    Neon,
    /// 256-bit vectors on x86-64.
    Avx2,
    /// 512-bit vectors on x86-64 without VBMI, as on Skylake and Cascade Lake Xeons.
    Avx512Bw,
    /// 512-bit vectors on x86-64, with the F, BW, VL and VBMI extensions.
    Avx512,
}

impl InstructionSet {
    const SLOWEST_FIRST: [Self; 6] =
        [Self::Portable, Self::Simd128, Self::Neon, Self::Avx2, Self::Avx512Bw, Self::Avx512];

    /// Those that this processor has, slowest first.
    pub fn available() -> Vec<Self> {
        Self::SLOWEST_FIRST.into_iter().filter(|set| set.is_available()).collect()
    }

    /// The same for a test, which must skip the rest and says so once.
    #[doc(hidden)]
    pub fn to_test() -> Vec<Self> {
        static NOTICE: Once = Once::new();
        NOTICE.call_once(|| {
            let missing = Self::SLOWEST_FIRST.into_iter().filter(|set| !set.is_available());
            let names = Vec::from_iter(missing.map(Self::name)).join(", ");
            // A test's harness would hide `eprintln!`.
            let notice = format!("note: skipping the instruction sets that this processor lacks: {names}\n");
            std::io::stderr().write_all(notice.as_bytes()).ok();
        });
        Self::available()
    }

    #[doc(hidden)]
    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self::Portable)
    }

    /// A narrower set that is faster on rows of `cells`, because its vector holds a whole one.
    #[doc(hidden)]
    pub fn narrower_for(self, cells: u32) -> Option<Self> {
        (matches!(self, Self::Avx512 | Self::Avx512Bw) && cells <= 256).then_some(Self::Avx2)
    }

    pub fn is_available(self) -> bool {
        match self {
            Self::Portable => true,
            Self::Simd128 => cfg!(target_feature = "simd128"),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon => std::arch::is_aarch64_feature_detected!("neon"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Bw => {
                Self::Avx2.is_available()
                    && is_x86_feature_detected!("avx512f")
                    && is_x86_feature_detected!("avx512bw")
                    && is_x86_feature_detected!("avx512vl")
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Self::Avx512Bw.is_available() && is_x86_feature_detected!("avx512vbmi"),
            _ => false,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Simd128 => "simd128",
            Self::Neon => "neon",
            Self::Avx2 => "avx2",
            Self::Avx512Bw => "avx512bw",
            Self::Avx512 => "avx512",
        }
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for InstructionSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::SLOWEST_FIRST.into_iter().find(|set| set.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let names = Self::SLOWEST_FIRST.map(Self::name).join(", ");
            Error::invalid(format!("no instruction set is called {text:?}; choose from {names}"))
        })
    }
}
