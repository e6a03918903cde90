//! Analysis of collections, of far-flung ash, and of guns that have run for long.

use life_core::analysis::{AnalysisOptions, Ending, Identity, Kind, Resource};
use life_core::{Int, Pattern};

use crate::analysis::{
    SOUTH_EAST_GLIDER, after, beside, census, identify, lifespan, objects, options, pattern,
};
use crate::analysis_in_detail::listed;

fn with_any_population(pattern: &Pattern) -> Identity {
    let options = AnalysisOptions { max_population: u64::MAX, ..options() };
    life_core::analysis::identify(pattern, &options).unwrap()
}

fn in_a_row(names: &[&str]) -> Pattern {
    let place = |row: Pattern, (name, index): (&&str, i64)| {
        row.union(&pattern(name).translated(300 * index, 300 * index)).unwrap()
    };
    names.iter().zip(0..).fold(Pattern::default(), place)
}

#[test]
fn a_collection_takes_the_time_of_its_longest_period() {
    let names = ["pulsar", "figure-eight", "pentadecathlon", "tumbler", "twin-bees-shuttle"];
    let (collection, options) = (in_a_row(&names), AnalysisOptions { max_generations: 5000, ..options() });
    let whole = life_core::analysis::identify(&collection, &options).unwrap();
    assert_eq!((whole.kind(), whole.period(), whole.limit), (Kind::Oscillator, Some(19_320), None));
    assert_eq!(life_core::analysis::census(&collection, &options).unwrap().objects.len(), names.len());

    let mut simulation = life_core::Simulation::new(collection).unwrap();
    let mut populations =
        Vec::from_iter((0..19_320).map(|_| simulation.advance(1).map(|()| simulation.population()).unwrap()));
    populations.sort();
    assert_eq!(whole.measures().unwrap().population, populations[0].clone()..=populations[19_319].clone());
    let heat: f64 = names.iter().map(|name| identify(&pattern(name)).measures().unwrap().heat).sum();
    assert!((whole.measures().unwrap().heat - heat).abs() < 1e-9);
}

#[test]
fn distance_changes_no_census() {
    assert_eq!(objects(&beside("block", "block", 1 << 60, 0)), "2 block");
    assert_eq!(identify(&beside("block", "blinker", 1 << 60, 5)).limit, None);
    let late = census(&after(&pattern("r-pentomino"), 10u64.pow(18)));
    assert_eq!(
        (late.lifespan().cloned(), late.objects),
        (Some(10u64.pow(18).into()), census(&pattern("r-pentomino")).objects)
    );
    assert_eq!(
        census(&beside("r-pentomino", "b-heptomino", 1 << 60, 1 << 58)).lifespan(),
        Some(&1103.into())
    );
}

#[test]
fn a_collision_beyond_the_budget_is_not_overlooked() {
    let with_block = |aside: i64| census(&beside(SOUTH_EAST_GLIDER, "block", 1 << 60, (1 << 60) + aside));
    assert!(matches!(with_block(0).ending, Ending::Unknown { limit: Resource::Generations, .. }));
    assert_eq!(with_block(100).lifespan(), Some(&0.into()));
}

#[test]
fn the_one_collision_among_many_ships_is_found() {
    let double = |fleet: Pattern, bit: u32| fleet.union(&fleet.translated(40 << bit, 0)).unwrap();
    let fleet = (0..10).fold(pattern(SOUTH_EAST_GLIDER), double);
    let lifespan = |ships: &Pattern, lane: i64| {
        lifespan(&census(&ships.union(&pattern("block").translated(40 * lane + 500, 500)).unwrap()))
    };
    assert_eq!(lifespan(&fleet, 700), lifespan(&pattern(SOUTH_EAST_GLIDER), 0));
    assert_eq!(lifespan(&fleet, 1030), 0);
}

#[test]
fn a_gun_or_puffer_that_has_run_is_what_it_was() {
    let escorted = beside("gosper-gun", "mold", -40, -40).union(&pattern("lwss").translated(0, -99)).unwrap();
    for start in [escorted, pattern("space-rake"), pattern("ten-cell-growth")] {
        let facts = |identity: Identity| {
            (
                identity.kind(),
                identity.period(),
                listed(identity.emits().unwrap()),
                listed(&identity.census().unwrap().objects),
            )
        };
        for generations in [Int::from(1_000_000), Int::from(10).pow(30)] {
            assert_eq!(facts(with_any_population(&after(&start, generations))), facts(identify(&start)));
        }
    }
}
