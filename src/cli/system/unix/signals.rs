//! Signals on Unix. Only `sigaction` tells whether one is ignored and who sent it, hence the unsafe code.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32};
use std::{io, mem, ptr};

use libc::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ, siginfo_t};
use rustix::process::{Pid, Signal, getpgrp, getsid, kill_current_process_group};
use rustix::termios::tcgetpgrp;

/// It may run between any two instructions of any thread, so it must not lock or allocate.
pub type Handler = extern "C" fn(c_int, *mut siginfo_t, *mut c_void);

static HAS_COME: AtomicBool = AtomicBool::new(false);
static IS_DEMANDED: AtomicBool = AtomicBool::new(false);
static WAS_TYPED: AtomicBool = AtomicBool::new(false);
/// The process behind the last SIGINT, where the system tells no more than that.
static SENDER: AtomicI32 = AtomicI32::new(0);

/// Listens for Ctrl-C, `kill`, a closed terminal, and the warnings of batch schedulers.
pub fn listen() {
    [SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU].into_iter().for_each(listen_for);
    // With a handler, passing the limit on file sizes is a failed write and not a kill.
    handle(SIGXFSZ, do_nothing);
}

/// Listens for SIGQUIT too, which otherwise ends the process at once.
pub fn listen_for_quit() {
    listen_for(SIGQUIT);
}

/// Whoever started us with a signal ignored, as `nohup` does, meant us to outlive it.
fn listen_for(signal: c_int) {
    if !is_ignored(signal) {
        handle(signal, take_note);
    }
}

pub fn has_come() -> bool {
    HAS_COME.load(SeqCst)
}

/// Whether Ctrl-C or SIGTERM has come since the last call. The other signals repeat by themselves.
pub fn take_demand() -> bool {
    IS_DEMANDED.swap(false, SeqCst)
}

/// Does for Ctrl-C, read as a key from standard input, what the terminal does outside raw mode.
pub fn pass_on_ctrl_c() {
    if !is_ignored(SIGINT) && tcgetpgrp(io::stdin()) == Ok(getpgrp()) {
        WAS_TYPED.store(true, SeqCst);
        kill_current_process_group(Signal::INT).ok();
    }
}

/// Dies of SIGINT if Ctrl-C was typed. A shell takes any exit status to mean that its child had a use for
/// the key, and goes on with its loop or script.
pub fn die_if_ctrl_c() {
    // A terminal's program stands outside the session that it serves.
    let is_terminal = |sender| getsid(Some(sender)).is_ok_and(|session| Ok(session) != getsid(None));
    if WAS_TYPED.load(SeqCst) || Pid::from_raw(SENDER.load(SeqCst)).is_some_and(is_terminal) {
        die_of(SIGINT);
    }
}

/// Lets `signal` have its default effect. The first process of a container survives that.
pub fn die_of(signal: c_int) {
    // SAFETY: neither call takes a pointer, and the default action runs none of our code.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}

extern "C" fn take_note(signal: c_int, info: *mut siginfo_t, _: *mut c_void) {
    if signal == SIGINT {
        // SAFETY: with `SA_SIGINFO` the system passes a whole record, in which any bits are a valid number.
        let (code, sender) = unsafe { ((*info).si_code, (*info).si_pid()) };
        // Linux gives the kernel's own signals a positive code. macOS gives all the same code, and names the
        // process that wrote Ctrl-C to the terminal as the sender.
        if cfg!(any(target_os = "linux", target_os = "android")) {
            WAS_TYPED.fetch_or(code > 0, SeqCst);
        } else {
            SENDER.store(sender.max(0), SeqCst);
        }
    }
    IS_DEMANDED.fetch_or(matches!(signal, SIGINT | SIGTERM), SeqCst);
    HAS_COME.store(true, SeqCst);
}

pub extern "C" fn do_nothing(_: c_int, _: *mut siginfo_t, _: *mut c_void) {}

fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Calls `handler` at each `signal`. A system call that it interrupts starts again.
pub fn handle(signal: c_int, handler: Handler) {
    // SAFETY: all zeros are a valid `sigaction`, and `handler` has the type that `SA_SIGINFO` calls for.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = handler as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
        libc::sigaction(signal, &action, ptr::null_mut());
    }
}
