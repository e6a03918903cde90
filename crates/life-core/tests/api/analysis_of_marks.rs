//! Analysis under History and Super rules, where walls act and only live cells count.

use std::collections::{BTreeMap, BTreeSet};

use life_core::analysis::{
    AnalysisOptions, Census, Ending, Identity, Kind, census_with_checkpoints, components,
};
use life_core::files::{Format, ReadOptions};
use life_core::library::named;
use life_core::toolkit::{Mode, Part, compose, find, replace};
use life_core::{Pattern, Rule, Simulation};

use crate::analysis::options;

const WALL: u8 = 6;
type Cells = BTreeMap<(i64, i64), u8>;
type Places = BTreeSet<(i64, i64)>;

fn history() -> Rule {
    "LifeHistory".parse().unwrap()
}

fn under(rule: &Rule, text: &str) -> Pattern {
    let options = ReadOptions { rule: Some(rule.clone()), ..Default::default() };
    life_core::files::read(text.as_bytes(), &options).unwrap().pattern
}

fn marked(text: &str) -> Pattern {
    named(text).map_or_else(|| under(&history(), text), |known| known.with_name("").with_rule(history()))
}

fn with_walls(pattern: &Pattern, walls: impl IntoIterator<Item = (i64, i64)>) -> Pattern {
    let walls = Pattern::from_states(history(), walls.into_iter().map(|(x, y)| (x, y, WALL))).unwrap();
    pattern.union(&walls).unwrap()
}

fn identify(pattern: &Pattern) -> Identity {
    life_core::analysis::identify(pattern, &options()).unwrap()
}

fn census(pattern: &Pattern) -> Census {
    life_core::analysis::census(pattern, &options()).unwrap()
}

fn after(pattern: &Pattern, generations: i64) -> Pattern {
    let mut simulation = Simulation::new(pattern.clone()).unwrap();
    simulation.advance(generations).unwrap();
    simulation.snapshot().unwrap()
}

fn cells(pattern: &Pattern) -> Cells {
    pattern.live_states().unwrap().map(|(x, y, state)| ((x, y), state)).collect()
}

fn live(cells: &Cells) -> Places {
    cells.iter().filter(|(_, state)| *state % 2 == 1).map(|(&place, _)| place).collect()
}

/// The live cells of each generation, by the rule's definition. `side` is that of a torus.
fn simulate(pattern: &Pattern, side: Option<i64>, generations: usize) -> Vec<Places> {
    let fold = |at: i64| side.map_or(at, |side| (at + side / 2).rem_euclid(side) - side / 2);
    let mut now = cells(pattern);
    let mut all = vec![live(&now)];
    for generation in 0..generations {
        // After the first step, marks far from any live cell change only into other dead marks.
        let centres = if generation == 0 { now.keys().copied().collect() } else { all[generation].clone() };
        let around = |(x, y): (i64, i64)| (0..9).map(move |i| (fold(x + i % 3 - 1), fold(y + i / 3 - 1)));
        let next_state = |(x, y): (i64, i64)| {
            let at = |dx: i32, dy: i32| (fold(x + i64::from(dx)), fold(y + i64::from(dy)));
            ((x, y), pattern.rule().next_state(|dx, dy| now.get(&at(dx, dy)).copied().unwrap_or(0)))
        };
        let next = Cells::from_iter(
            Places::from_iter(centres.into_iter().flat_map(around)).into_iter().map(next_state),
        );
        all.push(live(&next));
        now.extend(next);
    }
    all
}

/// A small soup or an object, among marks of every kind and a few short walls.
fn scene(rule: &Rule, seed: u64) -> Pattern {
    let mut rng = fastrand::Rng::with_seed(seed);
    let half = (rule.states() / 2) as u8;
    let dead =
        (0..40).map(|_| (rng.i64(-8..8), rng.i64(-8..8), 2 * rng.u8(0..half))).filter(|cell| cell.2 != WALL);
    let mut all = Vec::from_iter(dead);
    let living = match ["glider", "lwss", "pulsar", "toad", "pentadecathlon"].get(rng.usize(0..12)) {
        Some(name) => Vec::from_iter(named(name).unwrap().centred().live_cells().unwrap()),
        None => Vec::from_iter((0..16).map(|_| (rng.i64(-3..3), rng.i64(-3..3)))),
    };
    all.extend(living.into_iter().map(|(x, y)| (x, y, 2 * rng.u8(0..half) + 1)));
    for _ in 0..rng.usize(0..6) {
        let (x, y, is_across) = (rng.i64(-10..6), rng.i64(-10..6), rng.bool());
        all.extend((0..rng.i64(1..5)).map(|i| if is_across { (x + i, y, WALL) } else { (x, y + i, WALL) }));
    }
    Pattern::from_states(rule.clone(), all).unwrap()
}

/// Holds the answers about a scene to a plain simulation. Returns whether they were known and could be.
fn check(pattern: &Pattern, side: Option<i64>) -> bool {
    /// Long enough for a ship to cross the scene.
    const AFTERMATH: usize = 120;
    let brief = AnalysisOptions { max_generations: 4000, max_population: 1000, ..options() };
    let found = life_core::analysis::census(pattern, &brief).unwrap();
    let Some(lifespan) = found.lifespan().map(|lifespan| lifespan.to_i64().unwrap() as usize) else {
        return false;
    };
    if lifespan > 300 {
        return false;
    }
    let (run, about) = (simulate(pattern, side, lifespan + AFTERMATH), pattern.to_rle().unwrap());
    assert_eq!(found.population(), Some(&run[lifespan].len().into()), "{about}");

    let identity = identify(pattern);
    assert_eq!(identity.census().is_none(), identity.kind() != Kind::Settles, "{about}");
    if let Some(period) = identity.period().filter(|_| side.is_none()) {
        let (dx, dy) = identity.speed().map_or((0, 0), |speed| (speed.dx, speed.dy));
        let moved = |now: &Places| Places::from_iter(now.iter().map(|&(x, y)| (x + dx, y + dy)));
        assert!(run.iter().zip(&run[period as usize..]).all(|(now, later)| moved(now) == *later), "{about}");
        let populations = run.iter().map(|phase| phase.len());
        let range = populations.clone().min().unwrap().into()..=populations.max().unwrap().into();
        assert_eq!(identity.measures().unwrap().population, range, "{about}");
    }

    let plain = pattern.rule().without_marks().unwrap();
    let alone = |time: usize| {
        Pattern::from_cells(run[time].clone()).unwrap().with_rule(plain.clone()).with_generation(time)
    };
    let is_free = |time: usize| simulate(&alone(time), side, run.len() - 1 - time) == run[time..];
    let needs_walls = |code: &str| code.matches('_').count() > 1;
    if found.objects.iter().any(|object| needs_walls(&object.apgcode)) {
        assert!(!is_free(lifespan), "{about}");
        for object in found.objects.iter().filter(|object| needs_walls(&object.apgcode)) {
            let again = identify(&under(&pattern.rule().clone().with_grid_of("").unwrap(), &object.apgcode));
            assert_eq!((again.apgcode(), object.name), (Some(&*object.apgcode), None), "{about}");
        }
    } else {
        assert!(is_free(lifespan), "{about}");
        assert_eq!(census(&alone(lifespan)), found, "{about}");
        let is_least = lifespan == 0 || !is_free(lifespan - 1) || census(&alone(lifespan - 1)) == found;
        assert!(is_least, "{about}");
    }
    true
}

#[test]
fn random_scenes_end_as_a_plain_simulation_does() {
    const SEEDS: u64 = 20;
    let rules = [
        ("LifeHistory", None),
        ("LifeSuper", None),
        ("LifeSuper:T20,20", Some(20)),
        ("B2/S34HHistory", None),
        ("B3-q/S234yHistory", None),
    ];
    for (rule, side) in rules {
        let known = (0..SEEDS).filter(|&seed| check(&scene(&rule.parse().unwrap(), seed), side)).count();
        assert!(known as u64 > SEEDS / 2, "{rule}: {known}");
    }
}

#[test]
fn without_walls_every_state_follows_the_two_state_rule() {
    let (rule, life, mut rng) =
        ("LifeSuper".parse::<Rule>().unwrap(), Rule::default(), fastrand::Rng::with_seed(2));
    for (centre, cells) in
        (0..26).filter(|&state| state != WALL).flat_map(|state| (0..512).map(move |cells| (state, cells)))
    {
        let mut square: [u8; 9] = std::array::from_fn(|place| 2 * rng.u8(0..13) + (cells >> place & 1) as u8);
        square[4] = centre;
        let at = |dx: i32, dy: i32| {
            Some(square[(4 + 3 * dy + dx) as usize]).filter(|&state| state != WALL).unwrap_or(0)
        };
        let next = rule.next_state(at);
        assert!(next != WALL && next % 2 == life.next_state(|dx, dy| at(dx, dy) % 2), "{square:?}");
    }
}

#[test]
fn marks_and_idle_walls_change_no_answer() {
    for name in ["glider", "lwss", "block", "pulsar", "r-pentomino", "gosper-gun", "ten-cell-growth"] {
        let known = identify(&named(name).unwrap());
        let trailed = marked(name).with_state(-1, 0, 4).unwrap().with_state(500, 500, 2).unwrap();
        assert_eq!(identify(&trailed), known, "{name}");
        let mut walled = identify(&with_walls(&trailed, (-3..9).map(|x| (x, -300))));
        // A wall might have a part in what does not recur, so that is not called by its name.
        walled.name = if walled.census().is_some() { known.name } else { walled.name };
        assert_eq!(walled, known, "{name}");
    }
    assert_eq!(identify(&marked("BDF!")).kind(), Kind::Empty);
    // The tips of a blinker die anyway.
    assert_eq!(identify(&marked("F3AF!")), identify(&named("blinker").unwrap()));
}

#[test]
fn a_ship_is_one_only_if_no_wall_is_in_its_way() {
    let patient = AnalysisOptions { max_generations: 1 << 40, ..options() };
    let far = 1_000_000_000;
    let ahead = with_walls(&marked("glider"), (-3..4).map(|x| (far + x, far)));
    let doomed = life_core::analysis::identify(&ahead, &patient).unwrap();
    assert_eq!(doomed.kind(), Kind::Settles);
    assert!(doomed.census().unwrap().lifespan() > Some(&(3 * far).into()));
    assert_eq!(identify(&ahead).kind(), Kind::Unknown);

    for walls in
        [vec![(-1 << 60, -1 << 60)], vec![(far + 6, far)], Vec::from_iter((0..200).map(|i| (i + 5, i)))]
    {
        let passing = with_walls(&marked("glider"), walls);
        assert_eq!(identify(&passing), identify(&named("glider").unwrap()));
        assert_eq!(census(&passing), census(&named("glider").unwrap()));
    }
}

#[test]
fn a_gun_that_fires_at_a_wall_does_not_grow() {
    let stopped = census(&with_walls(&marked("gosper-gun"), (30..90).map(|x| (x, 50))));
    assert!(matches!(stopped.ending, Ending::Settles { .. }));
    assert!(
        stopped.objects.iter().all(|object| object.apgcode.starts_with("xp30_") && object.name.is_none())
    );
}

#[test]
fn what_a_wall_acts_on_is_coded_with_that_wall_and_has_no_name() {
    // The first of these walls kills a spark, and the second is idle.
    let clipped = with_walls(&marked("pentadecathlon"), [(-4, 1), (4, 7)]);
    let identity = identify(&clipped);
    assert!(check(&clipped, None));
    assert_eq!(
        (identity.period(), identity.name, &identity.profile().unwrap().rules),
        (Some(15), None, &None)
    );
    let code = identity.apgcode().unwrap();
    assert_eq!(census(&clipped).objects[0].apgcode, code);
    assert_eq!(cells(&marked(code)).values().filter(|&&state| state == WALL).count(), 1);
    assert_eq!(components(&clipped, &Default::default()).unwrap()[0].population(), 12 + 1);
    let on_torus = clipped.translated(10, 0).with_rule("LifeHistory:T30,30".parse().unwrap());
    assert_eq!(identify(&on_torus.wrapped_to_grid().unwrap()).apgcode(), Some(code));
}

#[test]
fn a_long_wall_joins_no_oscillators() {
    let names = ["pulsar", "pentadecathlon", "figure-eight", "blinker"];
    let place = |(name, y): (&&str, i64)| marked(name).centred().translated(0, 30 * y);
    let all = names.iter().zip(0..).map(place).reduce(|all, one| all.union(&one).unwrap()).unwrap();
    let walled = with_walls(&all, (-20..120).flat_map(|y| [(-10, y), (9, y)]));
    assert_eq!(identify(&walled), identify(&all));
    assert_eq!(census(&walled), census(&all));
}

#[test]
fn a_label_beside_a_wall_hinders_one_birth() {
    let rule = "LifeSuper".parse().unwrap();
    let blinker = under(&rule, ".F$.P$3A!");
    assert!(check(&blinker, None) && identify(&blinker).kind() == Kind::Settles);
    assert_eq!(identify(&under(&rule, ".F$P$3A!")).name, Some("blinker"));
}

#[test]
fn checkpoints_keep_marks() {
    for start in [marked("r-pentomino"), with_walls(&marked("r-pentomino"), [(-9, 4), (30, 30)])] {
        let (start, mut all) = (start.with_state(0, 0, 4).unwrap(), Vec::new());
        let found = census_with_checkpoints(&start, &options(), |later| all.push(later.clone())).unwrap();
        assert!(all.len() > 2 && found.lifespan() == Some(all[all.len() - 1].generation()));
        for later in all {
            assert_eq!(cells(&later), cells(&after(&start, later.generation().to_i64().unwrap())));
            assert_eq!(*later.rule(), history());
        }
    }
}

/// History as a table, with some lines put before the others.
fn history_file(exceptions: &str) -> Rule {
    let variables = [("any", "0,1,2,3,4,5,6"), ("on", "1,3,5"), ("off", "0,2,4,6")];
    let variables = variables
        .map(|(name, states)| String::from_iter((0..9).map(|i| format!("var {name}{i}={{{states}}}\n"))));
    let (rest, three) = ("any2,any3,any4,any5,any6,any7,any8", "on1,on2,on3,off4,off5,off6,off7,off8");
    let lines = format!(
        "1,6,{rest},2\non0,6,{rest},4\n4,{three},3\n0,{three},1\n2,{three},1\non0,{three},on0\n\
         on0,on1,on2,off3,off4,off5,off6,off7,off8,on0\n1,any1,{rest},2\non0,any1,{rest},4\n"
    );
    let head = "@RULE LifeHistory\n@TABLE\nn_states:7\nneighborhood:Moore\nsymmetries:permute\n";
    Rule::from_file_text(&format!("{head}{}{exceptions}{lines}", variables.concat()), &Default::default())
        .unwrap()
}

#[test]
fn a_rule_file_has_marks_only_if_it_behaves_as_its_name_says() {
    let faithful = history_file("");
    assert_eq!(faithful.without_marks(), Some(Rule::default()));
    assert_eq!(identify(&marked("glider").with_rule(faithful.clone())).name, Some("glider"));
    assert_eq!([2, 3, 6].map(|state| faithful.converts(state, &Rule::default())), [0, 1, 0]);
    assert_eq!([2, 3, 6].map(|state| history().converts(state, &faithful)), [2, 3, 6]);
    assert!((0..8).any(|seed| check(&scene(&faithful, seed), None)));
    for exception in ["4,2,2,0,0,0,0,0,0,1\n", "3,6,1,1,0,0,0,0,0,3\n", "2,4,4,4,0,0,0,0,0,6\n"] {
        assert_eq!(history_file(exception).without_marks(), None, "{exception}");
    }
}

#[test]
fn components_share_out_the_live_cells_in_their_states() {
    for seed in 0..20 {
        let pattern = after(&scene(&history(), seed), 40);
        let (whole, mut seen) = (cells(&pattern), Vec::new());
        for piece in components(&pattern, &Default::default()).unwrap() {
            let own = cells(&piece);
            assert!(
                own.iter().all(|(place, &state)| whole[place] == state && (state % 2 == 1 || state == WALL))
            );
            assert!(*piece.rule() == history() && !live(&own).is_empty());
            assert!(live(&own).len() == own.len() || identify(&piece).kind() == Kind::Oscillator, "{seed}");
            seen.extend(live(&own));
        }
        seen.sort_unstable();
        assert_eq!(seen, Vec::from_iter(live(&whole)), "{seed}");
    }
    assert_eq!(components(&marked("2A3B3CF$AE5B!"), &Default::default()).unwrap().len(), 2);
}

#[test]
fn marks_hide_no_match_and_outlast_a_replacement() {
    let haystack = marked("6B$BACD2.F$B2A2B$5.3A!");
    let (block, glider) = (named("block").unwrap(), after(&marked("glider"), 41));
    assert_eq!(find(&haystack, &block, &options()).unwrap().matches.len(), 1);
    assert_eq!(find(&block, &marked("DB$2E$2EB!"), &options()).unwrap().matches.len(), 1);
    assert_eq!(find(&glider, &marked("glider"), &options()).unwrap().matches[0].phase, 1);
    let strict = AnalysisOptions { marks_are_cells: true, ..options() };
    assert!(find(&haystack, &block, &strict).unwrap().matches.is_empty());

    let replaced = replace(&haystack, &block, &marked("E4.2D!"), &options()).unwrap();
    assert_eq!(cells(&replaced), cells(&marked("6B$BE.D2.FD$B2.2B$5.3A!")));
    let same = replace(&glider, &marked("glider"), &marked("glider"), &options()).unwrap();
    assert_eq!(cells(&same), cells(&glider));
}

#[test]
fn composing_hides_no_live_cell_or_wall_under_a_trail() {
    let parts = [Part::new(marked("AFD!")), Part::new(marked("3BC!"))];
    let composed = |rule: &Rule| cells(&compose(rule, &parts, Mode::Or, &Default::default()).unwrap());
    assert_eq!(composed(&history()), cells(&marked("AFBC!")));
    assert_eq!(composed(&Rule::default()), cells(&marked("A2.A!")));
}

#[test]
fn an_apgcode_spells_the_live_cells() {
    let mut code = Vec::new();
    life_core::files::write(&after(&marked("glider"), 9), Format::Apgcode, &mut code).unwrap();
    assert_eq!(code, b"xq4_153\n");
}
