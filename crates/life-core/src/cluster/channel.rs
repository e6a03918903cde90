//! The right to give orders, which rank 0's simulations and searches take in turns.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use life_model::error::{Error, Result};

use super::link::Link;

#[derive(Clone, Debug)]
pub(super) struct Channel(Arc<Mutex<ChannelState>>);

#[derive(Debug)]
pub(super) struct ChannelState {
    pub link: Link,
    pub is_open: bool,
    /// How many grids have been started. The ranks hold only the last.
    pub grids: u64,
}

impl Channel {
    pub fn new(link: Link) -> Self {
        Self(Arc::new(Mutex::new(ChannelState { link, is_open: true, grids: 0 })))
    }

    /// Whoever gives an order holds this until its own part in that order is done.
    pub fn lock(&self) -> Result<MutexGuard<'_, ChannelState>> {
        let state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if state.is_open { Ok(state) } else { Err(Error::unsupported("the MPI job has ended")) }
    }
}
