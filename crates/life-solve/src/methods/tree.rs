//! A depth-first search that threads share, and that can stop anywhere and go on later.
//!
//! What is left to do is always a few [`Branch`]es. A thread works through one, and gives up the top of it when another
//! thread has none.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::Turn;

/// The steps between two looks at the clock and at the other threads.
const STEPS_A_LOOK: u32 = 512;

/// A place in a tree, whose children are numbered. It starts at the root.
pub trait Walker {
    /// Goes to the first child from `least` on that is worth a visit. At one node, `least` only grows.
    fn descend(&mut self, least: u64) -> Descent;

    /// Goes back to the parent. `is_whole` says that this walker has seen all that lies below where it was.
    fn ascend(&mut self, is_whole: bool);
}

#[derive(Clone, Copy, PartialEq)]
pub enum Descent {
    To(u64),
    /// No child before this one is worth a visit. A node can have too many to go through between two looks.
    NotBefore(u64),
    Nowhere,
}

/// The children from `next` on of the node at `path`, and all that comes after them below `path[..floor]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Branch {
    pub path: Vec<u64>,
    pub next: u64,
    pub floor: usize,
}

struct Pool {
    /// The branches that nobody has, and the number of threads that have one.
    state: Mutex<(Vec<Branch>, usize)>,
    changed: Condvar,
    waiting: AtomicUsize,
}

/// Works on `branches` for a turn, and leaves there what remains.
pub fn explore<W: Walker>(branches: &mut Vec<Branch>, turn: &Turn, walker: impl Fn() -> W + Sync) {
    let pool =
        Pool { state: Mutex::new((std::mem::take(branches), 0)), changed: Condvar::new(), waiting: 0.into() };
    turn.share(&mut vec![(); turn.threads], |()| {
        while let Some(branch) = pool.take(turn) {
            let rest = walk(walker(), branch, &pool, turn);
            let is_over = rest.is_some();
            pool.give(rest, 1);
            if is_over {
                break;
            }
        }
    });
    *branches = pool.state.into_inner().unwrap_or_else(PoisonError::into_inner).0;
    // The earliest is taken first, so that one thread keeps the plain order.
    branches.sort_by(|a, b| b.path.iter().chain([&b.next]).cmp(a.path.iter().chain([&a.next])));
}

impl Pool {
    fn take(&self, turn: &Turn) -> Option<Branch> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        while state.0.is_empty() && state.1 > 0 {
            self.waiting.fetch_add(1, Relaxed);
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            self.waiting.fetch_sub(1, Relaxed);
        }
        let branch = state.0.pop_if(|_| !turn.findings.wants_pause())?;
        state.1 += 1;
        Some(branch)
    }

    /// `finished` is 1 if the thread has no branch left.
    fn give(&self, branch: Option<Branch>, finished: usize) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        state.0.extend(branch);
        state.1 -= finished;
        self.changed.notify_all();
    }
}

/// Returns the rest of the branch if the turn ends first.
fn walk(mut walker: impl Walker, branch: Branch, pool: &Pool, turn: &Turn) -> Option<Branch> {
    let Branch { path: way, mut next, mut floor } = branch;
    let mut path = Vec::new();
    for &child in &way {
        // What has been learnt since may have cut the way off.
        let descent = walker.descend(child);
        if descent != Descent::To(child) && path.len() < floor {
            return None;
        }
        match descent {
            Descent::To(reached) if reached == child => {
                path.push(child);
                continue;
            }
            Descent::To(later) => {
                path.push(later);
                next = 0;
            }
            Descent::NotBefore(later) => next = later,
            Descent::Nowhere => next = child,
        }
        break;
    }
    // Others have seen a part of each node down to this depth.
    let mut shared = path.len();
    loop {
        for _ in 0..STEPS_A_LOOK {
            match walker.descend(next) {
                Descent::To(child) => {
                    path.push(child);
                    next = 0;
                }
                Descent::NotBefore(later) => next = later,
                Descent::Nowhere if path.len() > floor => {
                    walker.ascend(path.len() > shared);
                    next = path.pop().map_or(0, |child| child + 1);
                    shared = shared.min(path.len());
                }
                Descent::Nowhere => return None,
            }
        }
        if turn.is_over() {
            return Some(Branch { path, next, floor });
        }
        if pool.waiting.load(Relaxed) > 0 && floor < path.len() {
            pool.give(Some(Branch { path: path[..floor].to_vec(), next: path[floor] + 1, floor }), 0);
            floor += 1;
            shared = shared.max(floor);
        }
    }
}
