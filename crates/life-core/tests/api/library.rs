//! Holds every built-in pattern to what it claims, and analysis to their names.

use std::collections::BTreeSet;
use std::time::Duration;
use std::{env, fs};

use life_core::analysis::{AnalysisOptions, Identity, Kind, MaxTime};
use life_core::library::{
    Builtin, Category, Filter, Library, builtin, builtins, named, names, suggestions, survey,
};
use life_core::{Pattern, Rect, Simulation, Transform};
use life_patterns::builtin::{CATALOGUE, Facts, every_builtin, letters};

/// Enough for every entry that analysis can tell at all.
fn options() -> AnalysisOptions {
    let max_time = MaxTime::Of(Duration::from_secs(60));
    AnalysisOptions { max_generations: 1 << 17, max_population: 100_000, max_time, ..Default::default() }
}

fn identify(pattern: &Pattern) -> Identity {
    life_core::analysis::identify(pattern, &options()).unwrap()
}

fn after(pattern: &Pattern, generations: u64) -> Pattern {
    let mut simulation = Simulation::new(pattern.clone()).unwrap();
    simulation.advance(generations).unwrap();
    simulation.snapshot().unwrap()
}

fn population(pattern: &Pattern, generation: u64) -> i64 {
    after(pattern, generation).population().to_i64().unwrap()
}

/// The first generation up to `limit` with the starting shape, and how far that has moved.
fn first_return(start: &Pattern, limit: u64) -> Option<(u64, i64, i64)> {
    let mut simulation = Simulation::new(start.clone()).unwrap();
    (1..=limit).find_map(|generation| {
        simulation.advance(1).unwrap();
        let Rect { x, y, .. } = simulation.bounds()?;
        let same = simulation.snapshot().unwrap().same_cells(&start.translated(&x, &y)).unwrap();
        same.then(|| (generation, x.to_i64().unwrap(), y.to_i64().unwrap()))
    })
}

/// Whether from `generation` on, each `period` adds the same number of cells, or each so many periods do: a wick, or what
/// is left behind, may have a period of its own.
fn gains_steadily(start: &Pattern, generation: u64, period: u64) -> bool {
    let mut simulation = Simulation::new(after(start, generation)).unwrap();
    let populations = [(); 60].map(|()| {
        simulation.advance(period).unwrap();
        simulation.population().to_i64().unwrap()
    });
    let is_steady = |lag: usize| {
        populations.windows(lag + 1).all(|run| run[lag] - run[0] == populations[lag] - populations[0])
    };
    (1..=15).any(|lag| populations[lag] > populations[0] && is_steady(lag))
}

/// With `UPDATE_CATALOGUE` set, it writes them there.
#[test]
fn the_catalogue_has_the_facts_and_keys_that_analysis_finds() {
    let (mut entries, is_update) = (every_builtin().iter(), env::var_os("UPDATE_CATALOGUE").is_some());
    let updated = |row: &str| {
        let Some(entry) = (!row.starts_with('#')).then(|| entries.next().unwrap()) else {
            return format!("{row}\n");
        };
        // What analysis has given up on would spend the whole budget each time, so only an update tries again.
        let budget = match (entry.facts().kind == "unknown", is_update) {
            (true, false) => AnalysisOptions { max_generations: 256, ..options() },
            (true, true) => AnalysisOptions { max_time: MaxTime::Usual, ..options() },
            (false, _) => options(),
        };
        let mut facts = survey(&entry.pattern(), &budget).unwrap();
        if entry.label().is_none() {
            facts.keys.clear();
        }
        let columns = Vec::from_iter(row.split('\t'));
        format!("{}\t{facts}\t{}\n", columns[..9].join("\t"), columns[16])
    };
    let catalogue = String::from_iter(CATALOGUE.lines().map(updated));
    if is_update {
        return fs::write("../life-patterns/src/builtin/catalogue.tsv", catalogue).unwrap();
    }
    catalogue.lines().zip(CATALOGUE.lines()).for_each(|(found, written)| assert_eq!(found, written));
}

/// It only runs them, and so does not rest on analysis.
#[test]
fn every_entry_does_what_it_claims() {
    for entry in every_builtin() {
        let (pattern, Facts { kind, period, speed, lifespan, remains, .. }) =
            (entry.pattern(), entry.facts());
        assert_eq!(pattern.rule().to_string(), entry.rule());
        let live = pattern.without_marks().unwrap();
        let Rect { x, y, .. } = live.bounds().unwrap();
        let start = &live.translated(-x, -y);
        let growth = |from| population(start, 2 * from) as f64 / population(start, from) as f64;
        let holds = match (&*kind, period, &*entry.behaviour()) {
            (.., "quadratic growth") => (3.9..4.1).contains(&growth(2000)),
            (.., "replicator, period 12") => after(start, 12)
                .same_cells(&start.translated(-2, -2).union(&start.translated(2, 2)).unwrap())
                .unwrap(),
            ("gun" | "puffer" | "grows", Some(period), _) => gains_steadily(start, 10_000, period),
            (_, Some(period), _) => {
                let (dx, dy) = speed.map_or((0, 0), |speed| (speed.dx, speed.dy));
                first_return(start, period) == Some((period, dx, dy))
            }
            ("settles", ..) => remains == Some(population(start, lifespan.unwrap()) as u64),
            _ => population(start, 8000) > population(start, 0),
        };
        assert!(holds, "{} is not a {}", entry.name(), entry.behaviour());
        let is_its_kind = Category::named(&kind)
            .map_or(entry.category() >= Category::Growth, |own| own == entry.category());
        assert!(is_its_kind || entry.category() == Category::Circuit, "{} is a {kind}", entry.name());
    }
}

#[test]
fn analysis_names_every_entry_in_another_phase_and_orientation() {
    let is_named = |entry: &&Builtin| {
        entry.label().is_some() && entry.rule() == "B3/S23" && entry.facts().kind != "unknown"
    };
    for (entry, turn) in builtins().iter().filter(is_named).zip(Transform::ALL.into_iter().cycle()) {
        let Facts { kind, lifespan, keys, .. } = entry.facts();
        let turned = entry.pattern().transformed(turn).unwrap().translated(-1000, 77);
        let later = || identify(&after(&turned, 7));
        // Where several start the same gun or puffer, the first gives it its name.
        let first = builtins().iter().find(|other| other.keys().any(|key| key == keys[0])).unwrap();
        if lifespan.is_none() && kind != "grows" {
            assert_eq!(later().title().as_deref(), first.label(), "{}", entry.name());
            if first.name() == entry.name() {
                continue;
            }
        }
        assert_eq!(identify(&turned).title().as_deref(), entry.label(), "{}", entry.name());
        if entry.category() == Category::Methuselah && lifespan > Some(57) {
            // It may have become another methuselah.
            let later = later();
            let from_namesake = after(&named(later.name.unwrap()).unwrap(), later.age.unwrap_or(0));
            assert_eq!(from_namesake.population(), after(&turned, 7).population(), "{}", entry.name());
        }
    }
}

#[test]
fn a_later_generation_has_the_name_of_the_nearest_methuselah_while_it_has_long_to_live() {
    let title =
        |name, generation| identify(&after(&named(name).unwrap(), generation).with_generation(3)).title();
    assert_eq!(title("acorn", 3000).unwrap(), "acorn at generation 3000");
    assert_eq!(title("bunnies", 5).unwrap(), "rabbits at generation 4");
    assert_eq!(title("switch engine", 37).unwrap(), "switch engine at generation 37");
    assert_eq!(title("pi-heptomino", 3).unwrap(), "house");
    assert_eq!((title("diehard", 80).is_some(), title("diehard", 81)), (true, None));
    // It ends as the R-pentomino does, and is no generation of it.
    let with_a_spark = named("r-pentomino").unwrap().with_cell(20, 20, true).unwrap();
    assert_eq!(identify(&after(&with_a_spark, 0)).name, None);
}

#[test]
fn a_census_names_guns_and_puffers_among_other_objects() {
    let gun = after(&named("p22 gun").unwrap(), 205).transformed(Transform::RotateClockwise).unwrap();
    let scene = gun.union(&named("Snark").unwrap().translated(3000, 500)).unwrap();
    let census = life_core::analysis::census(&scene, &options()).unwrap();
    assert!(census.objects.iter().any(|object| object.name == Some("p22 gun")), "{census}");
    let engine = identify(&after(&named("ten-cell-growth").unwrap(), 1));
    assert_eq!((engine.kind(), engine.name), (Kind::Puffer, Some("block-laying switch engine")));
}

#[test]
fn the_example_of_a_general_term_loads_and_names_nothing() {
    assert_eq!(identify(&named("strict volatility").unwrap()).to_string(), "oscillator, period 22");
}

#[test]
fn filters_take_kinds_periods_and_speeds_as_people_write_them() {
    let all = Library::default().list(&Default::default()).unwrap();
    let found = |filter: Filter| {
        Vec::from_iter(all.iter().filter(|each| filter.matches(each)).map(|each| &*each.name))
    };
    let speed = |speed| found(Filter::default().with_speed(speed).unwrap());
    assert_eq!([speed("c/7"), speed("2c/14")], [["loafer", "lobster"]; 2]);
    assert_eq!([speed("c/7d"), speed("C/7 diagonally"), speed("(1,1)c/7")], [["lobster"]; 3]);
    assert_eq!([speed("oblique"), speed("(1, 2)c/6")], [["sir-robin"]; 2]);
    for bad in ["", "fast", "c/0", "c/", "c/4 down", "(1)c/2"] {
        assert!(Filter::default().with_speed(bad).is_err(), "{bad}");
    }
    let kind = |kind| Filter::default().with_kind(kind).unwrap();
    assert_eq!(found(kind("Guns").with_period(22)), ["p22 gun"]);
    assert_eq!(found(kind("still lives")), found(kind("still-life")));
    assert!(found(kind("settles")).contains(&"acorn") && found(kind("methuselah")).contains(&"acorn"));
    assert!(Filter::default().with_kind("gnu").is_err());
    assert!(!speed("c/3").contains(&"sir-robin"));
    assert_eq!(found(Filter::default().with_word("R_pentomino")), ["r-pentomino"]);
}

#[test]
fn a_near_miss_suggests_the_name() {
    for (slip, name) in
        [("hershel", "Herschel"), ("snarc", "Snark"), ("25P3H1V0.3", "25P3H1V0.1"), ("acorn.rle", "acorn")]
    {
        assert_eq!(suggestions(slip)[0], name);
    }
    assert_eq!(suggestions("qzqzqzqz"), [""; 0]);
}

#[test]
fn the_famous_methuselahs_end_as_recorded() {
    for (name, generation, cells) in [("r-pentomino", 1103, 116), ("acorn", 5206, 633), ("diehard", 130, 0)] {
        assert_eq!(population(&builtin(name).unwrap().pattern(), generation), cells, "{name}");
    }
}

#[test]
fn the_patterns_of_other_families_show_what_they_describe() {
    let diodes = builtin("wireworld-diodes").unwrap().pattern();
    let is_reached = |x: i32| (0..6).any(|generation| after(&diodes, generation).state(x, 1) == 1);
    assert_eq!([0, 27].map(is_reached), [false, true]);

    let trail = after(&builtin("history-glider").unwrap().pattern(), 40);
    assert_eq!([(1, 0), (6, 6), (12, 12)].map(|(x, y)| trail.state(x, y)), [4, 2, 1]);
    assert_eq!(builtin("super-glider").unwrap().pattern().highest_state(), 15);
}

#[test]
fn each_name_finds_its_own_entry_however_it_is_punctuated() {
    assert_eq!(
        BTreeSet::from_iter(names().map(|name| String::from_iter(letters(name)))).len(),
        names().count()
    );
    for entry in every_builtin() {
        assert_eq!(builtin(&entry.name().to_uppercase()).unwrap().name(), entry.name());
        assert!(
            [entry.title(), entry.label().unwrap_or("block")].map(builtin).iter().all(Option::is_some),
            "{}",
            entry.name()
        );
    }
    assert_eq!(builtin("Kok's Galaxy").unwrap().name(), "koks-galaxy");
    assert!(["gliders", "./glider", "glider!", ""].map(builtin).iter().all(Option::is_none));
}

#[test]
fn speeds_are_given_in_lowest_terms() {
    let behaviours =
        ["lwss", "glider", "weekender", "sir-robin"].map(|name| builtin(name).unwrap().behaviour());
    let speeds = ["c/2 orthogonal", "c/4 diagonal", "2c/7 orthogonal", "(2,1)c/6"];
    assert_eq!(behaviours, speeds.map(|speed| format!("spaceship, {speed}")));
}
