//! We read all that we write.

use fastrand::Rng;
use life_core::files::check_write;
use life_core::soups::Soup;
use life_core::{Int, Simulation, Transform};

use super::*;

/// A few clumps, from one cell to solid and from touching to `reach` apart.
fn random_pattern(rng: &mut Rng, reach: i64) -> Pattern {
    (0..rng.u8(0..4)).fold(Pattern::default(), |pattern, _| {
        let mut side = || rng.choice([1, 2, 7, 63, 64, 65, 150]).unwrap();
        let soup = Soup::new(side(), side()).with_seed(rng.u64(..));
        let clump = soup.with_density(rng.choice([0.02, 0.5, 0.98, 1.0]).unwrap()).pattern().unwrap();
        pattern.union(&clump.translated(rng.i64(-reach..=reach), rng.i64(-reach..=reach))).unwrap()
    })
}

const AWKWARD_COMMENTS: [&str; 10] = [
    "x = 9, y = 9, rule = B2/S",
    "9o$9o!",
    "",
    "  indented",
    "Author: Nobody",
    "XRLE Pos=5,5",
    "#R B2/S",
    "[/code] <br> \\n ```",
    "“quoted” … é",
    "[M2]",
];

#[test]
fn formats_with_positions_keep_them() {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let reach = rng.choice([0, 100, 1 << 40, 1 << 61]).unwrap();
        let far = Int::from(rng.i64(-1..=1)) << rng.choice([0, 70, 300]).unwrap();
        let pattern = random_pattern(rng, reach)
            .translated(&far, -&far)
            .with_rule(
                rng.choice(["Life", "B2-a/S12", "B03/S23", "W110", "B2/S34H"]).unwrap().parse().unwrap(),
            )
            .with_generation(Int::from(rng.u32(0..3)) << 90)
            .with_name(rng.choice(AWKWARD_COMMENTS).unwrap())
            .with_comments(rng.choose_multiple(AWKWARD_COMMENTS, seed as usize % 4));
        for format in [Format::Rle, Format::Macrocell, Format::Life105, Format::Life106] {
            let Loaded { pattern: again, format: found, warnings, .. } = load(written(&pattern, format));
            assert!(again.same_cells(&pattern).unwrap(), "seed {seed} as {format}");
            assert_eq!((found, warnings), (format, vec![]), "seed {seed}");
            if format != Format::Life106 {
                let label =
                    |of: &Pattern| (of.rule().clone(), of.name().map(String::from), of.comments().to_vec());
                assert_eq!(label(&again), label(&pattern), "seed {seed} as {format}");
            }
            if matches!(format, Format::Rle | Format::Macrocell) {
                assert_eq!(again.generation(), pattern.generation());
            }
        }
    }
}

#[test]
fn pictures_keep_the_shape() {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let pattern = random_pattern(rng, 100).with_comments(rng.choose_multiple(AWKWARD_COMMENTS, 3));
        for format in [Format::Plaintext, Format::Text] {
            let again = load(written(&pattern, format));
            assert_eq!(again.format, format, "seed {seed}");
            assert!(
                again.pattern.centred().same_cells(&pattern.centred()).unwrap(),
                "seed {seed} as {format}"
            );
            assert!(format == Format::Text || again.pattern.comments() == pattern.comments(), "seed {seed}");
        }
    }
}

#[test]
fn a_pattern_keeps_its_place_on_a_grid() {
    for file in ["#CXRLE Pos=0,0\n2o!", "#CXRLE Pos=-3,1\nbo$o!", "b!"] {
        let pattern = load_under("B3/S23:K6*,7", file).pattern;
        for format in [Format::Rle, Format::Macrocell, Format::Life105, Format::Text] {
            assert_eq!(
                cells(&load_under("B3/S23:K6*,7", &written(&pattern, format)).pattern),
                cells(&pattern)
            );
        }
    }
}

#[test]
fn an_apgcode_is_the_same_from_any_phase_and_place() {
    let rng = &mut Rng::with_seed(3);
    for code in ["xs0_0", "xs7_2596", "xp2_318c", "xp15_4r4z4r4", "xq4_153", "xq4_6frc"] {
        let object = load(code).pattern.transformed(Transform::RotateClockwise).unwrap();
        let mut simulation = Simulation::new(object.translated(rng.i32(..), rng.i32(..))).unwrap();
        simulation.advance(rng.u32(..30)).unwrap();
        assert_eq!(written(&simulation.snapshot().unwrap(), Format::Apgcode), format!("{code}\n"));
    }
    let error = write(&load("3o$bo!").pattern, Format::Apgcode, Vec::new()).unwrap_err();
    assert!(error.to_string().contains("not found to be one"), "{error}");
}

#[test]
fn a_vast_tree_stays_small() {
    let square = load(solid_square(1200)).pattern;
    assert_eq!(written(&square, Format::Macrocell).lines().count(), 1200);
    let moved = square.translated(3, -77);
    assert!(load(written(&moved, Format::Macrocell)).pattern.same_cells(&moved).unwrap());
}

#[test]
fn files_are_laid_out_as_other_programs_expect() {
    let pattern = load("#CXRLE Pos=-1,0 Gen=4\n#N G\n#O A\nx = 3, y = 4, rule = 23/36\nbo$2bo2$3o!").pattern;
    let version = env!("CARGO_PKG_VERSION");
    for (format, file) in [
        (Format::Rle, "#CXRLE Pos=-1,0 Gen=4\n#N G\n#O A\nx = 3, y = 4, rule = B36/S23\nbo$2bo2$3o!\n"),
        (Format::Plaintext, "!Name: G\n!Author: A\n.O.\n..O\n...\nOOO\n"),
        (Format::Text, " * \n  *\n   \n***\n"),
        (Format::Life105, "#Life 1.05\n#D Name: G\n#D Author: A\n#R 23/36\n#P -1 0\n.*\n..*\n.\n***\n"),
        (Format::Life106, "#Life 1.06\n0 0\n1 1\n-1 3\n0 3\n1 3\n"),
        (
            Format::Macrocell,
            &format!(
                "[M2] (life {version})\n#R B36/S23\n#G 4\n#N G\n#O A\n$$$$$$$*$\n$$.......*$\n.*$$**$\n4 0 1 2 3\n"
            ),
        ),
    ] {
        assert_eq!(written(&pattern, format), file);
    }
    let soup = Soup::new(300, 300).with_density(0.1).pattern().unwrap();
    assert!(soup.to_rle().unwrap().lines().all(|line| line.len() <= 70));
    let chatty = pattern.with_comments(["é".repeat(20_000)]);
    assert!(chatty.to_rle().unwrap().lines().all(|line| line.len() < 10_000));
}

#[test]
fn losses_are_announced() {
    let pattern = load("#CXRLE Gen=7\nx = 1, y = 1, rule = B2/S:T9\no!").pattern;
    for format in [Format::Plaintext, Format::Text, Format::Life106] {
        let warning = said(&check_write(&pattern, format).unwrap());
        assert!(
            ["rule B2/S", "grid :T9,9", "generation 7"].iter().all(|loss| warning.to_string().contains(loss)),
            "{warning}"
        );
        assert_eq!(check_write(&load("o!").pattern, format), Ok(vec![]));
    }
    assert!(said(&check_write(&pattern, Format::Life105).unwrap()).contains("generation 7"));
    assert_eq!(check_write(&pattern, Format::Rle), Ok(vec![]));
}

#[test]
fn positions_that_golly_would_wrap_are_announced() {
    let warns = |pattern: &Pattern, format| said(&check_write(pattern, format).unwrap()).contains("32-bit");
    let domino = load("2o!").pattern;
    let (most, least) = (i64::from(i32::MAX), i64::from(i32::MIN));
    for (x, y, is_beyond) in
        [(most - 1, most, false), (least, least, false), (most, 0, true), (0, least - 1, true)]
    {
        assert_eq!(warns(&domino.translated(x, y), Format::Rle), is_beyond, "{x}, {y}");
        assert!(!warns(&domino.translated(x, y), Format::Macrocell));
    }
    assert!(warns(&load("#CXRLE Pos=-2000000000,0\no3000000000bo!").pattern, Format::Rle));
}

#[test]
fn formats_are_named_and_found_by_extension() {
    for format in [
        Format::Rle,
        Format::Macrocell,
        Format::Plaintext,
        Format::Life105,
        Format::Life106,
        Format::Text,
        Format::Apgcode,
        Format::MCell,
        Format::Matrix,
        Format::Pbm,
        Format::Png,
    ] {
        assert_eq!((format.to_string().parse(), format.title().parse()), (Ok(format), Ok(format)));
    }
    assert_eq!(
        ["MC", "lif", "png"].map(Format::from_extension),
        [Some(Format::Macrocell), Some(Format::Life106), None]
    );
}
