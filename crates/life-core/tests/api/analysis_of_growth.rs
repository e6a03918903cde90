//! Guns, puffers and large ships, alone and in company.

use std::collections::BTreeMap;

use fastrand::Rng;
use life_core::analysis::{
    AnalysisOptions, Identity, Kind, ObjectCount, Reason, Resource, identify_with_period,
};
use life_core::library::named;
use life_core::{ErrorKind, Int, Pattern, Rect, Transform};

use crate::analysis::{after, census, identify, options, under};

const TURNS: [Transform; 3] = [Transform::FlipLeftRight, Transform::FlipTopBottom, Transform::SwapXy];
const CORDERSHIP: &str = "2-engine Cordership";

fn known(name: &str) -> Pattern {
    named(name).unwrap_or_else(|| panic!("{name} is in the library")).centred()
}

fn together(a: &Pattern, b: &Pattern, x: i64, y: i64) -> Pattern {
    a.union(&b.translated(x, y)).unwrap()
}

fn half_turned(name: &str) -> Pattern {
    known(name).transformed(Transform::RotateHalfTurn).unwrap()
}

/// In some phase up to `oldest` and some orientation, with its middle at the origin.
fn shuffled(name: &str, oldest: u64, rng: &mut Rng) -> Pattern {
    let phase = after(&known(name), rng.u64(..oldest)).with_generation(0);
    TURNS
        .into_iter()
        .filter(|_| rng.bool())
        .fold(phase, |phase, turn| phase.transformed(turn).unwrap())
        .centred()
}

/// Each kind and count by its code, without the cells that a code spells.
fn brief(objects: &[ObjectCount]) -> String {
    let line = |each: &ObjectCount| {
        format!("{} {} {}", each.count, each.apgcode.split('_').next().unwrap(), each.kind)
    };
    let mut lines = Vec::from_iter(objects.iter().map(line));
    lines.sort();
    lines.join(", ")
}

fn add(tally: &mut BTreeMap<String, u64>, objects: &[ObjectCount], times: u64) {
    objects.iter().for_each(|each| *tally.entry(each.apgcode.clone()).or_default() += each.count * times);
}

fn tally(objects: &[ObjectCount]) -> BTreeMap<String, u64> {
    let mut tally = BTreeMap::new();
    add(&mut tally, objects, 1);
    tally
}

fn briefly(pattern: &Pattern, max_generations: u64) -> Identity {
    life_core::analysis::identify(pattern, &AnalysisOptions { max_generations, ..options() }).unwrap()
}

#[test]
fn random_scenes_are_the_sum_of_their_parts() {
    const GROWING: [&str; 6] =
        ["gosper-gun", "simkin-gun", "new gun", "space-rake", "blinker-puffer", "ten-cell-growth"];
    const OTHERS: [&str; 8] =
        ["block", "blinker", "pulsar", "pentadecathlon", "glider", "lwss", "copperhead", CORDERSHIP];
    const SCENES: usize = 20;
    let (mut rng, mut scenes, mut answered) = (Rng::with_seed(26), 0, 0);
    let alone = BTreeMap::from_iter(
        GROWING.iter().chain(&OTHERS).map(|&name| (name, (identify(&known(name)), census(&known(name))))),
    );
    while scenes < SCENES {
        let mut names = Vec::from_iter((0..rng.u8(1..=3)).map(|_| GROWING[rng.usize(..GROWING.len())]));
        names.extend((0..rng.u8(..=3)).map(|_| OTHERS[rng.usize(..OTHERS.len())]));
        let mut placed =
            |name: &&str| shuffled(name, 400, &mut rng).translated(rng.i64(-500..500), rng.i64(-500..500));
        let parts = Vec::from_iter(names.iter().map(&mut placed));
        let scene = parts.iter().fold(Pattern::default(), |scene, part| together(&scene, part, 0, 0));
        let keeps_apart = |time: u64| {
            let later =
                parts.iter().fold(Pattern::default(), |all, part| together(&all, &after(part, time), 0, 0));
            later.same_cells(&after(&scene, time)).unwrap()
        };
        if ![1 << 11, 1 << 13, 1 << 16].into_iter().all(keeps_apart) {
            continue;
        }
        scenes += 1;
        let identity = briefly(&scene, 25_000);
        let Some(period) = identity.period() else { continue };
        answered += 1;
        let (mut objects, mut emits, mut common) = (BTreeMap::new(), BTreeMap::new(), 1);
        for (own, census) in names.iter().map(|name| &alone[name]) {
            add(&mut objects, &census.objects, 1);
            if let Some((output, own)) = own.emits().zip(own.period()) {
                add(&mut emits, output, period / own);
                common = (1..).map(|times| times * common).find(|multiple| multiple % own == 0).unwrap();
            }
        }
        let found = (period, tally(&identity.census().unwrap().objects), tally(identity.emits().unwrap()));
        assert_eq!(found, (common, objects, emits), "scene {scenes}: {names:?}");
    }
    assert!(answered >= SCENES * 9 / 10, "{answered}");
}

/// Whatever the crashes leave, the population must then grow by just what is said to be emitted.
#[test]
fn scenes_that_collide_get_no_wrong_answer() {
    let (mut rng, mut growing) = (Rng::with_seed(27), 0);
    for scene in 0..12 {
        let target = shuffled(["gosper-gun", "space-rake", "blinker-puffer"][scene % 3], 100, &mut rng);
        let other = shuffled(["gosper-gun", "space-rake", "r-pentomino", "lwss"][scene % 4], 100, &mut rng);
        let both = together(&target, &other, rng.i64(-60..60), rng.i64(-60..60));
        let identity = briefly(&both, 12_000);
        let Some((emits, period)) = identity.emits().zip(identity.period()) else { continue };
        growing += 1;
        // Over so many periods every object that is emitted here comes round, and has its mean population.
        let cells = |each: &ObjectCount| {
            let object: Pattern = each.apgcode.parse().unwrap();
            let phases = Vec::from_iter((0..12).map(|time| after(&object, time).population().to_f64()));
            each.count as f64 * phases.iter().sum::<f64>() / 12.0
        };
        let population = |time: u64| {
            (time..time + 12).map(|time| after(&both, time).population().to_f64()).sum::<f64>() / 12.0
        };
        let rate = (population(120_000 * period) - population(60_000 * period)) / 60_000.0;
        assert!(
            (rate - emits.iter().map(cells).sum::<f64>()).abs() < 0.01,
            "scene {scene}: {rate} {emits:?}"
        );
    }
    assert!(growing >= 6, "{growing}");
}

#[test]
fn a_cordership_is_one_object_in_any_phase_and_company() {
    let mut rng = Rng::with_seed(1);
    for name in [CORDERSHIP, "3-engine Cordership"] {
        for _ in 0..3 {
            let ship = after(&known(name), rng.u64(..96)).with_generation(0);
            let with = |other: &str| brief(&census(&together(&ship, &known(other), 3000, -1100)).objects);
            assert_eq!(brief(&census(&ship).objects), "1 xq96 spaceship");
            assert_eq!(with("block"), "1 xq96 spaceship, 1 xs4 still-life");
            assert_eq!(with("gosper-gun"), "1 xq96 spaceship, 1 yl30 gun");
        }
    }
}

#[test]
fn several_parts_have_their_common_period_and_a_speed_only_if_they_move_alike() {
    let facts = |a: &str, b: Pattern, x, y| {
        let identity = identify(&together(&known(a), &b, x, y));
        let speed = identity.speed().map(|speed| speed.to_string());
        (identity.kind(), identity.period().unwrap(), speed, brief(identity.emits().unwrap()))
    };
    let gliders = |count: u64| format!("{count} xq4 spaceship");
    assert_eq!(facts("gosper-gun", half_turned("gosper-gun"), -900, -700), (Kind::Gun, 30, None, gliders(2)));
    assert_eq!(facts("gosper-gun", known("p46 gun"), 0, -5000).1, 690);
    let abreast = facts("space-rake", after(&known("space-rake"), 7), 0, 301);
    assert_eq!(abreast, (Kind::Puffer, 20, Some("c/2 orthogonal".into()), gliders(2)));
    let mirrored = known("space-rake").transformed(Transform::FlipLeftRight).unwrap();
    assert_eq!(facts("space-rake", mirrored, -100, 0), (Kind::Grows, 20, None, gliders(2)));
}

#[test]
fn a_gun_made_of_guns_is_one() {
    for (name, objects) in [("p60 gun", "1 yl60 gun"), ("p90 gun", "1 yl90 gun")] {
        let mut found = census(&known(name)).objects;
        found.retain(|object| object.kind != Kind::Spaceship);
        assert_eq!(brief(&found), objects);
    }
}

#[test]
fn a_gun_or_puffer_has_one_key_and_mod_whatever_its_phase_age_and_company() {
    let (mut rng, mut keys) = (Rng::with_seed(2), BTreeMap::new());
    let machines = [
        "gosper-gun",
        "p30 gun",
        "new gun",
        "double-barrelled",
        "space-rake",
        "blinker-puffer",
        "ten-cell-growth",
        "tubstretcher",
        "wickstretcher",
    ];
    for name in machines {
        let facts = |identity: Identity| (identity.emitter_key().map(String::from), identity.modulus());
        let own = facts(identify(&known(name)));
        for oldest in [300, 3000] {
            let scene = together(&shuffled(name, oldest, &mut rng), &known("pulsar"), 2300, -900);
            assert_eq!(facts(identify(&scene)), own, "{name}");
        }
        assert_eq!(keys.insert(own.0.unwrap(), name), None, "{name}");
    }
    // Without the eater that blocks one of its streams, Simkin's gun is its own half turn 60 generations later.
    let simkin = named("simkin-gun").unwrap();
    let both_ways = simkin.cropped(&Rect { height: 14.into(), ..simkin.bounds().unwrap() }).unwrap();
    assert_eq!([simkin, both_ways].map(|gun| identify(&gun).modulus()), [Some(120), Some(60)]);
}

#[test]
fn a_wickstretcher_has_the_least_period_of_its_tip() {
    for (name, speed) in [("tubstretcher", "c/4 diagonal"), ("wickstretcher", "c/4 orthogonal")] {
        let identity = identify(&together(&known(name), &known("beehive"), 300, -110));
        assert_eq!((identity.period(), identity.emits()), (Some(4), None), "{name}");
        assert_eq!(identity.speed().unwrap().to_string(), speed);
        assert_eq!(brief(&identity.census().unwrap().objects), "1 xs6 still-life, 1 yl4 puffer");
    }
}

#[test]
fn a_growing_spaceship_leaves_nothing() {
    let ship = identify(&together(&known("blinker ship"), &known("blinker"), 0, 200));
    assert_eq!((ship.speed().unwrap().to_string(), ship.emits()), ("c/2 orthogonal".into(), None));
    assert_eq!(brief(&ship.census().unwrap().objects), "1 xp2 oscillator, 1 yl12 puffer");
}

#[test]
fn growing_spaceships_count_one_by_one_in_any_company() {
    let ship = known("blinker ship");
    let with = |other: Pattern, x, y| brief(&census(&together(&ship, &other, x, y)).objects);
    assert_eq!(with(ship.clone(), 0, 300), "2 yl12 puffer");
    assert_eq!(with(after(&ship, 5), 7, 30), "2 yl12 puffer");
    assert_eq!(with(half_turned("blinker ship"), 0, 300), "2 yl12 puffer");
    assert_eq!(with(known("loafer"), 0, 300), "1 xq7 spaceship, 1 yl12 puffer");
    assert_eq!(with(known("schick-engine"), 0, 100), "1 xq12 spaceship, 1 yl12 puffer");
}

#[test]
fn a_gun_keeps_its_period_beside_one_of_a_longer() {
    for (a, b, period, guns) in [
        ("gosper-gun", "p60 gun", 60, "1 yl30 gun, 1 yl60 gun"),
        ("p60 gun", "p90 gun", 180, "1 yl60 gun, 1 yl90 gun"),
        ("new gun", "p92 gun", 92, "1 yl46 gun, 1 yl92 gun"),
    ] {
        let identity = identify(&together(&known(a), &known(b), 0, 500));
        let mut objects = identity.census().unwrap().objects.clone();
        objects.retain(|object| object.kind == Kind::Gun);
        assert_eq!((identity.period(), &*brief(&objects)), (Some(period), guns));
        assert!(objects.iter().all(|gun| gun.name.is_some()));
    }
}

#[test]
fn growth_that_is_no_gun_or_puffer_is_unknown_with_the_reason() {
    let spreading = briefly(&known("space nonfiller"), 3000);
    assert_eq!((spreading.kind(), spreading.reason), (Kind::Unknown, Some(Reason::Unexplained)));
    let doomed = briefly(&together(&known("gosper-gun"), &known("glider"), -2990, -3000), 3000);
    assert_eq!((doomed.kind(), doomed.reason), (Kind::Unknown, Some(Reason::Mispredicted)));
    assert!(doomed.to_string().ends_with("did not predict its later generations"));
    assert_eq!(briefly(&known("lidka"), 3000).reason, None);
}

/// At generation 5,450 a glider hits the debris, and leaves the population and bounds as they would have been.
#[test]
fn a_collision_that_changes_no_population_is_seen() {
    assert_eq!(tally(&census(&known("puffer-train")).objects)["xq4_153"], 11);
}

#[test]
fn several_parts_that_have_run_for_long_are_what_they_were() {
    let options = AnalysisOptions { max_population: u64::MAX, ..options() };
    let guns = together(&known("gosper-gun"), &half_turned("gosper-gun"), -900, -700);
    for start in [guns, together(&known("blinker-puffer"), &known("gosper-gun"), 300, 300)] {
        let late = life_core::analysis::identify(&after(&start, Int::from(10).pow(18)), &options).unwrap();
        assert_eq!(late.nature, identify(&start).nature);
    }
}

#[test]
fn a_claimed_period_is_checked() {
    let checked = |pattern: &Pattern, period: u64| {
        let options = AnalysisOptions { max_generations: 1 << 50, ..options() };
        let identity = identify_with_period(pattern, period, &options).unwrap();
        (identity.period(), identity.reason)
    };
    let (ship, gun) = (known(CORDERSHIP), known("gosper-gun"));
    assert_eq!(identify_with_period(&ship, 96, &options()).unwrap(), identify(&ship));
    assert_eq!(checked(&ship, 96 * 49 * 1_000_003), (Some(96), None));
    assert_eq!(checked(&known("pentadecathlon"), 15 << 40), (Some(15), None));
    assert_eq!(checked(&ship, 48), (Some(96), Some(Reason::WrongPeriod(48))));
    assert_eq!([60, 45].map(|period| checked(&gun, period).1), [None, Some(Reason::WrongPeriod(45))]);
    assert_eq!(checked(&known("diehard"), 200), (None, Some(Reason::WrongPeriod(200))));
    assert_eq!(checked(&under("B3/S23:T20,20", "glider"), 4), (Some(4), None));

    let hurried =
        identify_with_period(&gun, 30, &AnalysisOptions { max_generations: 200, ..options() }).unwrap();
    assert_eq!((hurried.kind(), hurried.reason), (Kind::Unknown, Some(Reason::UncheckedPeriod(30))));
    let beyond = identify_with_period(&ship, 960_000, &options()).unwrap();
    assert_eq!((beyond.kind(), beyond.limit), (Kind::Unknown, Some(Resource::Generations)));
    assert_eq!(beyond.reason, Some(Reason::UncheckedPeriod(960_000)));
    for period in [0, (1 << 53) + 1] {
        assert_eq!(identify_with_period(&ship, period, &options()).unwrap_err().kind(), ErrorKind::Invalid);
    }
}
