//! The gate that HashLife's large allocations pass through, so that tests can refuse any one of them.

use life_model::error::Error;

/// The system has denied some memory.
pub struct Refused;

impl From<Refused> for Error {
    fn from(_: Refused) -> Self {
        Self::refused_memory("the hashlife engine")
    }
}

pub(super) fn granted<T, E>(allocation: Result<T, E>) -> Result<T, Refused> {
    #[cfg(test)]
    if VERDICTS.with_borrow_mut(|verdicts| verdicts.pop_front()) == Some(false) {
        return Err(Refused);
    }
    allocation.map_err(|_| Refused)
}

#[cfg(test)]
thread_local! {
    /// Whether to grant each of this thread's next allocations.
    pub(super) static VERDICTS: std::cell::RefCell<std::collections::VecDeque<bool>> = Default::default();
}
