//! All the MPI calls. A failure in any of them ends the whole job, which is MPI's default.

use std::thread;
use std::time::Duration;

use life_engines::dense::Rim;
use life_model::clock::Instant;
use life_model::error::{Error, Result};
use mpi::request::{LocalScope, Request, Scope};
use mpi::topology::SimpleCommunicator;
use mpi::traits::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::message::{Fault, Order};

/// A rank that has waited longer than this starts to sleep, since MPI's own waits keep a core busy.
const SPIN: Duration = Duration::from_millis(2);
const LONGEST_NAP: Duration = Duration::from_millis(5);

/// What a message between two ranks holds.
#[derive(Clone, Copy)]
pub(super) enum Tag {
    Message,
    Rows,
    TopRim,
    BottomRim,
}

/// This process's place in the job. Only one thread at a time may use it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub rank: usize,
    pub ranks: usize,
    /// The ranks on this machine, this one included.
    pub ranks_on_machine: usize,
}

fn world() -> SimpleCommunicator {
    SimpleCommunicator::world()
}

/// Calls `attempt` until it gives something.
fn patiently<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        match (attempt(), start.elapsed()) {
            (Some(value), _) => return value,
            (None, waited) if waited < SPIN => std::hint::spin_loop(),
            (None, waited) => thread::sleep(LONGEST_NAP.min(waited / 32)),
        }
    }
}

/// Whether `request`, which is taken when it completes, has completed.
fn is_done<'a, D: ?Sized, S: Scope<'a>>(request: &mut Option<Request<'a, D, S>>) -> bool {
    *request = request.take().and_then(|request| request.test().err());
    request.is_none()
}

fn complete<'a, D: ?Sized, S: Scope<'a>>(request: Request<'a, D, S>) {
    let mut request = Some(request);
    patiently(|| is_done(&mut request).then_some(()));
}

fn send<T: Equivalence>(to: usize, items: &[T], tag: Tag) {
    let world = world();
    let to = world.process_at_rank(to as i32);
    mpi::request::scope(|scope| complete(to.immediate_send_with_tag(scope, items, tag as i32)));
}

fn receive<T: Equivalence>(from: usize, tag: Tag) -> Vec<T> {
    let world = world();
    let from = world.process_at_rank(from as i32);
    patiently(|| from.immediate_matched_probe_with_tag(tag as i32)).matched_receive_vec().0
}

fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("messages are plain data")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("all ranks run the same version")
}

impl Link {
    /// MPI must be running.
    pub fn new() -> Self {
        let (rank, ranks) = (world().rank() as usize, world().size() as usize);
        Self { rank, ranks, ranks_on_machine: world().split_shared(0).size() as usize }
    }

    pub fn abort(self) -> ! {
        world().abort(1)
    }

    /// Rank 0 sends an order, which every other rank takes with [`next_order`](Self::next_order).
    pub fn give(self, order: &Order) {
        self.broadcast(encode(order));
    }

    pub fn next_order(self) -> Order {
        decode(&self.broadcast(Vec::new()))
    }

    /// Gives every rank the `bytes` of rank 0.
    fn broadcast(self, mut bytes: Vec<u8>) -> Vec<u8> {
        let (world, mut length) = (world(), bytes.len() as u64);
        let root = world.process_at_rank(0);
        mpi::request::scope(|scope| complete(root.immediate_broadcast_into(scope, &mut length)));
        bytes.resize(length as usize, 0);
        root.broadcast_into(&mut bytes[..]);
        bytes
    }

    /// Gives every rank the `words` of all, in order of rank.
    pub fn share<const N: usize>(self, words: [u64; N]) -> Vec<[u64; N]> {
        let mut all = vec![[0; N]; self.ranks];
        let world = world();
        mpi::request::scope(|scope| {
            complete(world.immediate_all_gather_into(scope, &words[..], all.as_flattened_mut()));
        });
        all
    }

    /// Fails on every rank if `outcome` is a failure on any. Rank 0 gets the message of the first.
    pub fn agree<T>(self, outcome: Result<T>) -> Result<T> {
        let culprit = self.share([outcome.is_err().into()]).iter().position(|&[failed]| failed == 1);
        match (culprit, &outcome) {
            (None, _) => outcome,
            (Some(rank), Err(error)) if rank == self.rank => {
                if rank != 0 {
                    self.send(0, &Fault::new(error));
                }
                outcome
            }
            (Some(rank), _) if self.rank == 0 => Err(self.receive::<Fault>(rank).on_rank(rank)),
            (Some(rank), _) => Err(Error::unsupported(format!("rank {rank} failed"))),
        }
    }

    pub fn send(self, to: usize, message: &impl Serialize) {
        send(to, &encode(message), Tag::Message);
    }

    pub fn receive<T: DeserializeOwned>(self, from: usize) -> T {
        decode(&receive(from, Tag::Message))
    }

    /// The next message from any rank, with that rank.
    pub fn receive_any<T: DeserializeOwned>(self) -> (usize, T) {
        let world = world();
        let message = patiently(|| world.any_process().immediate_matched_probe_with_tag(Tag::Message as i32));
        let (bytes, status) = message.matched_receive_vec();
        (status.source_rank() as usize, decode(&bytes))
    }

    /// Cells are most of what travels, so they go as they lie in memory. No rows end a series.
    pub fn send_rows(self, to: usize, rows: &[u64]) {
        send(to, rows, Tag::Rows);
    }

    /// A series of batches of rows from one rank.
    pub fn receive_rows(self, from: usize) -> impl Iterator<Item = Vec<u64>> {
        std::iter::repeat_with(move || receive(from, Tag::Rows)).take_while(|rows| !rows.is_empty())
    }

    /// Starts sending `own` rims to the ranks above and below and receiving theirs, and runs `work`
    /// meanwhile. The rim from above goes into `theirs.bottom`, and that from below into `theirs.top`.
    pub fn swap_rims(
        self,
        [above, below]: [Option<usize>; 2],
        [own_top, own_bottom]: [&[u64]; 2],
        theirs: &mut Rim,
        work: impl FnOnce(&mut Swap),
    ) {
        let world = world();
        mpi::request::scope(|scope| {
            let mut swap = Swap { requests: Vec::new() };
            let sides = [
                (above, own_top, Tag::TopRim, &mut theirs.bottom[..], Tag::BottomRim),
                (below, own_bottom, Tag::BottomRim, &mut theirs.top[..], Tag::TopRim),
            ];
            for (rank, own, own_tag, theirs, their_tag) in sides {
                let Some(rank) = rank.map(|rank| world.process_at_rank(rank as i32)) else { continue };
                swap.requests.push(Some(rank.immediate_receive_into_with_tag(
                    scope,
                    theirs,
                    their_tag as i32,
                )));
                swap.requests.push(Some(rank.immediate_send_with_tag(scope, own, own_tag as i32)));
            }
            work(&mut swap);
            patiently(|| swap.poll().then_some(()));
        });
    }
}

/// Rims in flight.
pub(super) struct Swap<'a, 's> {
    requests: Vec<Option<Request<'a, [u64], &'s LocalScope<'a>>>>,
}

impl Swap<'_, '_> {
    /// Whether all have arrived. Most MPI libraries move data only while they are being called.
    pub fn poll(&mut self) -> bool {
        self.requests.iter_mut().map(is_done).filter(|&done| !done).count() == 0
    }
}
