//! Patterns of more than two states, in each format.

use fastrand::Rng;
use life_core::files::check_write;
use life_core::{ErrorKind, Int, Rect};

use super::*;

const STAR_WARS: &str = "345/2/4";

/// Under `rule` if it is not blank.
fn try_load_with(rule: &str, file: &str) -> Result<Loaded, Error> {
    let options =
        ReadOptions { rule: (!rule.is_empty()).then(|| rule.parse().unwrap()), ..Default::default() };
    read(file.as_bytes(), &options)
}

/// The rule, and the rows of the bounding box in digits.
#[track_caller]
fn summary(rule: &str, file: &str) -> String {
    let pattern = try_load_with(rule, file).unwrap_or_else(|error| panic!("{file:?}: {error}")).pattern;
    let bounds = pattern.bounds().unwrap();
    let states = pattern.to_rows(&bounds).unwrap();
    let rows = states.chunks(bounds.width.to_i64().unwrap() as usize);
    let rows = Vec::from_iter(rows.map(|row| String::from_iter(row.iter().map(u8::to_string))));
    format!("{} {}", pattern.rule(), rows.join("/"))
}

#[test]
fn each_format_has_its_own_letters_for_high_states() {
    let expected =
        [(0, 0, 1), (1, 0, 24), (2, 0, 25), (3, 0, 25), (5, 0, 48), (0, 1, 49), (2, 1, 255), (3, 1, 1)];
    for file in [
        "x = 6, y = 2, rule = /2/256\nAX2pA.pX$qAbyOo!",
        "x = 6, y = 2, rule = /2/256\nAX2\np\nA.pX$q\nA.yOA!",
        "#MCell 4.20\n#GAME Generations\n#RULE /2/256\n#L AX2aA.aX$\n#L bA.jOA",
    ] {
        assert_eq!(states(&load(file).pattern), expected, "{file:?}");
    }
    let pattern = Pattern::from_states("/2/256".parse().unwrap(), expected).unwrap();
    assert_eq!(pattern.to_rle().unwrap(), "x = 6, y = 2, rule = /2/256\nAX2pA.pX$qA.yOA!\n");
}

#[test]
fn macrocell_has_leaves_of_four_states() {
    let pattern = load("[M2]\n#R /2/7\n1 2 0 0 6\n1 0 1 0 0\n2 0 2 0 1").pattern;
    assert_eq!(states(&pattern), [(1, -1, 1), (0, 1, 2), (1, 2, 6)]);
    assert!(written(&pattern, Format::Macrocell).contains("\n1 2 0 0 6\n"));
    // Golly would refuse a leaf of bits among them, but it is clear enough.
    let mixed = load("[M2]\n#R /2/7\n*$\n1 5 0 0 0\n2 2 0 0 0\n3 3 0 0 0\n4 1 0 0 4").pattern;
    assert_eq!(states(&mixed), [(-8, -7, 1), (0, 1, 5)]);
}

#[test]
fn a_vast_tree_of_states_is_never_expanded() {
    let nodes = (2..=300).map(|level| format!("{level}{}\n", format!(" {}", level - 1).repeat(4)));
    let pattern = load(format!("[M2]\n#R /2/256\n1 1 2 0 255\n{}", String::from_iter(nodes))).pattern;
    assert_eq!(pattern.population(), Int::power_of_two(598) * 3);
    for pattern in [pattern.translated(3, 5), pattern] {
        let file = written(&pattern, Format::Macrocell);
        assert!(file.len() < 200_000, "{} bytes", file.len());
        let (again, area) = (load(file).pattern, Rect::new(-70, -70, 140, 140));
        assert_eq!(again.to_rows(&area), pattern.to_rows(&area));
        assert_eq!((again.population(), again.bounds()), (pattern.population(), pattern.bounds()));
    }
}

#[test]
fn random_states_come_back_from_rle_and_macrocell() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let count = rng.choice([3, 4, 5, 9, 25, 26, 130, 256]).unwrap();
        let rule =
            rng.choice([format!("23/3/{count}"), format!("R2,C{count},S2-3,7,B3,NN:T4000,3000")]).unwrap();
        let (reach, mut cells) = (rng.choice([3, 40, 1000]).unwrap(), Vec::new());
        for _ in 0..rng.u8(..80) {
            let (x, y, state) = (rng.i64(-reach..reach), rng.i64(-reach..reach), rng.u16(1..count) as u8);
            cells.extend((0..rng.choice([1, 1, 2, 150]).unwrap()).map(|step| (x + step, y, state)));
        }
        let pattern = Pattern::from_states(rule.parse().unwrap(), cells).unwrap().with_generation(seed);
        for format in [Format::Rle, Format::Macrocell] {
            let file = written(&pattern, format);
            let Loaded { pattern: again, warnings, .. } = load(&file);
            assert_eq!(states(&again), states(&pattern), "seed {seed} as {format}");
            assert_eq!(
                (again.rule(), again.generation(), warnings.len()),
                (pattern.rule(), pattern.generation(), 0)
            );
            assert!(file.lines().all(|line| line.len() <= 70), "seed {seed} as {format}");
        }
    }
}

#[test]
fn a_damaged_file_of_states_is_refused_or_can_be_saved() {
    let rule = "@RULE T\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,2\n";
    let files = [
        format!("x = 3, y = 2, rule = T:P9\nA2B$.A!\n{rule}"),
        format!("[M2]\n#R T\n#@ {}\n1 0 1 2 0\n2 1 0 0 1\n", rule.trim_end().replace('\n', "\n#@ ")),
        "[M2]\n#R /2/99\n*$\n1 0 71 2 0\n2 2 0 0 2\n3 3 0 3 0\n4 1 4 0 4\n5 5 0 0 5\n6 6 6 0 0\n7 7 0 0 7"
            .into(),
        "x = 3, y = 2, rule = LifeSuper\n2pA.F$3BX!".into(),
        "#MCell\n#RULE R2,C99,M1,S2..3,\n#RULE B3..3,NM\n#BOARD 9x9\n#L 2aA.B$X".into(),
        "{\"rule\": \"/2/9\", \"cells\": [[0, 1, 8], [2, 0, 0], [1, 1, 3]]}".into(),
    ];
    let (mut rng, mut loaded) = (Rng::with_seed(12), 0);
    for file in files.iter().cycle().take(1400) {
        let mut bytes = file.clone().into_bytes();
        for _ in 0..rng.u8(1..3) {
            let (at, byte) = (rng.usize(..bytes.len()), *rng.choice(b"0129ABXpy.$!#@_, \n").unwrap());
            bytes.splice(at..at + rng.usize(..2), rng.bool().then_some(byte));
        }
        let file = String::from_utf8(bytes).unwrap();
        let Ok(Loaded { pattern, .. }) = try_load_with("", &file) else { continue };
        let again = try_load_with("", &written(&pattern, Format::Macrocell)).unwrap().pattern;
        assert_eq!((states(&again), again.rule()), (states(&pattern), pattern.rule()), "{file:?}");
        loaded += 1;
    }
    assert!(loaded > 200, "only {loaded} loaded");
}

#[test]
fn a_long_run_of_one_state_is_not_expanded() {
    let pattern = load("x = 0, y = 0, rule = /2/9\nA1000000000000GB!").pattern;
    assert_eq!([0, 1, 1_000_000_000_000, 1_000_000_000_001i64].map(|x| pattern.state(x, 0)), [1, 7, 7, 2]);
}

#[test]
fn marks_stay_unless_a_two_state_rule_replaces_theirs() {
    let history = "x = 5, y = 1, rule = LifeHistory\nABCDE!";
    assert!(load(history).warnings.is_empty());
    assert_warns(&try_load_with("Life", history).unwrap(), "marks were dropped");
    for (rule, expected) in [
        ("", "LifeHistory 12345"),
        ("B36/S23", "B36/S23 10101"),
        ("B36/S23Super", "B36/S23Super 12345"),
        ("/2/9", "/2/9 12345"),
    ] {
        assert_eq!(summary(rule, history), expected);
    }
    assert_eq!(summary("", "x = 3, y = 1, rule = LifeInvestigator\nABC!"), "LifeInvestigator 123");
    assert_eq!(summary("Life", "[M2]\n1 1 2 3 5\n#R LifeHistory"), "B3/S23 10/11");
    assert_eq!(summary("", "[M2]\n#R LifeHistory\n1 1 2 3 5"), "LifeHistory 12/35");
}

#[test]
fn a_state_beyond_the_rule_is_an_error_on_its_line() {
    assert_refused("x = 3, y = 3, rule = /2/3\nAB$\nBC$\nD!", Some(3), "state 3, but /2/3 has 3 states");
    assert_refused("x = 3, y = 3, rule = /2/256\nyP!", Some(2), "state 256");
    assert_refused("x = 3, y = 3, rule = LifeHistory\nG!", Some(2), "state 7");
    assert_refused("[M2]\n#R /2/3\n1 0 1 2 0\n1 0 3 0 0\n2 1 2 0 0", Some(4), "state 3");
    assert_refused("[M2]\n#R /2/3\n1 0 1 2 4294967297", Some(3), "state 4294967297");
    let star_wars = "x = 3, y = 1, rule = 345/2/4\nABC!";
    assert_eq!(summary("/2/5", star_wars), "/2/5 123");
    for (rule, cause) in [("/2/3", "state 3"), ("Life", "state 2")] {
        assert!(try_load_with(rule, star_wars).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_format_of_two_states_says_so() {
    let pattern = load("x = 3, y = 1, rule = 345/2/4\nABC!").pattern;
    let firing = pattern.with_states_mapped(|state| (state == 1).into()).unwrap();
    for format in [Format::Plaintext, Format::Text, Format::Life105, Format::Life106] {
        let (error, mut file) = (check_write(&pattern, format).unwrap_err(), Vec::new());
        assert!(
            error.kind() == ErrorKind::Unsupported && error.to_string().contains("two states"),
            "{error}"
        );
        assert_eq!((write(&pattern, format, &mut file), file.len()), (Err(error), 0));
        assert!(check_write(&firing, format).unwrap()[0].to_string().contains(STAR_WARS));
    }
    for format in [Format::Rle, Format::Macrocell] {
        let error =
            write(&pattern.clone().with_rule("/2/3".parse().unwrap()), format, Vec::new()).unwrap_err();
        assert!(error.to_string().contains("state 3"), "{error}");
    }
}

#[test]
fn rules_of_any_spelling_and_length_are_read_back() {
    let weighted = |range: usize| format!("R{range},C3,S2-3,B3,NW{}", "01".repeat((2 * range + 1).pow(2)));
    for rule in
        ["R3,C2,S6-10,B7-9,N#", "R2,C4,S,B3,NX:T20,30", "R2,C2,S3,B,N*", "//5", "MAPAAD//w/3", &weighted(90)]
    {
        let pattern = load("3o!").pattern.with_rule(rule.parse().unwrap());
        for format in [Format::Rle, Format::Macrocell, Format::Life105] {
            assert!(
                load(written(&pattern, format)).pattern.rule() == pattern.rule(),
                "{rule:.40} as {format}"
            );
        }
    }
    let too_long = Pattern::default().with_rule(weighted(360).parse().unwrap());
    assert_eq!(check_write(&too_long, Format::Macrocell).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn capitals_are_not_prose() {
    for (rule, file, expected) in [
        ("", "x = 4, y = 2, rule = /2/9\nFACE$\n\nBEEF!", "6135/2556"),
        ("", "Look:\n> x = 3, y = 1, rule = /2/9\n> BAD!\nNICE ONE", "214"),
        ("", "#r /2/9\nDEAF!", "4516"),
        ("", "x = 2, y = 2, rule = /2/9 2D$.E!", "44/05"),
        ("/2/9", "2D.E!", "4405"),
        ("/2/9", "A title\n2D$.E!", "44/05"),
        ("/2/99", "pA$qB!", "25/50"),
        ("/2/99", "XXX$O!", "242424/1500"),
    ] {
        assert!(summary(rule, file).ends_with(&format!(" {expected}")), "{file:?}");
    }
    // A first line without a `$` is no title.
    let wide = format!("{}\nA$B!", "2A.B".repeat(17));
    assert_eq!(load_under(STAR_WARS, &wide).pattern.population(), 53);
    assert_refused(&wide, Some(1), "state 2");
    assert_eq!(
        load(format!("x = 0, y = 0, rule = /2/3 {}", wide.replace('\n', " "))).pattern.population(),
        53
    );
}

#[test]
fn mcell_games() {
    let history = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
    let wires = "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,\n#RULE 0,3,1,1,3,3,3,3,3,3";
    for (tags, cells, expected) in [
        ("#GAME Generations\n#RULE 345/2/4\n#BOARD 20x10\n#WRAP 1", "ABC", "345/2/4:T20,10 123"),
        ("#GAME Larger than Life\n#RULE R2,C0,M1,S3..5,B3..4,NM", "ABC", "R2,C0,M1,S3..5,B3..4,NM 111"),
        (
            "#GAME Larger than Life\n#RULE R2,C3,M1,S3.\n#RULE .5,B3..4,NN",
            "A20.B",
            "R2,C3,M1,S3..5,B3..4,NN 1000000000000000000002",
        ),
        ("#RULE 23/36\n#RULE 23/3", "AB", "B36/S23 11"),
        (&format!("#GAME Rules table\n#RULE {history}"), "ABCDE", "LifeHistory 12345"),
        (&format!("#GAME Rules table\n#RULE {history},\n#RULE 0,4"), "ABCDEFH", "LifeHistory 1254364"),
        (&format!("#GAME Rules table\n#RULE {wires}"), "ABC", "WireWorld 123"),
        ("#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0,0,\n#RULE 7", "ABC", "WireWorld 123"),
    ] {
        assert_eq!(summary("", &format!("#MCell 4.20\n{tags}\n#L {cells}")), expected);
    }
    assert_refused("#MCell 4.20\n#RULE /2/3\n#L ABC", Some(3), "state 3");
    assert_eq!(try_load_as(Format::MCell, "#MCell\n#RULE /2/3\n#L ABC").unwrap().pattern.state(2, 0), 1);
    assert_refused("#MCell 4.20\n#GAME Rules table\n#RULE 1,0,0,1,\n#RULE 2\n#L A", Some(2), "Rules table");
    assert_refused("#MCell 4.20\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L A", Some(2), "Cyclic CA");
    assert_refused("#MCell 4.20\n#L AB\n#RULE /2/3", Some(3), "above the cells");
    assert_refused("#MCell 4.20\n#GAME Generations\n#L ABA", Some(2), "no #RULE");
    assert!(try_load_with("Life", "#MCell 4.20\n#GAME Generations\n#RULE /2/3\n#L ABA").is_err());
}

#[test]
fn matrices_hold_states_under_a_rule_that_has_them() {
    for file in [
        "0,1,2\n1,3,0\n2,0,3\n",
        "3 3\n0 1 2\n1 3 0\n2 0 3\n",
        "012\n130\n203",
        "A board\n0\t1\t2\n1\t3\t0\n2\t0\t3\n",
        ",0,1,2\n0,0,1,2\n1,1,3,0\n2,2,0,3\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,2\n\"2\",1,3,0\n\"3\",2,0,3\n",
        "array([[0., 1., 2.],\n       [1., 3., 0.],\n       [2., 0., 3.]])",
    ] {
        assert_eq!(summary(STAR_WARS, file), "345/2/4 012/130/203", "{file:?}");
        assert_eq!(load_under(STAR_WARS, file).warnings, [], "{file:?}");
    }
    assert_eq!(summary("", "{\"cells\": [[0, 1, 2], [3, 0, 0]], \"rule\": \"345/2/4\"}"), "345/2/4 012/300");
    assert_eq!(summary(STAR_WARS, "0,1,2,3,4\n2,0,0,0,1\n3,0,0,0,0"), "345/2/4 20001/30000");
    assert_eq!(summary(STAR_WARS, "0,2,0\n2,0,2"), "345/2/4 020/202");
    assert_eq!(summary(STAR_WARS, ".,1,.\n1,1,1\n1,.,1"), "345/2/4 010/111/101");
    assert_eq!(summary(STAR_WARS, ",1,2,1\n1,3,,\n,,3,"), "345/2/4 0121/1300/0030");
    assert_eq!(summary("Life", "0,2,0\n2,0,2"), "B3/S23 010/101");
    assert_eq!(states(&load_under("/2/256", "0 255 0\n17 0 0").pattern), [(1, 0, 255), (0, 1, 17)]);

    assert_eq!(summary(STAR_WARS, "0,1,2,3\n1,0,0,1"), "345/2/4 0123/1001");
    assert_eq!(cells(&load_under(STAR_WARS, "10,20\n3,0").pattern), [(3, 0), (10, 20)]);
    for (file, cause) in [
        ("0,1,0\n1,4,0\n0,0,2", "line 2: a cell is in state 4"),
        ("0,1,0\n1,300,0\n0,0,2", "line 2: field 2"),
        ("0,1,0\n0,0,2\n1,2\n3,3,3", "line 3: this row has 2 cells"),
        (".,2,.\n2,2,.\n.,.,2", ""),
        ("1,2\n3,0\n2,2", "`format: matrix`"),
    ] {
        let error = try_load_with(STAR_WARS, file).unwrap_err().to_string();
        assert!(error.contains(cause), "{file:?}: {error}");
    }
    assert_refused("0,1,0\n1,1,0\n0,2,1\n1,0,0", Some(3), "a rule that has them");
}

#[test]
fn a_first_row_of_high_states_is_no_title() {
    for file in ["3 2 1 3 3\n0 0 0 0 0\n0 1 1 0 0", "3,2,2,3,3\n0,0,0,0,0\n0,1,1,0,0", "32233\n00000\n01100"]
    {
        assert_refused(file, Some(1), "a rule that has them");
    }
}

#[test]
fn a_history_matrix_keeps_its_marks() {
    assert_eq!(summary("LifeHistory", "3 2 1 3 3\n0 0 0 0 0\n0 1 2 0 0"), "LifeHistory 32133/00000/01200");
    assert_eq!(summary("LifeHistory", "0 0 0 0\n0 2 1 0\n0 2 1 0"), "LifeHistory 21/21");
    let json = r#"{"rule": "LifeHistory", "cells": [[0, 0, 5], [2, 2, 0], [2, 2, 0]]}"#;
    assert_eq!(summary("", json), "LifeHistory 005/220/220");
}

#[test]
fn a_rule_that_only_a_comment_mentions_is_pointed_out() {
    for rule in [STAR_WARS, "R5,C0,M1,S34..58,B34..45,NM"] {
        assert_warns(&load(format!("#C It needs the rule {rule}.\n3o!")), &format!("mentions {rule}"));
    }
    assert_eq!(load("#C Found on 12/3/24 under this rule\n3o!").warnings, []);
}

#[test]
fn apgcodes_have_a_layer_for_each_bit() {
    assert_eq!(summary(STAR_WARS, "xq1_11_66_22"), "345/2/4 11/22/33");
    assert_eq!(summary("R2,C4,S2,B3", "xq1_11_66_22"), "R2,C4,S2,B3 11/22/33");
    assert_eq!(summary("WireWorld", "xs3_101_011"), "WireWorld 123");
    assert_eq!(summary("LifeHistory", "xp2_222_272"), "LifeHistory 020/111/020");
    assert_eq!(summary("LifeHistory", "xs4_33"), "LifeHistory 11/11");
    assert_refused("xq1_11_66_22", Some(1), "give its rule");
    for (code, cause) in [
        ("xq1_1_1", "no state"),
        ("xq1_0_1_1_1", "no state"),
        ("xs2_1_0", "1 cells"),
        ("xq1_1_", "cut short"),
    ] {
        assert!(try_load_with(STAR_WARS, code).unwrap_err().to_string().contains(cause), "{code}");
    }
}

#[test]
fn an_apgcode_whose_prefix_is_false_under_the_rule_brings_a_warning() {
    let claims = |rule: &str, code: &str| {
        let warnings = try_load_with(rule, code).unwrap().warnings;
        Vec::from_iter(warnings.into_iter().map(|warning| match warning {
            life_core::files::Warning::WrongPrefix { claim, .. } => claim,
            other => panic!("{other}"),
        }))
    };
    let true_ones = [
        ("", "xs4_33"),
        ("", "xs0_0"),
        ("", "xp15_4r4z4r4"),
        ("", "xq4_153"),
        ("B3/S1e2-a3", "xs4_252"),
        ("LifeHistory", "xq4_153"),
        ("B2/S34H", "xp2_3"),
        (STAR_WARS, "xq1_11_66_22"),
    ];
    for (rule, code) in true_ones {
        assert!(claims(rule, code).is_empty(), "{code}");
    }
    let false_ones = [
        ("", "xq5_27", "a spaceship of period 5"),
        ("", "xs3_7", "a still life"),
        ("", "xp4_153", "an oscillator of period 4"),
        ("", "xq2_7", "a spaceship of period 2"),
        ("", "xp4_7", "an oscillator of period 4"),
        ("", "xp99999999999_7", "an oscillator of period 99999999999"),
        ("B2/S", "xq4_153", "a spaceship of period 4"),
    ];
    for (rule, code, claim) in false_ones {
        assert_eq!(claims(rule, code), [claim], "{code}");
    }
}
