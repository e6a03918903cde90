//! Interruptions, tight memory and vast numbers.

use std::time::Duration;

use life_core::Result;
use life_core::files::{Format, WriteOptions, read, write};
use life_core::library::builtin;
use life_core::soups::Soup;

use super::*;

fn start(pattern: &Pattern, engine: EngineKind, threads: usize, max_memory: u64) -> Result<Simulation> {
    Simulation::with_settings(pattern.clone(), settings_within(engine, threads, max_memory))
}

/// A soup, and where the tiles engine takes it. The oracle vouches for that engine, but is too slow for a
/// run long enough to fill HashLife's memory.
fn long_case(seed: u64, generations: u64) -> (Pattern, Expected) {
    let soup = Pattern::from_cells(random_cells(&mut Rng::with_seed(seed), (-70, -70), 200, 200)).unwrap();
    let mut tiles = start(&soup, EngineKind::Tiles, 1, u64::MAX).unwrap();
    tiles.advance(generations).unwrap();
    (soup, Expected::cells(&cells_of(&mut tiles)))
}

/// Helpers join only a jump that lasts, so the soup grows until they do, however fast the machine is.
#[test]
fn helpers_in_a_jump_change_nothing() {
    let was_helped = |side: u64| {
        let soup = Soup::new(side, side).pattern().unwrap();
        let [mut tiles, mut hashlife] = [(EngineKind::Tiles, 1), (EngineKind::HashLife, 3)]
            .map(|(engine, threads)| start(&soup, engine, threads, 1 << 30).unwrap());
        tiles.advance(300).and(hashlife.advance(300)).unwrap();
        assert!(hashlife.snapshot().unwrap().same_cells(&tiles.snapshot().unwrap()).unwrap());
        hashlife.monitor().count(Event::HelperWorked) > 0
    };
    assert!((1..=8).map(|step| 500 * step).any(was_helped));
}

#[test]
fn collections_in_mid_jump_change_nothing() {
    let (soup, expected) = long_case(31, 3001);
    for engine in [EngineKind::HashLife, EngineKind::Auto] {
        for (threads, max_memory) in [(1, 300 << 10), (2, 400 << 10), (5, 600 << 10), (2, 1 << 20)] {
            let mut simulation = start(&soup, engine, threads, max_memory).unwrap();
            simulation.advance(3001).unwrap();
            assert!(simulation.memory() <= max_memory);
            let collections = simulation.monitor().count(Event::Collected);
            assert!(
                collections > 0 || engine == EngineKind::Auto,
                "nothing was collected in {max_memory} bytes"
            );
            expected.check(&mut simulation, &format!("{engine} in {max_memory} bytes"));
        }
    }
}

#[test]
fn collections_keep_the_parity_of_cached_results() {
    let rng = &mut Rng::with_seed(32);
    let table = Table::totalistic(0b0_0000_1001, 0b0_0000_1100);
    let advances = [[33, 32, 17, 48], [1; 4], [1; 4], [3; 4], [7; 4], [9; 4]].concat();
    let case = Case::new(random_cells(rng, (0, 0), 100, 100), table, Grid::default(), 0, &advances);
    for threads in THREAD_COUNTS {
        let settings = settings_within(EngineKind::HashLife, threads, 200 << 10);
        case.check(settings.clone());
        assert!(
            settings.limits.monitor.count(Event::Collected) > 0,
            "nothing was collected on {threads} threads"
        );
    }
}

#[test]
fn deadlines_and_cancellations_change_nothing() {
    let (soup, expected) = long_case(33, 4000);
    for engine in [EngineKind::Tiles, EngineKind::HashLife, EngineKind::Auto] {
        for threads in THREAD_COUNTS {
            let mut simulation = start(&soup, engine, threads, 4 << 20).unwrap();
            let monitor = simulation.monitor();
            while *simulation.generation() != 4000 {
                simulation.advance_for(Int::from(4000) - simulation.generation(), Duration::ZERO).unwrap();
                std::thread::scope(|scope| {
                    scope.spawn(|| monitor.cancel());
                    let outcome = simulation.advance(Int::from(4000) - simulation.generation());
                    assert!(outcome.is_ok() || outcome.unwrap_err().kind() == ErrorKind::Cancelled);
                });
                monitor.resume();
            }
            expected.check(&mut simulation, &format!("{engine} on {threads} threads"));
        }
    }
}

#[test]
fn cancelling_stops_an_endless_run() {
    let seeds = Pattern::from_cells([(0, 0), (1, 0), (0, 2), (3, 1)]).unwrap();
    for (engine, rule) in
        [(EngineKind::Dense, "B2/S:T99,99"), (EngineKind::Tiles, "B2/S"), (EngineKind::HashLife, "B2/S")]
    {
        let mut simulation =
            start(&seeds.clone().with_rule(rule.parse().unwrap()), engine, 2, 1 << 30).unwrap();
        let monitor = simulation.monitor();
        let worker = std::thread::spawn(move || (simulation.advance(Int::from(10).pow(40)), simulation));
        while monitor.generation().is_zero() {
            std::thread::yield_now();
        }
        monitor.cancel();
        let (outcome, simulation) = worker.join().unwrap();
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
        assert_eq!(*simulation.generation(), monitor.generation());
    }
}

#[test]
fn a_pattern_that_outgrows_the_memory_stops_at_a_whole_generation() {
    let soup = Pattern::from_cells(random_cells(&mut Rng::with_seed(34), (0, 0), 20, 20)).unwrap();
    let soup = soup.with_rule("B2/S".parse().unwrap());
    for engine in [EngineKind::Tiles, EngineKind::HashLife, EngineKind::Auto] {
        let mut cramped = start(&soup, engine, 2, 300 << 10).unwrap();
        assert_eq!(cramped.advance(1_000_000).unwrap_err().kind(), ErrorKind::OutOfMemory, "{engine}");
        let mut roomy = start(&soup, EngineKind::Tiles, 1, u64::MAX).unwrap();
        roomy.advance(cramped.generation()).unwrap();
        assert_eq!(
            (cramped.population(), cramped.bounds()),
            (roomy.population(), roomy.bounds()),
            "{engine}"
        );
    }
}

/// Growth that is solid, growth that is regular, and growth along a line.
#[test]
fn a_run_that_keeps_room_to_save_can_be_saved_at_the_limit() {
    let soup = Pattern::from_cells(random_cells(&mut Rng::with_seed(35), (-8, -8), 16, 16)).unwrap();
    let max_memory = 600 << 10;
    for (rule, engines) in [
        ("B2/S", &[EngineKind::Tiles, EngineKind::HashLife, EngineKind::Auto][..]),
        ("B1357/S02468", &[EngineKind::Tiles, EngineKind::Bitmap]),
        ("B12/S012", &[EngineKind::Tiles, EngineKind::Auto]),
        ("B2/S:T0,20", &[EngineKind::Tiles]),
        ("B2/S:T3000,3000", &[EngineKind::Auto]),
    ] {
        for &engine in engines {
            let settings = Settings { room_to_save: true, ..settings_within(engine, 0, max_memory) };
            let mut simulation =
                Simulation::with_settings(soup.clone().with_rule(rule.parse().unwrap()), settings).unwrap();
            assert_eq!(
                simulation.advance(1 << 30).unwrap_err().kind(),
                ErrorKind::OutOfMemory,
                "{rule} on {engine}"
            );
            let (snapshot, mut file) = (simulation.snapshot().unwrap(), Vec::new());
            let limits = Limits::memory(max_memory - simulation.memory());
            write(&snapshot, WriteOptions { limits, ..Format::Macrocell.into() }, &mut file).unwrap();
            let saved = read(&file[..], &Default::default()).unwrap().pattern;
            assert!(
                saved.population() > 10_000.into() && saved.same_cells(&snapshot).unwrap(),
                "{rule} on {engine}"
            );
        }
    }
}

#[test]
fn tiles_never_hold_more_than_the_limit() {
    for (width, height, rule) in [(1, 20_000, "B3/S23:T1,20000"), (20_000, 1, "B1/S"), (300, 300, "B2/S")] {
        let soup = Soup::new(width, height).pattern().unwrap().with_rule(rule.parse().unwrap());
        for max_memory in (5..30).map(|step| step * (100 << 10)) {
            let mut simulation = start(&soup, EngineKind::Tiles, 1, max_memory).unwrap();
            let outcome = simulation.advance(9);
            assert!(
                simulation.memory() <= max_memory + (8 << 10),
                "{rule} in {max_memory} bytes: {outcome:?}"
            );
            let mut roomy = start(&soup, EngineKind::Tiles, 1, u64::MAX).unwrap();
            roomy.advance(simulation.generation()).unwrap();
            assert_eq!((simulation.population(), simulation.bounds()), (roomy.population(), roomy.bounds()));
        }
    }
}

#[test]
fn no_memory_limit_is_too_small_for_a_clear_answer() {
    for engine in [EngineKind::Tiles, EngineKind::HashLife, EngineKind::Auto] {
        for max_memory in [0, 1, 100, 5_000, 20_000, 40_000, 60_000] {
            match start(&glider(), engine, 2, max_memory)
                .and_then(|mut it| it.advance(4000).map(|()| it.bounds()))
            {
                Ok(bounds) => assert_eq!(bounds, Some(Rect::new(1000, 1000, 3, 3))),
                Err(error) => assert_eq!(error.kind(), ErrorKind::OutOfMemory),
            }
        }
    }
}

#[test]
fn a_glider_flies_for_ten_to_the_thousand_generations() {
    let generations = Int::from(10).pow(1000);
    let mut simulation = Simulation::new(glider()).unwrap();
    simulation.advance(&generations).unwrap();
    let distance = generations >> 2;
    assert!(simulation.snapshot().unwrap().same_cells(&glider().translated(&distance, &distance)).unwrap());
}

#[test]
fn a_guns_population_is_exact_beyond_128_bits() {
    let gun = builtin("gosper-gun").unwrap().pattern();
    let population_after = |periods: Int| {
        let mut simulation = Simulation::new(gun.clone()).unwrap();
        simulation.advance(periods * 30).unwrap();
        simulation.population()
    };
    let periods = Int::from(10).pow(60);
    assert_eq!(population_after(&periods + 4), population_after(4.into()) + periods * 5);
}

#[test]
fn a_flight_beyond_the_deepest_tree_is_refused() {
    let mut simulation = Simulation::new(glider()).unwrap();
    assert_eq!(simulation.advance(Int::power_of_two(5000)).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(simulation.population(), 5);
}

#[test]
fn tiles_are_freed_behind_a_glider_and_still_ash_costs_nothing() {
    let mut flying = start(&glider(), EngineKind::Tiles, 1, 20_000).unwrap();
    flying.advance(400_000).unwrap();
    assert_eq!(flying.bounds(), Some(Rect::new(100_000, 100_000, 3, 3)));

    let mut blinker =
        start(&Pattern::from_cells([(0, 1), (1, 1), (2, 1)]).unwrap(), EngineKind::Tiles, 1, 20_000).unwrap();
    blinker.advance(Int::from(10).pow(100) + 1).unwrap();
    assert_eq!(blinker.bounds(), Some(Rect::new(1, 0, 1, 3)));
}

#[test]
fn a_blinker_outlasts_the_deepest_tree() {
    let mut simulation = Simulation::new(Pattern::from_cells([(0, 1), (1, 1), (2, 1)]).unwrap()).unwrap();
    simulation.advance(Int::power_of_two(5000) + 1).unwrap();
    assert_eq!(simulation.bounds(), Some(Rect::new(1, 0, 1, 3)));
}
