//! Simulations, their settings and their monitors.

use std::time::Duration;

use life_core::{
    Count, EngineKind, ErrorKind, InstructionSet, Int, Monitor, Rect, Resize, Settings, Simulation, Soup,
    default_memory_limit,
};

use crate::support::{GLIDER, R_PENTOMINO, cells, evolved, failure, moved, pattern, rule};

/// Checks 30 generations of the R-pentomino.
#[track_caller]
fn run(rule_text: &str, choose: impl FnOnce(&mut Settings)) -> Simulation {
    let mut settings = Settings::default();
    choose(&mut settings);
    let start = pattern(R_PENTOMINO).with_rule(rule(rule_text));
    let mut simulation = Simulation::with_settings(start, settings).unwrap();
    simulation.advance(30).unwrap();
    assert_eq!(cells(&simulation.snapshot().unwrap()), evolved(&R_PENTOMINO, &[3], &[2, 3], 30));
    simulation
}

#[test]
fn a_simulation_advances_by_any_number() {
    let mut simulation = Simulation::new(pattern(GLIDER).with_generation(10).with_name("Ant")).unwrap();
    assert_eq!(simulation.advance_for(4, Duration::MAX).unwrap(), 4);
    let far = Int::from(10).pow(30);
    simulation.advance(&far * 4).unwrap();
    assert_eq!((simulation.generation(), simulation.rule()), (&(&far * 4 + 14), &rule("B3/S23")));
    assert_eq!(simulation.population(), 5);
    assert_eq!(simulation.bounds(), Some(Rect::new(&far + 1, &far + 1, 3, 3)));
    assert!(simulation.memory() > 0 && simulation.engine() != EngineKind::Auto);
    assert_eq!(failure(simulation.advance(-1)), ErrorKind::Invalid);

    let snapshot = simulation.snapshot().unwrap();
    assert_eq!((snapshot.generation(), snapshot.name()), (simulation.generation(), Some("Ant")));
}

#[test]
fn a_simulation_can_be_edited() {
    let mut simulation = Simulation::new(pattern(GLIDER[1..].iter().copied())).unwrap();
    simulation.set_cell(1, 0, true).unwrap();
    simulation.edit(|pattern| Ok(pattern.translated(10, 0))).unwrap();
    assert_eq!(failure(simulation.edit(|_| Err(std::io::Error::other("no").into()))), ErrorKind::Io);
    simulation.advance(4).unwrap();
    assert_eq!(cells(&simulation.snapshot().unwrap()), moved(GLIDER, 11, 1));
}

#[test]
fn the_default_settings_choose_for_themselves() {
    let settings = Settings::default();
    assert_eq!([settings.engine, EngineKind::default()], [EngineKind::Auto; 2]);
    assert_eq!([settings.count, Count::default()], [Count::Popcount; 2]);
    assert_eq!([settings.resize, Resize::default()], [Resize::Factor(1.5); 2]);
    assert_eq!((settings.threads, settings.max_memory), (0, default_memory_limit()));
    assert_eq!(InstructionSet::available().last(), Some(&settings.instruction_set));
}

#[test]
fn every_engine_can_be_chosen() {
    for (engine, name, rule) in [
        (EngineKind::Bitmap, "bitmap", "B3/S23"),
        (EngineKind::Dense, "dense", "B3/S23:T64,64"),
        (EngineKind::Tiles, "tiles", "B3/S23"),
        (EngineKind::HashLife, "hashlife", "B3/S23"),
    ] {
        assert_eq!((engine.to_string().as_str(), name.parse()), (name, Ok(engine)));
        let simulation = run(rule, |settings| (settings.engine, settings.threads) = (engine, 2));
        assert_eq!(simulation.engine(), engine);
        assert_eq!(simulation.bitmap_size().is_some(), engine == EngineKind::Bitmap);
    }
    for (engine, name) in [(EngineKind::Auto, "auto"), (EngineKind::Gpu, "gpu")] {
        assert_eq!((engine.to_string().as_str(), name.parse()), (name, Ok(engine)));
    }
}

#[test]
fn every_instruction_set_can_be_chosen() {
    for (set, name) in [
        (InstructionSet::Portable, "portable"),
        (InstructionSet::Neon, "neon"),
        (InstructionSet::Avx2, "avx2"),
        (InstructionSet::Avx512, "avx512"),
    ] {
        assert_eq!((set.to_string().as_str(), name.parse()), (name, Ok(set)));
    }
    assert_eq!(InstructionSet::available()[0], InstructionSet::Portable);
    for set in InstructionSet::available() {
        run("B3/S23", |settings| settings.instruction_set = set);
    }
}

#[test]
fn the_bitmap_engine_has_options() {
    let size = |count, resize| {
        let choice = (EngineKind::Bitmap, count, resize);
        run("B3/S23", |settings| (settings.engine, settings.count, settings.resize) = choice)
            .bitmap_size()
            .unwrap()
    };
    let (tight, roomy) = (size(Count::Table, Resize::Tight), size(Count::Popcount, Resize::Factor(8.0)));
    assert!(
        tight.resizes > 0 && tight.width * tight.height < roomy.width * roomy.height,
        "{tight:?} {roomy:?}"
    );
}

#[test]
fn memory_is_limited() {
    let mut settings = Settings::default();
    settings.max_memory = 1 << 10;
    let started = Simulation::with_settings(Soup::new(512, 512).pattern().unwrap(), settings);
    assert_eq!(failure(started.and_then(|mut simulation| simulation.advance(10))), ErrorKind::OutOfMemory);
}

#[test]
fn a_monitor_watches_and_cancels() {
    let monitor = Monitor::new();
    let mut simulation = run("B3/S23", |settings| settings.monitor = monitor.clone());
    assert!(monitor.generation() == 30 && monitor.memory() > 0 && !monitor.is_cancelled());

    let remote = simulation.monitor();
    std::thread::spawn(move || remote.cancel()).join().unwrap();
    assert!(monitor.is_cancelled());
    assert_eq!(failure(simulation.advance(1073)), ErrorKind::Cancelled);

    monitor.resume();
    simulation.advance(Int::from(1103) - simulation.generation()).unwrap();
    assert_eq!(simulation.population(), 116);
}
