//! Identify, census and search.

use std::time::Duration;

use life_core::{
    AnalysisOptions, Ending, Int, Kind, Limit, Pattern, Rect, Rule, SearchOptions, builtin, census, identify,
    search, soup_by_id,
};

use crate::support::{GLIDER, R_PENTOMINO, pattern, rule};

/// With no clock, the answers are the same on every machine.
fn untimed() -> AnalysisOptions {
    let mut options = AnalysisOptions::default();
    options.max_time = None;
    options
}

fn named(name: &str) -> Pattern {
    builtin(name).unwrap().pattern()
}

#[test]
fn a_glider_is_identified() {
    let glider = identify(&pattern(GLIDER), &untimed()).unwrap();
    assert_eq!((glider.kind, glider.period, glider.displacement), (Kind::Spaceship, Some(4), Some((1, 1))));
    assert_eq!((glider.apgcode.as_deref(), glider.name), (Some("xq4_153"), Some("glider")));
    assert_eq!(glider.speed().as_deref(), Some("c/4 diagonal"));
    assert!(glider.to_string().contains("glider"));
    assert_eq!((glider.population, glider.heat, glider.census), (Some(5.into()..=5.into()), Some(4.0), None));
}

#[test]
fn every_kind_is_told_apart() {
    for (pattern, kind, name) in [
        (Pattern::default(), Kind::Empty, "empty"),
        (named("block"), Kind::StillLife, "still-life"),
        (named("pulsar"), Kind::Oscillator, "oscillator"),
        (named("lwss"), Kind::Spaceship, "spaceship"),
        (named("gosper-gun"), Kind::Gun, "gun"),
        (named("blinker-puffer"), Kind::Puffer, "puffer"),
        (named("diehard"), Kind::Settles, "settles"),
    ] {
        assert_eq!((identify(&pattern, &untimed()).unwrap().kind, kind.to_string().as_str()), (kind, name));
    }
    let mut options = untimed();
    options.max_generations = 100;
    let kind = identify(&named("acorn"), &options).unwrap().kind;
    assert_eq!((kind, kind.to_string().as_str()), (Kind::Unknown, "unknown"));
}

#[test]
fn a_census_counts_what_is_left() {
    let ash = census(&pattern(R_PENTOMINO), &untimed()).unwrap();
    assert!(ash.to_string().contains("103"));
    assert_eq!(
        (ash.ending, ash.lifespan, ash.population),
        (Ending::Settles, Some(1103.into()), Some(116.into()))
    );
    let commonest =
        Vec::from_iter(ash.objects[..2].iter().map(|each| (&*each.apgcode, each.name, each.count)));
    assert_eq!(commonest, [("xs4_33", Some("block"), 8), ("xq4_153", Some("glider"), 6)]);

    let gun = census(&named("gosper-gun"), &untimed()).unwrap();
    assert_eq!((gun.ending, gun.lifespan, &*gun.objects[0].apgcode), (Ending::Grows, None, "yl30"));
}

#[test]
fn a_census_says_which_limit_it_reached() {
    let reached = |choose: fn(&mut AnalysisOptions)| {
        let mut options = untimed();
        choose(&mut options);
        match census(&named("acorn"), &options).unwrap().ending {
            Ending::Unknown { limit, generation, .. } if generation < Int::from(5206) => {
                (limit, limit.to_string())
            }
            ending => panic!("{ending:?}"),
        }
    };
    assert_eq!(reached(|options| options.max_generations = 100), (Limit::Generations, "generation".into()));
    assert_eq!(reached(|options| options.max_population = 50), (Limit::Population, "population".into()));
    assert_eq!(reached(|options| options.max_time = Some(Duration::ZERO)), (Limit::Time, "time".into()));
    assert_eq!(reached(|options| options.settings.max_memory = 1 << 10), (Limit::Memory, "memory".into()));
}

#[test]
fn a_soup_is_the_hash_of_its_id() {
    // The SHA-256 of "abc", from FIPS 180.
    let digest = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    let soup = soup_by_id("abc");
    assert_eq!(soup.bounds(), Some(Rect::new(-8, -8, 16, 16)));
    let row = |y: i64| format!("{:04x}", (-8..8).fold(0, |row, x| 2 * row + u16::from(soup.is_alive(x, y))));
    assert_eq!((-8..8).map(row).collect::<String>(), digest);
}

#[test]
fn a_search_counts_the_objects_of_many_soups() {
    let options = SearchOptions::default();
    assert_eq!(options.rule, Rule::default());
    let haul = search("demo", 0..200, &options).unwrap();
    assert_eq!((haul.soups, options.settings.monitor.soups()), (0..200, 200));

    let block = &haul.objects[0];
    assert_eq!((&*block.apgcode, block.name, block.count), ("xs4_33", Some("block"), 1519));
    assert_eq!(haul.objects.iter().find(|find| find.name == Some("mango")).unwrap().samples, ["demo31"]);
    assert_eq!((&*haul.longest_lived[0].id, haul.longest_lived[0].lifespan), ("demo31", 7621));
}

#[test]
fn a_search_obeys_its_options() {
    let codes = |choose: fn(&mut SearchOptions)| {
        let mut options = SearchOptions::default();
        options.rule = rule("B3/S23:T64,64");
        choose(&mut options);
        Vec::from_iter(search("demo", 31..32, &options).unwrap().objects.into_iter().map(|find| find.apgcode))
    };
    assert!(codes(|_| {}).contains(&"xs4_33".into()));
    assert_eq!(codes(|options| options.max_generations = 10), ["zz_UNKNOWN"]);
    assert_eq!(codes(|options| options.max_population = 10), ["zz_UNKNOWN"]);
    assert!(codes(|options| options.rule = rule("B/S")).is_empty());
}
