//! Ending with a message and status 1 when the system refuses memory or a thread.
//!
//! Rust aborts when an allocation fails, and stable Rust has no hook for that. So the allocator is wrapped.
//! It cannot tell whether its caller would cope, as an engine does that then saves a checkpoint. So a large
//! refusal is passed on, and the abort is caught if one follows.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::{io, panic, thread};

use super::interrupt;

/// With less than this to be had, nothing could be saved.
const SMALL_BYTES: usize = 1 << 20;
const NO_MEMORY: &str = "\
error: the work needs more memory than the system will give
hint: allow the process more, or have it plan for less with --max-memory SIZE
";
const NO_THREAD: &str = "error: the system will not start a thread: it is short of memory or processes\n";

thread_local! {
    static WAS_REFUSED: Cell<bool> = const { Cell::new(false) };
}

#[global_allocator]
static ALLOCATOR: Watchful = Watchful;

struct Watchful;

// SAFETY: each call goes to the system's allocator as it came, and its result comes back as it is.
unsafe impl GlobalAlloc for Watchful {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        checked(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        checked(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        // SAFETY: as above, since every block came from `System`.
        checked(unsafe { System.realloc(block, layout, bytes) }, bytes)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn checked(block: *mut u8, bytes: usize) -> *mut u8 {
    if block.is_null() {
        // On Windows an abort cannot be caught.
        if bytes < SMALL_BYTES || cfg!(windows) {
            give_up(NO_MEMORY);
        }
        WAS_REFUSED.set(true);
    }
    block
}

/// Catches the panics and aborts that come of a refusal. Call it before any thread starts.
pub fn install() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        // Libraries that map their own memory, for stacks above all, panic when they get none.
        if is_about_memory(panic.payload_as_str().unwrap_or(""), &io::Error::last_os_error()) {
            give_up(NO_MEMORY);
        }
        // The caller coped with any earlier refusal, so that is not why an abort may follow.
        WAS_REFUSED.set(false);
        report(panic);
    }));
    #[cfg(unix)]
    {
        extern "C" fn at_abort(signal: libc::c_int, _: *mut libc::siginfo_t, _: *mut libc::c_void) {
            if WAS_REFUSED.get() || !has_memory() {
                give_up(NO_MEMORY);
            }
            super::system::signals::die_of(signal);
        }
        super::system::signals::handle(libc::SIGABRT, at_abort);
    }
    // glibc sets 64 MiB of addresses aside for each thread, which would use up a limit on them.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some() {
        // SAFETY: the call takes only numbers, and no other thread is allocating yet.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

/// Whether a panic's message quotes `last`, and that is a lack of memory. Alone it may be long past.
fn is_about_memory(message: &str, last: &io::Error) -> bool {
    last.kind() == io::ErrorKind::OutOfMemory
        && (message.contains(&last.to_string()) || message.contains(&format!("{last:?}")))
}

/// Whether the system would give a little more now. The C library aborts in some places where it gets none.
#[cfg(unix)]
fn has_memory() -> bool {
    let (access, kind) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANON);
    // SAFETY: a new mapping touches nothing of ours, and the process ends before it could be missed.
    unsafe { libc::mmap(std::ptr::null_mut(), SMALL_BYTES, access, kind, -1, 0) != libc::MAP_FAILED }
}

/// Starts a thread without which the program cannot go on.
pub fn spawn(work: impl FnOnce() + Send + 'static) {
    if thread::Builder::new().spawn(work).is_err() {
        give_up(NO_THREAD);
    }
}

/// This neither allocates nor locks, since the thread may be in the middle of anything.
#[cold]
fn give_up(message: &str) -> ! {
    static HAS_SPOKEN: AtomicBool = AtomicBool::new(false);
    interrupt::have_tidied();
    if !HAS_SPOKEN.swap(true, SeqCst) {
        // SAFETY: the pointer and length are those of `message`.
        unsafe { libc::write(2, message.as_ptr().cast(), message.len() as _) };
    } else {
        // The first thread is about to end the process.
        thread::sleep(interrupt::GRACE);
    }
    // SAFETY: the process ends here, and runs none of our code first.
    unsafe { libc::_exit(1) }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_earlier_lack_of_memory_hides_no_other_panic() {
        let [memory, other] = [libc::ENOMEM, libc::EINVAL].map(io::Error::from_raw_os_error);
        assert!(is_about_memory(&format!("failed to allocate an alternative stack: {memory}"), &memory));
        assert!(is_about_memory(&format!("failed to spawn thread: {memory:?}"), &memory));
        assert!(!is_about_memory("index out of bounds: the len is 3 but the index is 3", &memory));
        assert!(!is_about_memory(&format!("failed to spawn thread: {other:?}"), &other));
    }
}
