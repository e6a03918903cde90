//! Picks the vector type at run time.

use life_model::error::{Error, Result};

use super::Vector;
use crate::InstructionSet;

/// Code that is generic over the vector type.
pub(crate) trait VectorUser {
    type Output;
    fn using<V: Vector>(self) -> Self::Output;
}

/// Calls `user` with the vector type of `set`, or fails if this processor lacks it.
pub(crate) fn with_vector<U: VectorUser>(set: InstructionSet, user: U) -> Result<U::Output> {
    check(set)?;
    Ok(match set {
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx512 | InstructionSet::Avx512Bw => user.using::<super::avx512::Avx512<false>>(),
        _ => with_narrower_vector(set, user),
    })
}

/// The same for code that mostly looks up bytes. Without VBMI that stays on AVX2, which spares a copy of it all.
pub(crate) fn with_byte_vector<U: VectorUser>(set: InstructionSet, user: U) -> Result<U::Output> {
    check(set)?;
    Ok(match set {
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx512 => user.using::<super::avx512::Avx512<true>>(),
        _ => with_narrower_vector(set, user),
    })
}

fn check(set: InstructionSet) -> Result<()> {
    match set.is_available() {
        true => Ok(()),
        false => Err(Error::unsupported(format!("this processor does not have the {set} instructions"))),
    }
}

/// `set` is available.
fn with_narrower_vector<U: VectorUser>(set: InstructionSet, user: U) -> U::Output {
    match set {
        #[cfg(target_arch = "x86_64")]
        InstructionSet::Avx2 | InstructionSet::Avx512Bw => user.using::<super::avx2::Avx2>(),
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        InstructionSet::Neon => user.using::<super::neon::Neon>(),
        // Such a module always has its vectors, and a second kernel would only make it larger.
        #[cfg(target_feature = "simd128")]
        _ => user.using::<super::simd128::Simd128>(),
        #[cfg(not(target_feature = "simd128"))]
        _ => user.using::<u64>(),
    }
}
