//! Keeping a second process away from a checkpoint.
//!
//! Each save replaces the checkpoint by another file, so the lock is on a hidden one beside it. The system unlocks that
//! when its process dies, and the next run takes it over and removes it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use life_core::files::folder_of;
use same_file::Handle;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::interrupt::{self, OnExit};
use crate::cli::target::Target;

const ATTEMPTS: usize = 8;

/// The lock lasts until the result is dropped.
pub fn lock(checkpoint: &Target) -> Outcome<OnExit> {
    let name = lock_name(checkpoint.file().unwrap_or(checkpoint.path()));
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

/// A checksum stands for the checkpoint's name, which may be long.
fn lock_name(checkpoint: &Path) -> PathBuf {
    let name = checkpoint.file_name().unwrap_or_default();
    // The usual file systems of macOS and Windows ignore case.
    let name = if cfg!(any(target_os = "macos", windows)) { name.to_ascii_lowercase() } else { name.into() };
    let mut checksum = flate2::Crc::new();
    checksum.update(name.as_encoded_bytes());
    folder_of(checkpoint).join(format!(".life-{:08x}.lock", checksum.sum()))
}

fn is_at(file: &File, name: &Path) -> bool {
    let (open, named) = (file.try_clone().and_then(Handle::from_file), Handle::from_path(name));
    open.is_ok_and(|open| named.is_ok_and(|named| open == named))
}
