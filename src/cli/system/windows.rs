//! Windows has only Ctrl-C, of which the console tells the shell too.

pub mod signals {
    use std::sync::atomic::AtomicBool;
    use std::sync::atomic::Ordering::SeqCst;
    use std::sync::{Arc, LazyLock};

    use signal_hook::consts::{SIGINT, SIGTERM};

    static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
    static IS_DEMANDED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

    pub fn listen() {
        for signal in [SIGINT, SIGTERM] {
            for flag in [&IS_DEMANDED, &HAS_COME] {
                signal_hook::flag::register(signal, Arc::clone(flag)).ok();
            }
        }
    }

    pub fn listen_for_quit() {}

    pub fn has_come() -> bool {
        HAS_COME.load(SeqCst)
    }

    /// Whether a signal has come since the last call.
    pub fn take_demand() -> bool {
        IS_DEMANDED.swap(false, SeqCst)
    }

    pub fn pass_on_ctrl_c() {}

    pub fn die_if_ctrl_c() {}
}

/// A write that waits is not cut short here. A second Ctrl-C ends the process all the same.
pub mod stalled {
    pub fn as_writer<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    pub fn close_when_stalled() {}
}
