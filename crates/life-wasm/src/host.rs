//! What JavaScript calls. Bytes come in through one buffer, which it asks for and fills before a call.
#![allow(unsafe_code, reason = "naming an export is unsafe, and so is declaring an import")]

use std::cell::RefCell;
use std::time::Duration;

use crate::worker::{Outlet, Post, Worker};

#[link(wasm_import_module = "life")]
// SAFETY: the host's functions are checked against these signatures when they are linked. `post` only copies the
// bytes, before it returns.
unsafe extern "C" {
    safe fn now() -> f64;
    safe fn post(kind: u32, number: u32, bytes: *const u8, length: usize);
}

const OUTLET: Outlet = |kind, number, bytes| post(kind as u32, number, bytes.as_ptr(), bytes.len());

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static WORKER: RefCell<Option<Worker>> = RefCell::default();
}

fn with_worker<T>(act: impl FnOnce(&mut Worker) -> T) -> T {
    WORKER.with_borrow_mut(|worker| act(worker.as_mut().expect("the editor has been started")))
}

/// A panic ends the instance, so it first says why.
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| OUTLET(Post::Panic, 0, panic.to_string().as_bytes())));
}

// SAFETY, for each of these names: nothing else is linked into the module that could have it.

/// Returns where to put the bytes for the next call.
#[unsafe(no_mangle)]
extern "C" fn input(length: usize) -> *mut u8 {
    INPUT.set(vec![0; length]);
    INPUT.with_borrow_mut(|input| input.as_mut_ptr())
}

/// Makes this instance the editor.
#[unsafe(no_mangle)]
extern "C" fn start(seed: u32) {
    report_panics();
    WORKER.set(Some(Worker::new(seed.into(), || Duration::from_secs_f64(now() / 1e3), OUTLET)));
}

/// The input is a message from the page.
#[unsafe(no_mangle)]
extern "C" fn receive() {
    with_worker(|worker| worker.receive(INPUT.take()));
}

/// The input is the helper's answer to the question with this number, or else the reason that it has none.
#[unsafe(no_mangle)]
extern "C" fn take_answer(number: u32, has_failed: bool) {
    let input = INPUT.take();
    let answer = if has_failed { Err(String::from_utf8_lossy(&input).into()) } else { Ok(input) };
    with_worker(|worker| worker.take_answer(number, answer));
}

/// Does a slice of work. Returns the milliseconds until the next is due, which are infinite if none is.
#[unsafe(no_mangle)]
extern "C" fn work() -> f64 {
    with_worker(Worker::work).map_or(f64::INFINITY, |delay| delay.as_secs_f64() * 1e3)
}

/// Makes this instance a helper. The input is the question with this number.
#[unsafe(no_mangle)]
extern "C" fn answer(number: u32) {
    report_panics();
    OUTLET(Post::Answer, number, &life_editor::answer(&INPUT.take()));
}
