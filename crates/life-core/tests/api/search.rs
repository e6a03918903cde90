//! `search`, held to `census`, which shares none of its fast path.

use std::collections::BTreeMap;

use life_core::analysis::{Resource, census};
use life_core::engines::InstructionSet;
use life_core::soups::{Haul, SearchOptions, Symmetry, search, search_patterns, soup_by_id};
use life_core::{Monitor, Pattern, Settings, Transform};

use crate::analysis::soup;

fn options(rule: &str, threads: usize) -> SearchOptions {
    let settings = Settings { threads, ..Default::default() };
    SearchOptions { rule: rule.parse().unwrap(), settings, ..Default::default() }
}

fn counts(haul: &Haul) -> BTreeMap<String, u64> {
    haul.objects.iter().map(|entry| (entry.apgcode.clone(), entry.count)).collect()
}

fn assert_agrees_with_census(rule: &str, root: &str, soups: std::ops::Range<u64>) {
    let (mut expected, mut lifespans) = (BTreeMap::new(), Vec::new());
    let mut holders = BTreeMap::<String, Vec<String>>::new();
    for number in soups.clone() {
        let id = format!("{root}{number}");
        let soup = soup_by_id(&id, Symmetry::default(), &rule.parse().unwrap());
        let census = census(&soup, &super::analysis::options()).unwrap();
        lifespans.extend(census.lifespan().map(|lifespan| (id.clone(), lifespan.to_u64().unwrap())));
        for object in census.objects {
            holders.entry(object.apgcode.clone()).or_default().push(id.clone());
            *expected.entry(object.apgcode).or_default() += object.count;
        }
    }
    lifespans.sort_by_key(|&(_, lifespan)| std::cmp::Reverse(lifespan));
    lifespans.truncate(10);
    for set in InstructionSet::to_test() {
        let mut options = options(rule, 1);
        options.settings.instruction_set = set;
        let haul = search(root, soups.clone(), &options).unwrap();
        assert_eq!(counts(&haul), expected, "{rule} on {set}");
        // Soups finish in any order, but the samples are the first.
        for entry in &haul.objects {
            assert!(entry.samples.iter().eq(holders[&entry.apgcode].iter().take(3)), "{rule} on {set}");
        }
        let longest = Vec::from_iter(haul.longest_lived.into_iter().map(|soup| (soup.id, soup.lifespan)));
        assert_eq!(longest, lifespans, "{rule} on {set}");
    }
}

#[test]
fn life_soups_have_the_same_census_one_by_one() {
    assert_agrees_with_census("B3/S23", "test", 0..500);
}

#[test]
fn so_do_those_of_other_rules() {
    for rule in [
        "B38/S23",
        "B3678/S34678",
        "B36/S125",
        "B3/S2-i34q",
        "B2/S34H",
        "B3/S23:T24,20",
        "B0123478/S01234678",
        "B0/S",
    ] {
        assert_agrees_with_census(rule, "test", 0..20);
    }
}

#[test]
fn the_haul_does_not_depend_on_the_threads() {
    let [one, three] = [1, 3].map(|threads| search("threads", 7..2010, &options("B3/S23", threads)).unwrap());
    assert_eq!(one, three);
    assert_eq!(one.soups, 7..2010);
    let rarest = one.objects.last().unwrap();
    let sample = census(&soup(&rarest.samples[0]), &super::analysis::options()).unwrap();
    assert!(sample.objects.iter().any(|object| object.apgcode == rarest.apgcode));
}

#[test]
fn explosions_are_counted() {
    let haul = search("boom", 0..5, &options("B2/S", 2)).unwrap();
    assert_eq!((counts(&haul), haul.longest_lived.len()), ([("zz_UNKNOWN".into(), 5)].into(), 0));
}

/// Cancels an endless search once it `is_under_way`, and holds its haul to a search of just those soups.
fn cancelled(mut options: SearchOptions, is_under_way: impl Fn(&Monitor) -> bool + Send) -> Haul {
    let monitor = options.settings.limits.monitor.clone();
    let partial =
        super::analysis::cancelling(&monitor, is_under_way, || search("stop", 3..u64::MAX, &options))
            .unwrap();
    (options.settings.threads, options.settings.limits.monitor) = (1, Monitor::new());
    assert_eq!(partial, search("stop", 3..partial.soups.end, &options).unwrap());
    partial
}

#[test]
fn a_cancelled_search_has_all_the_soups_up_to_some_number() {
    for rule in ["B3/S23", "B3/S23:T24,24"] {
        // On a busy machine, the time for the last lifespans can run out.
        let has_soups = |soups: u64| {
            !cancelled(options(rule, 2), move |monitor| monitor.soups() >= soups).soups.is_empty()
        };
        assert!([100, 1000, 10_000, 100_000].into_iter().any(has_soups), "{rule}");
    }
}

#[test]
fn a_search_can_be_cancelled_in_a_soup_that_has_no_end() {
    let mut endless = options("B2/S", 2);
    (endless.max_generations, endless.max_population) = (u64::MAX, u64::MAX);
    assert_eq!(cancelled(endless, |monitor| monitor.generation() > 500.into()).soups, 3..3);
}

fn limited(rule: &str, threads: usize, max_memory: u64) -> SearchOptions {
    let mut options = options(rule, threads);
    options.settings.limits.max_memory = max_memory;
    options
}

#[test]
fn a_small_limit_changes_no_ordinary_haul() {
    let usual = search("tight", 0..500, &options("B3/S23", 1)).unwrap();
    assert_eq!(search("tight", 0..500, &limited("B3/S23", 4, 1)).unwrap(), usual);
}

#[test]
fn a_haul_says_which_soups_ran_out_of_memory() {
    let limits = |options: &SearchOptions, soups| {
        Vec::from_iter(search("boom", 0..soups, options).unwrap().unsettled.iter().map(|soup| soup.limit))
    };
    let mut options = limited("B1/S1", 2, 8 << 20);
    assert_eq!(limits(&options, 2), [Resource::Population; 2]);
    (options.max_generations, options.max_population) = (u64::MAX, u64::MAX);
    assert_eq!(limits(&options, 1), [Resource::Memory]);
}

/// Nothing changes under this rule, so every soup is a new still life.
#[test]
fn a_search_ends_early_if_its_counts_outgrow_a_limit() {
    let haul = search("new", 0..1_000_000, &limited("B/S012345678", 2, 8 << 20)).unwrap();
    assert!((1000..10_000).contains(&haul.soups.end), "{:?}", haul.soups);
    assert_eq!(haul, search("new", haul.soups.clone(), &options("B/S012345678", 2)).unwrap());
}

#[test]
fn a_soup_is_the_hash_of_its_id() {
    // SHA-256 of "abc" starts ba 78.
    let soup = soup("abc");
    let top_row: String = (-8..8).map(|x| if soup.is_alive(x, -8) { '1' } else { '0' }).collect();
    assert_eq!(top_row, "1011101001111000");
    assert!(search("small", 0..1, &options("B3/S23:T15,20", 1)).is_err());
}

#[test]
fn a_symmetric_search_counts_what_each_soups_census_does() {
    let sizes = [
        ("1x256", 256, 1),
        ("8x32", 32, 8),
        ("C2_2", 32, 31),
        ("D2_+2", 16, 32),
        ("D2_x", 16, 16),
        ("D8_1", 31, 31),
    ];
    for (name, width, height) in sizes {
        let options = SearchOptions { symmetry: name.parse().unwrap(), ..Default::default() };
        let soups = Vec::from_iter(
            (0..12).map(|number| soup_by_id(&format!("shape{number}"), options.symmetry, &options.rule)),
        );
        let area = soups.iter().filter_map(|soup| soup.bounds()).reduce(|a, b| a.union(&b)).unwrap();
        assert_eq!([area.width, area.height], [width, height], "{name}");
        let on_torus = |width: i64| {
            let rule = format!("B3/S23:T{width},{height}").parse().unwrap();
            search("shape", 0..2, &SearchOptions { rule, ..options.clone() }).is_ok()
        };
        assert_eq!([width - 1, width].map(on_torus), [false, true], "{name}");
        let mut counts = BTreeMap::new();
        for object in soups.iter().flat_map(|soup| census(soup, &Default::default()).unwrap().objects) {
            *counts.entry(object.apgcode).or_insert(0) += object.count;
        }
        let haul = search("shape", 0..12, &options).unwrap();
        assert_eq!(
            counts,
            haul.objects.into_iter().map(|entry| (entry.apgcode, entry.count)).collect(),
            "{name}"
        );
    }
}

#[test]
fn a_soup_is_mirrored_in_place_only_under_a_rule_that_can_tell() {
    for symmetry in ["C1", "C2_1", "C2_4", "8x32"].map(|name| name.parse::<Symmetry>().unwrap()) {
        let under = |rule: &str| soup_by_id("x", symmetry, &rule.parse().unwrap());
        let plain = under("B3/S23");
        assert!(under("B2-a/S12").same_cells(&plain).unwrap());
        assert_eq!(under("B2/S34H").bounds(), plain.bounds());
        let mirrored = plain.transformed(Transform::FlipLeftRight).unwrap();
        assert!(under("B2/S34H").centred().same_cells(&mirrored.centred()).unwrap());
    }
}

#[test]
fn ships_and_oscillators_of_higher_periods_are_counted_as_a_census_does() {
    assert_agrees_with_census("B3/S2-i34q", "periods", 0..150);
    let haul = search("periods", 0..150, &options("B3/S2-i34q", 1)).unwrap();
    for kind in ["xq5_", "xp160_"] {
        assert!(counts(&haul).keys().any(|code| code.starts_with(kind)), "no {kind}");
    }
}

#[test]
fn haste_tells_a_replicator_from_a_switch_engine() {
    let labels = |rule: &str, cells: life_core::Pattern| {
        let haul = life_core::soups::search_patterns([cells], &options(rule, 1)).unwrap();
        Vec::from_iter(counts(&haul).into_keys().filter(|code| !code.starts_with('x')))
    };
    assert_eq!(labels("B36/S23", "2b3o$bo2bo$o3bo$o2bo$3o!".parse().unwrap()), ["zz_UNKNOWN"]);
    assert_eq!(
        labels("B3/S23", life_core::library::builtin("ten-cell-growth").unwrap().pattern()),
        ["yl288"]
    );
}

#[test]
fn the_symmetries_of_graphics_cards_are_the_usual_ones() {
    for (name, usual) in [("G1", "C1"), ("g2_4", "C2_4"), ("H2_+1", "D2_+1"), ("H4_+4", "D4_+4")] {
        assert_eq!(name.parse::<Symmetry>().unwrap().to_string(), usual);
    }
    assert!(["G", "H1", "G8x32", "é"].iter().all(|name| name.parse::<Symmetry>().is_err()));
}

#[test]
fn a_rule_with_marks_is_searched_on_its_live_cells() {
    for (marked, plain) in
        [("LifeHistory", "Life"), ("B2/S34HSuper", "B2/S34H"), ("LifeHistory:T20", "Life:T20")]
    {
        let [haul, mut expected] =
            [marked, plain].map(|rule| search("marks", 0..10, &options(rule, 1)).unwrap());
        expected.rule = marked.parse().unwrap();
        assert_eq!(haul, expected);
        let [soup, expected] =
            [marked, plain].map(|rule| soup_by_id("a", Symmetry::default(), &rule.parse().unwrap()));
        assert!(soup.same_cells(&expected).unwrap());
    }
}

#[test]
fn given_patterns_lose_their_marks_but_no_wall_that_would_act() {
    let found = |cells: &str, own: &str, rule: &str| {
        let pattern: Pattern = format!("x = 0, y = 0, rule = {own}\n{cells}!").parse().unwrap();
        search_patterns([pattern], &options(rule, 1)).map(|haul| Vec::from_iter(counts(&haul).into_keys()))
    };
    for (own, rule) in [("LifeHistory", "LifeHistory"), ("LifeHistory", "Life"), ("LifeSuper", "LifeHistory")]
    {
        assert_eq!(found("BDB$ACE$3B", own, rule).unwrap(), ["xp2_7"]);
    }
    assert_eq!(found("AGI", "LifeSuper", "LifeSuper").unwrap(), ["xp2_7"]);
    assert!(found("3A$F", "LifeHistory", "LifeHistory").unwrap_err().to_string().contains("walls"));
    assert_eq!(found("3A$F", "LifeHistory", "Life").unwrap(), ["xp2_7"]);
    assert!(found("ABC", "WireWorld", "Life").is_err());
}
