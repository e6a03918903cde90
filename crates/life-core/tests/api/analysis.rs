//! `identify` and `census`.

use life_core::analysis::{
    AnalysisOptions, Census, Ending, Identity, Kind, MaxTime, Nature, Resource, Speed,
};
use life_core::files::{Format, WriteOptions};
use life_core::library::builtin;
use life_core::soups::{Soup, soup_by_id};
use life_core::{ErrorKind, Int, Monitor, Pattern, Simulation};

/// No clock, so that the answers are the same on any machine.
pub fn options() -> AnalysisOptions {
    AnalysisOptions {
        max_time: MaxTime::Unlimited,
        max_generations: 200_000,
        max_population: 200_000,
        ..Default::default()
    }
}

/// A plain soup, under B3/S23.
pub fn soup(id: &str) -> Pattern {
    soup_by_id(id, Default::default(), &Default::default())
}

pub fn lifespan(census: &Census) -> Int {
    census.lifespan().unwrap().clone()
}

pub fn pattern(text: &str) -> Pattern {
    builtin(text).map_or_else(|| text.parse().unwrap(), |entry| entry.pattern())
}

pub fn under(rule: &str, text: &str) -> Pattern {
    pattern(text).centred().with_rule(rule.parse().unwrap())
}

pub fn beside(a: &str, b: &str, x: i64, y: i64) -> Pattern {
    pattern(a).union(&pattern(b).translated(x, y)).unwrap()
}

pub fn after(pattern: &Pattern, generations: impl Into<Int>) -> Pattern {
    let mut simulation = Simulation::new(pattern.clone()).unwrap();
    simulation.advance(generations).unwrap();
    simulation.snapshot().unwrap()
}

pub fn identify(pattern: &Pattern) -> Identity {
    life_core::analysis::identify(pattern, &options()).unwrap()
}

pub fn census(pattern: &Pattern) -> Census {
    life_core::analysis::census(pattern, &options()).unwrap()
}

pub fn objects(pattern: &Pattern) -> String {
    let objects = census(pattern).objects;
    Vec::from_iter(
        objects.iter().map(|found| format!("{} {}", found.count, found.name.unwrap_or(&found.apgcode))),
    )
    .join(", ")
}

/// Does `work`, and cancels `monitor` once that `is_under_way`.
pub fn cancelling<T>(
    monitor: &Monitor,
    is_under_way: impl Fn(&Monitor) -> bool + Send,
    work: impl FnOnce() -> T,
) -> T {
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while !monitor.is_cancelled() && !is_under_way(monitor) {
                std::thread::yield_now();
            }
            monitor.cancel();
        });
        let outcome = work();
        monitor.cancel();
        outcome
    })
}

pub const SOUTH_EAST_GLIDER: &str = "bo$2bo$3o!";

#[test]
fn methuselahs_have_their_known_lifespans() {
    let known = [
        ("r-pentomino", 1103),
        ("acorn", 5206),
        ("diehard", 130),
        ("b-heptomino", 148),
        ("pi-heptomino", 173),
        ("rabbits", 17331),
        ("lidka", 29055),
        // The form of Lidka that was found first.
        ("10b3o$10bo$10bo3bo$11bo2bo$12b3o2$bo$obo$bo!", 29053),
    ];
    for (name, lifespan) in known {
        assert_eq!(census(&pattern(name)).lifespan(), Some(&lifespan.into()), "{name}");
    }
}

#[test]
fn methuselahs_leave_their_known_ash() {
    assert_eq!(
        census(&pattern("r-pentomino")).to_string(),
        "settles at generation 1103, population 116: 8 × block, 6 × glider, 4 × blinker, 4 × beehive, \
         1 × boat, 1 × ship, 1 × loaf"
    );
    assert_eq!(census(&pattern("acorn")).population(), Some(&633.into()));
    assert_eq!(
        objects(&pattern("acorn")),
        "41 blinker, 34 block, 30 beehive, 13 glider, 8 boat, 5 loaf, 3 ship, 2 barge, 2 pond, 1 mango"
    );
    assert_eq!(after(&pattern("diehard"), 129).population(), 2);
    assert_eq!(census(&pattern("diehard")).to_string(), "is empty from generation 130");
}

#[test]
fn a_lifespan_is_a_generation_of_the_pattern() {
    assert_eq!(census(&after(&pattern("r-pentomino"), 101)).lifespan(), Some(&1103.into()));
    assert_eq!(census(&after(&pattern("r-pentomino"), 2001)).lifespan(), Some(&2001.into()));
    let far =
        pattern("r-pentomino").translated(Int::power_of_two(100), 0).with_generation(Int::power_of_two(80));
    assert_eq!(census(&far).lifespan(), Some(&(Int::power_of_two(80) + 1103)));
}

#[test]
fn a_soup_from_catagolue_becomes_its_oscillator() {
    let identity = identify(&after(&soup("n_GcpqZ62YqD3310086454"), 1000));
    assert_eq!(identity.apgcode().unwrap(), "xp46_033y133zzzckgsxsgkczydciczy4ccy0222");
}

#[test]
fn a_distant_collision_delays_the_lifespan_by_the_flight() {
    let options = AnalysisOptions { max_generations: u64::MAX, ..options() };
    let lifespan = |target: &str, distance: i64| {
        let both = beside(SOUTH_EAST_GLIDER, target, distance, distance);
        life_core::analysis::census(&both, &options).unwrap().lifespan().unwrap().to_i64().unwrap()
    };
    // A block, and a glider coming the other way.
    for (target, pace) in [("block", 4), ("3o$o$bo!", 2)] {
        assert!(lifespan(target, 10) > 10);
        assert_eq!(lifespan(target, 1_000_010), lifespan(target, 10) + pace * 1_000_000, "{target}");
    }
    assert_eq!(census(&beside(SOUTH_EAST_GLIDER, "block", 1000, 1020)).lifespan(), Some(&0.into()));
}

#[test]
fn neighbours_are_separate_unless_they_need_each_other() {
    assert_eq!(objects(&pattern("2ob2o$2ob2o!")), "2 block");
    assert_eq!(objects(&pattern("2ob2o$2ob2o2$2ob2o$2ob2o!")), "4 block");
    assert_eq!(objects(&pattern("2b3o2$o5bo$o5bo$o5bo2$2b3o!")), "4 blinker");
    assert_eq!(objects(&pattern("pulsar")), "1 pulsar");
    assert_eq!(objects(&pattern("xs12_g8o653z11")), "1 ship-tie");
    assert_eq!(objects(&pattern("2o$o2bo$2b2o!")), "1 aircraft carrier");
    assert_eq!(objects(&pattern("2o$2o2$4o$o2bo!")), "1 block on table");
}

#[test]
fn a_glider_is_described_in_full() {
    let glider = identify(&pattern(SOUTH_EAST_GLIDER));
    let Nature::Spaceship { speed, profile, .. } = glider.nature else { panic!("{glider}") };
    let measures = profile.measures.unwrap();
    assert_eq!((speed, measures.heat), (Speed { dx: 1, dy: 1, period: 4 }, 4.0));
    assert_eq!((measures.population, &*measures.apgcode), (5.into()..=5.into(), "xq4_153"));
    assert_eq!(identify(&pattern("pulsar")).measures().unwrap().population, 48.into()..=72.into());
    assert_eq!(identify(&Pattern::default()).apgcode().unwrap(), "xs0_0");
    assert_eq!(identify(&beside("blinker", "pulsar", 300, 300)).apgcode().unwrap(), "ov_p6");
}

#[test]
fn guns_and_puffers_have_the_period_of_their_repeating_part() {
    let known = [
        ("gosper-gun", 30, None),
        ("simkin-gun", 120, None),
        // Its engine is almost the same after four generations.
        ("blinker-puffer", 8, Some("c/2 orthogonal")),
        ("space-rake", 20, Some("c/2 orthogonal")),
        ("puffer-train", 140, Some("c/2 orthogonal")),
        ("ten-cell-growth", 288, Some("c/12 diagonal")),
    ];
    for (name, period, speed) in known {
        let identity = identify(&pattern(name));
        assert_eq!(
            (identity.period(), identity.speed().map(|speed| speed.to_string()).as_deref()),
            (Some(period), speed),
            "{name}"
        );
        assert_eq!(identity.census().unwrap().ending, Ending::Grows);
    }
    assert!(objects(&pattern("ten-cell-growth")).contains("1 block-laying switch engine"));
    assert_eq!(objects(&beside("gosper-gun", "mold", -40, -40)), "1 mold, 1 gosper-gun");
}

#[test]
fn a_gun_that_will_be_shot_is_not_a_gun() {
    let doomed = identify(&beside("gosper-gun", SOUTH_EAST_GLIDER, -2990, -3000));
    assert_eq!(doomed.kind(), Kind::Settles);
    assert!(lifespan(doomed.census().unwrap()) > Int::from(11_900));
}

#[test]
fn a_spent_budget_gives_unknown() {
    let mut options = AnalysisOptions { max_generations: 1000, ..options() };
    let ending = life_core::analysis::census(&pattern("acorn"), &options).unwrap().ending;
    assert!(
        matches!(ending, Ending::Unknown { limit: Resource::Generations, generation, .. } if generation == 1000)
    );
    assert!(matches!(
        census(&pattern("max")).ending,
        Ending::Unknown { limit: Resource::Population, growing: true, .. }
    ));
    options.max_time = MaxTime::Of(std::time::Duration::ZERO);
    assert_eq!(life_core::analysis::identify(&pattern("block"), &options).unwrap().kind(), Kind::Unknown);
    options.settings.limits.monitor.cancel();
    assert_eq!(
        life_core::analysis::identify(&pattern("acorn"), &options).unwrap_err().kind(),
        ErrorKind::Cancelled
    );
}

#[test]
fn on_a_finite_grid_the_lifespan_is_where_the_cycle_starts() {
    for rule in [
        "B3/S23:T20,20",
        "B3/S23:P17,19",
        "B3/S23:K18*,16",
        "B3/S23:C16,18",
        "B3/S23:S17",
        "B36/S23:T16+3,16",
    ] {
        for number in 0..6 {
            let soup = soup(&format!("grid{number}")).with_rule(rule.parse().unwrap());
            let (mut simulation, mut seen) =
                (Simulation::new(soup.clone()).unwrap(), std::collections::HashMap::new());
            let first = loop {
                let cells = Vec::from_iter(simulation.snapshot().unwrap().live_cells().unwrap());
                if let Some(first) = seen.insert(cells, seen.len()) {
                    break first;
                }
                simulation.advance(1).unwrap();
            };
            let census = census(&soup);
            assert_eq!(census.lifespan(), Some(&first.into()), "{rule} {number}");
            assert!(census.objects.iter().all(|object| object.apgcode.starts_with('x')), "{rule} {number}");
        }
    }
}

#[test]
fn objects_are_whole_across_the_edges_of_a_grid() {
    let corners = Pattern::from_cells([(-5, -5), (4, -5), (-5, 4), (4, 4), (-1, 0), (0, 0), (1, 0)]).unwrap();
    assert_eq!(objects(&corners.with_rule("B3/S23:T10,10".parse().unwrap())), "1 blinker, 1 block");
    for rule in ["B3/S23:T20,21", "B3/S23:K12*,12"] {
        assert_eq!(identify(&under(rule, "glider")).to_string(), "glider: spaceship, period 4, c/4 diagonal");
    }
    assert_eq!(identify(&under("B3/S23:T0,12", "lwss")).speed().unwrap().to_string(), "c/2 orthogonal");
}

#[test]
fn other_rules_have_their_own_objects() {
    assert_eq!(identify(&under("B2/S", "b2o$o2bo!")).to_string(), "spaceship, period 1, c orthogonal");
    assert_eq!(identify(&under("B36/S23", "glider")).name, Some("glider"));
    // A blinker's cells are a still life here, and Life's name is not theirs.
    assert_eq!(identify(&under("B/S12", "blinker")).to_string(), "still life");
    // The background flashes, so a phase recurs only after an even number of generations.
    for start in [0, 1] {
        let identity = identify(&under("B0/S", "o!").with_generation(start));
        assert!(identity.period().is_none_or(|period| period % 2 == 0) && identity.kind() != Kind::Unknown);
    }
}

#[test]
fn the_pattern_itself_counts_against_the_memory_limit() {
    let (soup, mut options) = (Soup::new(1000, 1000).pattern().unwrap(), options());
    options.settings.limits.max_memory = soup.memory() + 1000;
    let identity = life_core::analysis::identify(&soup, &options).unwrap();
    assert_eq!((identity.kind(), identity.limit), (Kind::Unknown, Some(Resource::Memory)));
    let writing = WriteOptions { limits: options.settings.limits, ..Format::Apgcode.into() };
    let refusal = life_core::files::write(&soup, writing, Vec::new());
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::OutOfMemory);
}

/// As the limit falls, snapshots are dropped and engines change, and then parts of the answer go missing.
#[test]
fn under_any_memory_limit_an_answer_is_right_or_names_the_limit() {
    let soup = |side, rule: &str| Soup::new(side, side).pattern().unwrap().with_rule(rule.parse().unwrap());
    for pattern in [soup(100, "B3/S23"), soup(60, "B3/S23:T60,60"), pattern("gosper-gun"), pattern("pulsar")]
    {
        let (right, mut options) = (identify(&pattern), options());
        let answers = Vec::from_iter((10..24).map(|bits| {
            options.settings.limits.max_memory = 1 << bits;
            life_core::analysis::identify(&pattern, &options).unwrap()
        }));
        assert_eq!((answers[0].limit, &answers[13]), (Some(Resource::Memory), &right));
        for answer in answers {
            assert!(answer == right || answer.limit == Some(Resource::Memory), "{answer:?}");
        }
    }
}

/// The blocks share their subtrees. Tiles would need a copy for each, and their cells cannot be listed.
#[test]
fn a_pattern_too_large_for_the_fastest_engine_goes_to_a_leaner_one() {
    let double = |blocks: Pattern, bit: u32| {
        let distance = 64i64 << (bit / 2);
        blocks
            .union(&blocks.translated(distance * i64::from(bit % 2), distance * i64::from(1 - bit % 2)))
            .unwrap()
    };
    let (blocks, mut options) = ((0..16).fold(pattern("block"), double), options());
    (options.settings.limits.max_memory, options.max_population) = (2 << 20, u64::MAX);
    assert_eq!(life_core::analysis::identify(&blocks, &options).unwrap().kind(), Kind::StillLife);
    let census = life_core::analysis::census(&blocks, &options).unwrap();
    assert_eq!((census.lifespan(), census.limit), (Some(&0.into()), Some(Resource::Memory)));
}

#[test]
fn the_search_for_an_apgcode_can_be_cancelled() {
    let (soup, options) = (Soup::new(2000, 2000).pattern().unwrap(), WriteOptions::from(Format::Apgcode));
    let write = || life_core::files::write(&soup, options.clone(), Vec::new());
    let outcome = cancelling(&options.limits.monitor, |monitor| !monitor.generation().is_zero(), write);
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn checkpoints_are_the_patterns_own_generations_and_lead_to_its_lifespan() {
    let torus = Soup::new(50, 50).pattern().unwrap().with_rule("B3/S23:T50,50".parse().unwrap());
    for start in [pattern("acorn").translated(1000, -77).with_generation(7), torus] {
        let mut checkpoints = Vec::new();
        let whole = life_core::analysis::census_with_checkpoints(&start, &options(), |later| {
            checkpoints.push(later.clone())
        });
        let whole = whole.unwrap();
        assert_eq!(whole, census(&start));
        assert_eq!(checkpoints[0].generation(), start.generation());
        assert_eq!(checkpoints.last().map(Pattern::generation), whole.lifespan());
        assert!(checkpoints.len() > 4);
        for later in checkpoints {
            assert!(later.same_cells(&after(&start, later.generation() - start.generation())).unwrap());
            assert_eq!(census(&later), whole);
        }
    }
}
