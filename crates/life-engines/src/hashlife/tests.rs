//! HashLife when the system refuses memory, when it is stopped in the middle of making room, and on a huge tree.

use std::cell::Cell;

use life_model::error::ErrorKind;
use life_model::limits::Limits;
use life_model::monitor::{Event, Monitor};
use life_patterns::soup::Soup;

use super::memory::VERDICTS;
use super::*;

const GENERATIONS: u64 = 2000;

fn settings(max_memory: u64) -> Settings {
    Settings { threads: 1, ..Limits::memory(max_memory).into() }
}

fn soup() -> Cells {
    Soup::new(260, 260).pattern().unwrap().cells
}

/// The soup at `generation`, by another engine.
fn expected(generation: &Int) -> Cells {
    let setup = Setup::new(&Default::default(), &settings(u64::MAX)).unwrap();
    let (mut tiles, monitor) = (crate::tiles::start(&soup(), &setup).unwrap(), Monitor::new());
    tiles.advance(&mut Run::new(Int::ZERO, generation.clone(), None, &monitor)).unwrap();
    tiles.snapshot(setup.budget).unwrap()
}

/// Runs the soup, going on after each error, and checks the cells wherever it stops.
fn run_through_refusals() -> Option<Monitor> {
    let is_refusal = |error: &Error| error.kind() == ErrorKind::OutOfMemory;
    let setup =
        Setup::new(&Default::default(), &Settings { room_to_save: true, ..settings(500 << 10) }).unwrap();
    let mut engine = HashLife::new(&soup(), &setup).inspect_err(|error| assert!(is_refusal(error))).ok()?;
    let mut run = Run::new(Int::ZERO, GENERATIONS.into(), None, &setup.settings.limits.monitor);
    for _ in 0..3 {
        let advanced = engine.advance(&mut run);
        assert!(advanced.as_ref().err().is_none_or(is_refusal), "{advanced:?}");
        let expected = expected(run.generation());
        assert_eq!(engine.population(), expected.population());
        match engine.snapshot(setup.budget) {
            Ok(cells) => assert!(cells.same_as(&expected, Budget::default()).unwrap()),
            Err(error) => assert!(is_refusal(&error)),
        }
        if advanced.is_ok() {
            return Some(run.monitor.clone());
        }
    }
    None
}

/// Refusing the first allocation, which is the whole arena, makes the arena grow as it does on Windows.
#[test]
fn a_refusal_of_any_one_allocation_leaves_the_cells_right() {
    for reserves_arena in [true, false] {
        let mut collections = 0;
        let refused = (0..).take_while(|&granted| {
            let verdicts = [reserves_arena].into_iter().chain(vec![true; granted]).chain([false]);
            VERDICTS.set(verdicts.collect());
            let monitor = run_through_refusals();
            let was_refused = VERDICTS.take().is_empty();
            if !was_refused {
                collections = monitor.expect("with no refusal the run ends").count(Event::Collected);
            }
            was_refused
        });
        let refused = refused.count();
        assert!(refused > 10 && collections > 0, "{refused} refusals and {collections} collections");
    }
}

#[test]
fn a_collection_that_is_stopped_at_any_point_leaves_the_cells_right() {
    let (halfway, end) = (Int::from(GENERATIONS / 2), Int::from(GENERATIONS));
    let (monitor, expected, mut sizes) = (Monitor::new(), expected(&end), Vec::new());
    let setup = Setup::new(&Default::default(), &settings(8 << 20)).unwrap();
    for patience in std::iter::successors(Some(0), |patience| Some(patience * 3 / 2 + 1)).take(30) {
        let mut engine = HashLife::new(&soup(), &setup).unwrap();
        engine.advance(&mut Run::new(Int::ZERO, halfway.clone(), None, &monitor)).unwrap();
        let polls = Cell::new(0);
        let stops = || polls.replace(polls.get() + 1) >= patience;
        engine.collect(Keep::Caches, stops).unwrap();
        sizes.push(engine.store.capacity.counts().total());
        // The new table is filled a step at a time too.
        while !engine.store.list_nodes(|| true) {}
        engine.advance(&mut Run::new(halfway.clone(), end.clone(), None, &monitor)).unwrap();
        assert!(engine.snapshot(setup.budget).unwrap().same_as(&expected, setup.budget).unwrap());
    }
    // Stopped while marking, it frees nothing; while moving, all but the pattern; and later, some.
    sizes.dedup();
    assert!(matches!(sizes[..], [all, pattern, some] if pattern < some && some < all), "{sizes:?}");
}

#[test]
fn a_collection_goes_on_after_each_deadline_and_keeps_what_it_would_have() {
    let (monitor, halfway, end) = (Monitor::new(), Int::from(GENERATIONS / 2), Int::from(GENERATIONS));
    let setup = Setup::new(&Default::default(), &settings(8 << 20)).unwrap();
    let mut engine = HashLife::new(&soup(), &setup).unwrap();
    engine.advance(&mut Run::new(Int::ZERO, halfway.clone(), None, &monitor)).unwrap();
    engine.withdraw_reserves();
    let start = || Collection::new(&engine.store, engine.tree.root, Keep::Caches).ok().unwrap();
    let (mut whole, paused) = (start(), start());
    assert!(whole.mark(&engine.store, &[], || false));
    let jump = engine.policy.next_jump(&halfway, false);
    engine.collecting = Some((paused, jump, Duration::ZERO));
    let mut calls = 0;
    while engine.collecting.is_some() {
        engine.advance(&mut Run::new(halfway.clone(), end.clone(), Some(Instant::now()), &monitor)).unwrap();
        assert!(engine.snapshot(setup.budget).unwrap().same_as(&expected(&halfway), setup.budget).unwrap());
        calls += 1;
    }
    assert!(calls > 1);
    assert_eq!(engine.store.capacity.counts().total(), whole.kept.counts.total());
    engine.advance(&mut Run::new(halfway, end.clone(), None, &monitor)).unwrap();
    assert!(engine.snapshot(setup.budget).unwrap().same_as(&expected(&end), setup.budget).unwrap());
}

/// A deep tree or a refusal lowers the limit, perhaps below what the nodes take already.
#[test]
fn a_smaller_arena_holds_every_node_whatever_the_limit() {
    let setup = Setup::new(&Default::default(), &settings(64 << 20)).unwrap();
    for limit in [0, 1000, 10_000, 20_000] {
        VERDICTS.set([false].into());
        let mut engine = HashLife::new(&soup(), &setup).unwrap();
        let before = engine.store.capacity.arena;
        engine.store.capacity.set_limit(limit);
        engine.store.shrink_arena();
        assert!(engine.store.capacity.arena < before);
        assert!(engine.snapshot(setup.budget).unwrap().same_as(&soup(), setup.budget).unwrap());
    }
}

#[test]
fn a_tree_too_large_for_the_memo_is_counted_exactly() {
    let soup = Soup::new(17_000, 17_000).pattern().unwrap();
    assert!(soup.cells.root.blocks() > tree::FREE_ENTRIES as u64);
    let twice = soup.union(&soup.translated(1u64 << 40, 0)).unwrap();
    let engine =
        HashLife::new(&twice.cells, &Setup::new(soup.rule(), &Settings::default()).unwrap()).unwrap();
    assert_eq!(engine.population(), soup.population() * 2);
}
