//! Getting free of a standard output or error that nobody reads, once a signal has come.
//!
//! A thread that waits to write there cannot save its work. So the stream is swapped for a closed pipe, and
//! the thread is nudged with a signal. Its write starts again, and fails. That frees every writer alike,
//! other people's libraries included, and costs nothing until it is needed.
#![allow(unsafe_code)]

use std::io::{self, PipeWriter};
use std::os::fd::AsFd;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::stdio::{dup2_stderr, dup2_stdout};

use super::signals;

/// How long a stream may stay full.
const PATIENCE: Duration = Duration::from_millis(400);
const POLL: Duration = Duration::from_millis(10);
/// Nothing else here uses this signal, and by default it has no effect.
const NUDGE: libc::c_int = libc::SIGURG;

/// The `pthread_t` of each thread that is in [`as_writer`].
static WRITERS: Mutex<Vec<usize>> = Mutex::new(Vec::new());

fn writers() -> MutexGuard<'static, Vec<usize>> {
    WRITERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work`, whose writes [`close_when_stalled`] can then cut short.
pub fn as_writer<T>(work: impl FnOnce() -> T) -> T {
    struct Listed(usize);
    impl Drop for Listed {
        fn drop(&mut self) {
            writers().retain(|&thread| thread != self.0);
        }
    }
    // SAFETY: the call has no arguments and cannot fail.
    let listed = Listed(unsafe { libc::pthread_self() } as usize);
    writers().push(listed.0);
    work()
}

/// Watches both streams for as long as the process lives.
pub fn close_when_stalled() {
    signals::handle(NUDGE, signals::do_nothing);
    let Ok((_, closed)) = io::pipe() else { return };
    let closers: [fn(&PipeWriter) -> _; 2] = [|pipe| dup2_stdout(pipe), |pipe| dup2_stderr(pipe)];
    let mut had_room = [Instant::now(); 2];
    loop {
        for (stream, is_full) in [is_full(io::stdout()), is_full(io::stderr())].into_iter().enumerate() {
            if !is_full {
                had_room[stream] = Instant::now();
            } else if had_room[stream].elapsed() > PATIENCE && closers[stream](&closed).is_ok() {
                nudge_writers();
            }
        }
        thread::sleep(POLL);
    }
}

fn is_full(stream: impl AsFd) -> bool {
    poll(&mut [PollFd::new(&stream, PollFlags::OUT)], Some(&Timespec::default())) == Ok(0)
}

fn nudge_writers() {
    for &thread in writers().iter() {
        // SAFETY: a thread takes itself off the list before it ends, and the list is locked.
        unsafe { libc::pthread_kill(thread as libc::pthread_t, NUDGE) };
    }
}
