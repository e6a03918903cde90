use std::collections::BTreeMap;

use life_core::analysis::{census, components, identify};
use life_core::soups::Soup;
use life_core::{ErrorKind, Int, Pattern};

use super::{after, assert_same, life, part, pattern, scene};

/// The pieces, once they are known to be all of the pattern and no more.
#[track_caller]
fn pieces(whole: &Pattern) -> Vec<Pattern> {
    let pieces = components(whole, &Default::default()).unwrap();
    assert_same(&pieces.iter().fold(Pattern::default(), |all, piece| all.union(piece).unwrap()), whole);
    assert_eq!(pieces.iter().fold(Int::ZERO, |sum, piece| sum + piece.population()), whole.population());
    assert!(pieces.iter().all(|piece| !piece.is_empty() && piece.rule() == whole.rule()));
    pieces
}

#[test]
fn an_object_is_one_piece_in_every_phase() {
    for (name, period) in [("pulsar", 3), ("pentadecathlon", 15), ("lwss", 4), ("beacon", 2), ("ship-tie", 1)]
    {
        for phase in 0..period {
            assert_eq!(pieces(&after(&life(name), phase)).len(), 1, "{name} in phase {phase}");
        }
    }
    assert_eq!(["bi-block", "r-pentomino", "!"].map(|name| pieces(&life(name)).len()), [2, 1, 0]);
}

#[test]
fn ash_comes_apart_as_the_census_has_it() {
    for rule in ["B3/S23", "B3/S23:T40,30", "B36/S23:T33+5,40"] {
        for seed in 0..8 {
            let soup = Soup::new(24, 24).with_seed(seed).pattern().unwrap().with_rule(rule.parse().unwrap());
            let counted = census(&soup, &Default::default()).unwrap();
            let mut counts = BTreeMap::new();
            for piece in pieces(&after(&soup, counted.lifespan().unwrap() + 200)) {
                let code = census(&piece, &Default::default()).unwrap().objects.remove(0).apgcode;
                *counts.entry(code).or_insert(0) += 1;
            }
            let wanted = counted.objects.into_iter().map(|object| (object.apgcode, object.count));
            assert_eq!(counts, BTreeMap::from_iter(wanted), "{rule}, seed {seed}");
        }
    }
}

#[test]
fn objects_that_are_about_to_meet_are_still_apart() {
    let crash =
        scene(&[part(&life("glider"), 0, 0, "identity", 0), part(&life("block"), 6, 6, "identity", 0)]);
    assert_eq!(pieces(&crash).len(), 2);
    let is_glider = |piece: &&Pattern| identify(piece, &Default::default()).unwrap().name == Some("glider");
    assert_eq!(pieces(&after(&life("gosper-gun"), 300)).iter().filter(is_glider).count(), 10);
}

#[test]
fn distance_and_states_make_no_difference() {
    let far = Int::from(10).pow(100);
    let ship = pattern("2A$2B!", "/2/3");
    let parts = [
        part(&ship, -&far, 0, "rot90", 0),
        part(&ship, 62, 63, "identity", 0),
        part(&ship, 63, &far, "rot180", 0),
    ];
    let found = pieces(&scene(&parts));
    assert_eq!(found.len(), 3);
    found.iter().zip(parts).for_each(|(piece, part)| assert_same(piece, &scene(&[part])));
    let tube = pattern("block", "B3/S23:T8,0").translated(3, far).wrapped_to_grid().unwrap();
    assert_eq!(pieces(&tube).len(), 1);
}

#[test]
fn whatever_the_rule_every_cell_is_in_one_piece() {
    for rule in [
        "B3/S23",
        "B03/S23",
        "345/2/4",
        "R5,C0,M1,S34..58,B34..45,NM",
        "B3/S23:K40*,40",
        "B3/S23:P40,40",
        "B3/S23:S40",
    ] {
        let soup = Soup::new(40, 40).pattern().unwrap().with_rule(rule.parse().unwrap());
        for generations in [0, 21, 60] {
            pieces(&after(&soup, generations));
        }
    }
}

#[test]
fn more_objects_than_fit_are_refused() {
    let stream = after(&life("gosper-gun"), Int::from(10).pow(30));
    assert_eq!(components(&stream, &Default::default()).unwrap_err().kind(), ErrorKind::OutOfMemory);
}
