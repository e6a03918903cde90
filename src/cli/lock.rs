//! Keeping a second process away from a checkpoint.
//!
//! Each save replaces the checkpoint by another file, so the lock is on a hidden one beside it. The system unlocks that
//! when its process dies, and the next run takes it over and removes it.

use std::fs::{self, File, TryLockError};

use life_core::files::{hidden_beside, is_at};

use super::failure::{Failure, Outcome};
use super::interrupt::{self, OnExit};
use super::target::Target;

const ATTEMPTS: usize = 8;

/// The lock lasts until the result is dropped.
pub fn lock(checkpoint: &Target) -> Outcome<OnExit> {
    let name = hidden_beside(checkpoint.file().unwrap_or(checkpoint.path()), ".lock");
    for _ in 0..ATTEMPTS {
        let file = File::options().write(true).create(true).truncate(false).open(&name);
        let file =
            file.map_err(|error| Failure::from(error).about(format_args!("cannot lock {checkpoint}")))?;
        // On a file system that has no locks, going on without is better than having no checkpoints.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            break;
        }
        // Its last holder may have removed it since it was opened.
        if is_at(&file, &name) {
            return Ok(interrupt::on_exit(move || {
                if is_at(&file, &name) {
                    fs::remove_file(&name).ok();
                }
            }));
        }
    }
    Err(Failure::new(format_args!("another process is running with the checkpoint {checkpoint}"))
        .with_hint("wait for it, stop it, or name another file"))
}
