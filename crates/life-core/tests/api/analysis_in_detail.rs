//! What `identify` says beyond the kind, and objects under rules of other symmetries.

use life_core::analysis::{AnalysisOptions, Identity, Kind, ObjectCount};
use life_core::library::builtins;
use life_core::soups::{Symmetry, soup_by_id};
use life_core::{Pattern, Rule};

use crate::analysis::{after, beside, identify, objects, options, pattern, under};

pub fn listed(objects: &[ObjectCount]) -> String {
    Vec::from_iter(
        objects.iter().map(|each| format!("{} {}", each.count, each.name.unwrap_or(&each.apgcode))),
    )
    .join(", ")
}

#[test]
fn mod_volatility_and_symmetry_are_the_published_ones() {
    let known = [
        ("glider", 2, None, "C1"),
        ("lwss", 2, None, "C1"),
        ("copperhead", 10, None, "D2_+2"),
        ("block", 1, None, "D8_4"),
        ("beehive", 1, None, "D4_+2"),
        ("boat", 1, None, "D2_x"),
        ("blinker", 1, Some(0.8), "D4_+1"),
        ("toad", 2, Some(0.8), "C2_4"),
        ("beacon", 2, Some(0.25), "D4_x4"),
        ("pulsar", 3, Some(64.0 / 88.0), "D8_1"),
    ];
    for (name, modulus, volatility, symmetry) in known {
        let found = identify(&pattern(name));
        assert_eq!(
            (found.profile().unwrap().modulus, found.volatility(), found.profile().unwrap().symmetry),
            (Some(modulus), volatility, symmetry.parse().ok()),
            "{name}"
        );
    }
}

#[test]
fn a_frozen_soup_has_the_symmetry_that_it_was_made_with() {
    let names = "C1 C2_1 C2_2 C2_4 C4_1 C4_4 D2_+1 D2_+2 D2_x D4_+1 D4_+2 D4_+4 D4_x1 D4_x4 D8_1 D8_4";
    for symmetry in names.split(' ').map(|name| name.parse::<Symmetry>().unwrap()) {
        let frozen = soup_by_id("frozen", symmetry, &"B/S012345678".parse().unwrap());
        assert_eq!(identify(&frozen).profile().unwrap().symmetry, Some(symmetry));
    }
}

#[test]
fn an_object_evolves_alike_at_both_ends_of_its_range_of_rules() {
    let rules = |identity: &Identity| *identity.profile().unwrap().rules.clone().unwrap();
    let glider = rules(&identify(&pattern("glider"))).map(|rule| rule.to_string());
    assert_eq!(glider, ["B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678"]);
    let objects = builtins()
        .iter()
        .step_by(10)
        .filter(|entry| ["osc", "spa", "sti"].contains(&&entry.behaviour()[..3]));
    for start in objects.map(|entry| entry.pattern()).filter(|start| start.rule() == &Rule::default()) {
        let identity = identify(&start);
        for rule in rules(&identity) {
            let other = identify(&start.clone().with_rule(rule));
            assert_eq!(other.measures().unwrap(), identity.measures().unwrap());
            assert_eq!(rules(&other), rules(&identity));
        }
    }
}

#[test]
fn guns_and_puffers_say_what_they_emit() {
    let known = [
        ("gosper-gun", "1 glider"),
        ("space-rake", "1 glider"),
        ("blinker-puffer", "1 blinker"),
        ("ten-cell-growth", "8 block"),
    ];
    for (name, emits) in known {
        let identity = identify(&pattern(name));
        assert_eq!(
            (&*listed(identity.emits().unwrap()), identity.growth_exponent()),
            (emits, Some(1.0)),
            "{name}"
        );
    }
}

#[test]
fn a_gap_in_its_stream_does_not_change_a_guns_period() {
    let gun = after(&pattern("gosper-gun"), 300);
    let pieces = life_core::analysis::components(&gun, &Default::default()).unwrap();
    let identity = identify(&gun.difference(&pieces[pieces.len() - 4]).unwrap());
    assert_eq!((identity.kind(), identity.period()), (Kind::Gun, Some(30)));
}

#[test]
fn only_lasting_growth_gets_an_exponent() {
    let options = AnalysisOptions { max_population: 20_000_000, max_generations: 8192, ..options() };
    let exponent =
        |start: &Pattern| life_core::analysis::identify(start, &options).unwrap().growth_exponent();
    assert!((1.9..2.1).contains(&exponent(&pattern("max")).unwrap()));
    assert_eq!((exponent(&pattern("acorn")), exponent(&pattern("lidka"))), (None, None));
}

#[test]
fn an_object_across_the_edges_of_a_torus_is_itself() {
    let corners = Pattern::from_cells([(-5, -5), (4, -5), (-5, 4), (4, 4)]).unwrap();
    assert_eq!(identify(&corners.with_rule("B3/S23:T10,10".parse().unwrap())).name, Some("block"));
}

#[test]
fn hexagonal_objects_have_one_code_and_their_own_neighbours() {
    for domino in ["2o!", "o$o!", "o$bo!"] {
        assert_eq!(identify(&under("B2/S34H", domino)).apgcode().unwrap(), "xp2_3");
    }
    // Cells that touch at the north-east corner are no neighbours among hexagons.
    assert_eq!(objects(&under("B/S0H", "bo$o!")), "2 xs1_1");
    assert_eq!(objects(&beside("2o!", "o$o!", 9, 9).with_rule("B2/S34H".parse().unwrap())), "2 xp2_3");
}
