//! Stopping at a signal.
//!
//! A signal cancels [`monitor`], so that work which polls it can end in good order. Work that cannot,
//! such as a read from an idle pipe, is cut short: after a moment a watching thread runs the [`on_exit`]
//! actions and ends the process. A command with something to save first takes a [`hold`].

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};
use std::{process, thread};

use life_core::Monitor;

use super::failure::Failure;
use super::system::{signals, stalled};

const POLL: Duration = Duration::from_millis(25);
/// How long the command has to stop by itself.
pub const GRACE: Duration = Duration::from_millis(250);
/// The threads here need little, and addresses may be short.
const STACK_BYTES: usize = 256 << 10;

type Action = Arc<dyn Fn() + Send + Sync>;

static MONITOR: LazyLock<Monitor> = LazyLock::new(Monitor::new);
static HOLDS: AtomicUsize = AtomicUsize::new(0);
static ACTIONS: Mutex<Vec<Action>> = Mutex::new(Vec::new());
static CHECKS: Mutex<Vec<Weak<dyn Fn() + Send + Sync>>> = Mutex::new(Vec::new());
static MUST_TIDY: AtomicBool = AtomicBool::new(false);

/// Starts watching for signals. If the system refuses, they keep their usual effect.
pub fn install() {
    if start(|| stalled::as_writer(watch)) {
        signals::listen();
    }
}

fn start(work: fn()) -> bool {
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work).is_ok()
}

fn watch() {
    // This reads a dozen of the system's files, which is done by the time that the arguments are understood.
    drop(life_core::Limits::default());
    while !signals::has_come() {
        pause();
        checks().retain(|check| check.upgrade().inspect(|check| check()).is_some());
    }
    MONITOR.cancel();
    start(stalled::close_when_stalled);
    let (mut last_held, mut first_demand) = (Instant::now(), None);
    while last_held.elapsed() < GRACE {
        // Only a later demand overrides a hold: `timeout` and its kin may deliver the first one twice.
        if signals::take_demand() && first_demand.get_or_insert_with(Instant::now).elapsed() > GRACE {
            break;
        }
        pause();
        if HOLDS.load(SeqCst) > 0 {
            last_held = Instant::now();
        }
    }
    // The lock stays held, so nothing can start that would need tidying.
    let _actions = tidy();
    let status = Failure::interrupted("stopped before the work was done").report();
    signals::die_if_ctrl_c();
    process::exit(status.into());
}

fn pause() {
    thread::sleep(POLL);
    if MUST_TIDY.load(SeqCst) {
        drop(tidy());
        MUST_TIDY.store(false, SeqCst);
    }
}

fn tidy() -> MutexGuard<'static, Vec<Action>> {
    let actions = actions();
    actions.iter().rev().for_each(|action| action());
    actions
}

/// Has the watching thread run the [`on_exit`] actions, for a thread that must not lock or allocate. They
/// may need a lock that this thread holds, so the wait is short.
pub fn have_tidied() {
    MUST_TIDY.store(true, SeqCst);
    let start = Instant::now();
    while MUST_TIDY.load(SeqCst) && start.elapsed() < 2 * GRACE {
        thread::sleep(Duration::from_millis(1));
    }
}

fn actions() -> MutexGuard<'static, Vec<Action>> {
    ACTIONS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn checks() -> MutexGuard<'static, Vec<Weak<dyn Fn() + Send + Sync>>> {
    CHECKS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A check that the watching thread makes now and then until this is dropped, which spares a short run a thread.
#[must_use]
pub struct Watched {
    _check: Action,
}

/// `check` must never wait.
pub fn watched(check: impl Fn() + Send + Sync + 'static) -> Watched {
    let check: Action = Arc::new(check);
    checks().push(Arc::downgrade(&check));
    Watched { _check: check }
}

/// The monitor that a signal cancels.
pub fn monitor() -> Monitor {
    MONITOR.clone()
}

/// While this lives, only a second Ctrl-C or SIGTERM ends the process. Its owner must poll [`monitor`],
/// or be saving.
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

/// An action that runs when this is dropped, or when the process is cut short. It may run twice.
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
