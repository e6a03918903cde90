//! Generations, History, Super and Investigator.

use super::rule;
use crate::error::ErrorKind;
use crate::rule::{Family, Rule};

/// The next state of a cell whose neighbours, clockwise from the north, begin with these.
fn next(rule: &Rule, centre: u8, neighbours: &[u8]) -> u8 {
    const RING: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    rule.next_state(|dx, dy| match RING.iter().position(|&offset| offset == (dx, dy)) {
        Some(place) => neighbours.get(place).copied().unwrap_or(0),
        None => centre,
    })
}

#[test]
fn generations_has_one_canonical_spelling() {
    for (canonical, spellings) in [
        ("345/2/4", "B2/S345/4|s345/b2/4|B2/S345/C4|B2/S345/G4|G4/B2/S345|b2s345g4|g4b2s345|Star Wars"),
        ("/2/3", "B2/S/3|g3b2s|brians-brain"),
        ("34/2/4H", "g4b2s34h|B2/S34H/4|b2s34g4h|B2/S43/C4H"),
        ("12/1/3V", "B1/S12/3v"),
        ("2-a3/2ci/4", "B2ic/S2ceikn3/C4|b2cis2-a3g4"),
        ("MAPAAD//w/3", "mapAAD//w==/3"),
        ("23/3/256:K8*,6", "B3/S23/256:k8*,6"),
    ] {
        for spelling in spellings.split('|').chain([canonical]) {
            let parsed = rule(spelling);
            assert_eq!(parsed.to_string(), canonical);
            assert!(matches!(parsed.family, Family::Generations { .. }), "{spelling}");
            assert!(parsed.family == rule(canonical).family, "{spelling}");
        }
    }
}

#[test]
fn only_state_1_counts_and_the_others_age() {
    let star_wars = rule("345/2/4");
    assert_eq!([0, 1, 2, 3].map(|centre| next(&star_wars, centre, &[1, 1, 2, 3])), [1, 2, 3, 0]);
    assert_eq!([0, 1, 2, 3].map(|centre| next(&star_wars, centre, &[1, 1, 1])), [0, 1, 3, 0]);
    assert_eq!([254, 255].map(|centre| next(&rule("/2/256"), centre, &[])), [255, 0]);
}

#[test]
fn a_suffix_marks_a_two_state_rule() {
    for (text, plain, canonical, states) in [
        ("b3s23history:t9", "B3/S23:T9,9", "LifeHistory:T9,9", 7),
        ("HighLifeSuper", "B36/S23", "B36/S23Super", 26),
        ("34/2hHistory", "B2/S34H", "B2/S34HHistory", 7),
        ("MAPAAD//w==History", "MAPAAD//w", "MAPAAD//wHistory", 7),
        ("R1,C2,S2-3,B3Super", "B3/S23", "LifeSuper", 26),
        ("23/3Investigator", "LifeInvestigator", "LifeInvestigator", 21),
        ("HighLife", "B36/S23", "B36/S23", 2),
    ] {
        assert_eq!(rule(text).without_marks().unwrap_or(rule(text)).to_string(), plain);
        assert_eq!((rule(text).to_string(), rule(text).states()), (canonical.into(), states));
        assert_eq!(Rule::find(canonical, &[], &Default::default()), Ok(rule(text)));
    }
}

#[test]
fn marks_under_b0_follow_the_stored_cells() {
    let anti_life = rule("AntiLifeHistory");
    assert!(anti_life.family == rule("LifeHistory").family);
    assert_eq!(anti_life.background(&0.into()), 0);

    assert_eq!(
        Rule::find("B03/S23History", &[], &Default::default()).unwrap_err().kind(),
        ErrorKind::Invalid
    );
}

#[test]
fn marks_change_as_defined() {
    let [history, hexagonal, all, investigator] =
        ["LifeHistory", "B2/S34HHistory", "LifeSuper", "LifeInvestigator"].map(rule);
    let cases: [(&Rule, u8, &[u8], u8); 22] = [
        (&history, 1, &[], 2),
        (&history, 5, &[], 4),
        (&history, 5, &[3, 1], 5),
        (&history, 3, &[1, 1, 6], 4),
        (&history, 4, &[1, 3, 5], 3),
        (&history, 2, &[1, 3, 5, 6], 1),
        // North-east is no neighbour on hexagons.
        (&hexagonal, 1, &[1, 6, 1, 1], 1),
        (&hexagonal, 1, &[1, 0, 1, 1, 6], 2),
        (&all, 0, &[9, 9, 9], 9),
        (&all, 0, &[3, 15, 15], 15),
        (&all, 0, &[7, 11, 11], 11),
        (&all, 0, &[7, 15, 17], 13),
        (&all, 0, &[9, 11, 11], 1),
        (&all, 8, &[6], 0),
        (&all, 15, &[], 0),
        (&all, 16, &[14], 14),
        (&all, 22, &[20], 20),
        (&investigator, 1, &[1, 1, 3], 0),
        (&investigator, 0, &[9], 1),
        (&investigator, 0, &[15, 4, 4], 0),
        (&investigator, 0, &[15, 1, 17], 1),
        (&investigator, 19, &[], 20),
    ];
    for (rule, centre, neighbours, expected) in cases {
        assert_eq!(next(rule, centre, neighbours), expected, "{rule}: {centre} among {neighbours:?}");
    }
}

#[test]
fn each_family_has_its_colours() {
    let colours = |text: &str| (0..5).map(|state| rule(text).colour(state)).collect::<Vec<_>>();
    let (red, orange, yellow) = (Some([255, 0, 0]), Some([255, 128, 0]), Some([255, 255, 0]));
    assert_eq!(colours("345/2/4"), [None, red, orange, yellow, None]);
    assert_eq!(colours("R1,C4,S3-5,B2"), [None, yellow, orange, red, None]);
    assert_eq!(colours("Life"), [None; 5]);
    assert_eq!(colours("Bosco"), [None; 5]);
    assert_eq!(rule("LifeHistory").colour(2), Some([0, 0, 128]));
    for marked in ["LifeHistory", "LifeSuper", "LifeInvestigator"].map(rule) {
        assert!(
            (1..=255).all(|state| marked.colour(state).is_some() == (u16::from(state) < marked.states()))
        );
    }
    assert_eq!([6, 7].map(|state| rule("LifeSuper").state_name(state).is_some()), [true, false]);
    assert_eq!(rule("LifeInvestigator").state_name(6), None);
}

#[test]
fn a_change_of_rule_keeps_what_it_can() {
    let converted = |from: &str, to: &str| [0, 2, 5, 8, 9].map(|state| rule(from).converts(state, &rule(to)));
    assert_eq!(converted("LifeSuper", "Life"), [0, 0, 1, 0, 1]);
    assert_eq!(converted("LifeSuper", "23/3/12"), [0, 2, 5, 8, 9]);
    assert_eq!(converted("LifeSuper", "B36/S23History"), [0, 2, 5, 0, 1]);
    assert_eq!(converted("23/3/12", "345/2/4"), [0, 2, 3, 3, 3]);
    assert_eq!(converted("23/3/12", "Life"), [0, 1, 1, 1, 1]);
}
