//! Ctrl-C and SIGTERM.
//!
//! A signal cancels [`monitor`], so that work which polls it can end in good order. Work that cannot,
//! such as a read from an idle pipe, is cut short: after a moment a watching thread runs the [`on_exit`]
//! actions and ends the process. A command with something to save first takes a [`hold`].

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

use life_core::Monitor;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::failure::Failure;

const POLL: Duration = Duration::from_millis(25);
/// How long the command has to stop by itself.
const GRACE: Duration = Duration::from_millis(250);

type Action = Arc<dyn Fn() + Send + Sync>;

static MONITOR: LazyLock<Monitor> = LazyLock::new(Monitor::new);
static HOLDS: AtomicUsize = AtomicUsize::new(0);
static ACTIONS: Mutex<Vec<Action>> = Mutex::new(Vec::new());

/// Starts watching for signals. If the system refuses, they keep their usual effect.
pub fn install() {
    let signalled = Arc::new(AtomicBool::new(false));
    let watched = signalled.clone();
    if thread::Builder::new().spawn(move || watch(&watched)).is_ok() {
        for signal in [SIGINT, SIGTERM] {
            let _ = signal_hook::flag::register(signal, signalled.clone());
        }
    }
    // With a handler, passing the limit on file sizes is a failed write and not a kill.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

fn watch(signalled: &AtomicBool) {
    while !signalled.swap(false, SeqCst) {
        thread::sleep(POLL);
    }
    MONITOR.cancel();
    thread::sleep(GRACE);
    // Only a later signal overrides a hold: `timeout` and its kin may deliver the first one twice.
    signalled.store(false, SeqCst);
    while HOLDS.load(SeqCst) > 0 && !signalled.load(SeqCst) {
        thread::sleep(POLL);
        if HOLDS.load(SeqCst) == 0 {
            thread::sleep(GRACE);
        }
    }
    // The lock stays held, so nothing can start that would need tidying.
    let actions = actions();
    actions.iter().rev().for_each(|action| action());
    process::exit(Failure::interrupted("stopped before the work was done").report().into());
}

fn actions() -> MutexGuard<'static, Vec<Action>> {
    ACTIONS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The monitor that a signal cancels.
pub fn monitor() -> Monitor {
    MONITOR.clone()
}

/// While this lives, the process outlasts a first signal. Its owner must poll [`monitor`].
#[must_use]
pub struct Hold(());

pub fn hold() -> Hold {
    HOLDS.fetch_add(1, SeqCst);
    Hold(())
}

impl Drop for Hold {
    fn drop(&mut self) {
        HOLDS.fetch_sub(1, SeqCst);
    }
}

/// An action that runs when this is dropped, or when a signal ends the process first.
#[must_use]
pub struct OnExit(Action);

pub fn on_exit(action: impl Fn() + Send + Sync + 'static) -> OnExit {
    let action: Action = Arc::new(action);
    actions().push(action.clone());
    OnExit(action)
}

impl Drop for OnExit {
    fn drop(&mut self) {
        let mut actions = actions();
        actions.retain(|action| !Arc::ptr_eq(action, &self.0));
        self.0();
    }
}
