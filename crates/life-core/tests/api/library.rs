//! Holds every built-in pattern to what it claims.

use life_core::library::{builtin, builtins};
use life_core::{Pattern, Rect, Simulation};
use life_patterns::builtin::Behaviour;

fn after(pattern: &Pattern, generations: u32) -> Pattern {
    let mut simulation = Simulation::new(pattern.clone()).unwrap();
    simulation.advance(generations).unwrap();
    simulation.snapshot().unwrap()
}

fn population(pattern: &Pattern, generation: u32) -> i64 {
    after(pattern, generation).population().to_i64().unwrap()
}

/// The first generation up to `limit` with the starting shape, and how far that has moved.
fn first_return(start: &Pattern, limit: u32) -> Option<(u32, i32, i32)> {
    (1..=limit).find_map(|generation| {
        let now = after(start, generation);
        let Rect { x, y, .. } = now.bounds()?;
        let same = now.same_cells(&start.translated(&x, &y)).unwrap();
        same.then(|| (generation, x.to_i64().unwrap() as i32, y.to_i64().unwrap() as i32))
    })
}

/// Whether the population has period 2 from `lifespan` on, and not from a generation sooner.
fn settles_at(start: &Pattern, lifespan: u32) -> bool {
    let before = after(start, lifespan - 1);
    let populations: Vec<_> = (0..60).map(|generation| population(&before, generation)).collect();
    populations[0] != populations[2] && populations[1..].windows(3).all(|three| three[0] == three[2])
}

/// Whether, once under way, it is found again after `period`, moved and with cells added. Only the
/// part within 20 cells of the front is compared, as a puffer's smoke takes long to clear.
fn leaves_a_trail(start: &Pattern, period: u32, dx: i32, dy: i32) -> bool {
    let periods = 10.max(120 / period);
    let (early, late) = (after(start, periods * period), after(start, (periods + 1) * period));
    let Rect { x, y, width, height } = start.bounds().unwrap();
    let [across, down] = [dx, dy].map(|step| step * (periods as i32 + 1));
    let front = Rect::new(x + across - 20, y + down - 20, width + 40, height + 40);
    let near = |pattern: &Pattern| pattern.cropped(&front).unwrap();
    !near(&late).is_empty()
        && near(&late).same_cells(&near(&early.translated(dx, dy))).unwrap()
        && late.population() > early.population()
}

/// Whether each of the next few periods adds the same number of cells.
fn gains_steadily(start: &Pattern, period: u32) -> bool {
    let populations = [0, 1, 2, 3, 4].map(|periods| population(start, periods * period));
    let gain = populations[1] - populations[0];
    gain > 0 && populations.windows(2).all(|pair| pair[1] - pair[0] == gain)
}

#[test]
fn every_entry_does_what_it_claims() {
    for entry in builtins() {
        let live = entry.pattern().without_marks().unwrap();
        let Rect { x, y, .. } = live.bounds().unwrap();
        let start = &live.translated(-x, -y);
        let growth = || population(start, 4000) as f64 / population(start, 2000) as f64;
        let holds = match entry.behaviour {
            Behaviour::StillLife => first_return(start, 1) == Some((1, 0, 0)),
            Behaviour::Oscillator { period } => first_return(start, period) == Some((period, 0, 0)),
            Behaviour::Spaceship { period, dx, dy } => first_return(start, period) == Some((period, dx, dy)),
            Behaviour::Methuselah { lifespan, population: cells } => {
                population(start, lifespan) == i64::from(cells) && settles_at(start, lifespan)
            }
            Behaviour::Gun { period } => {
                leaves_a_trail(start, period, 0, 0)
                    && population(start, 11 * period) == population(start, 10 * period) + 5
            }
            Behaviour::Puffer { period, dx, dy } => leaves_a_trail(start, period, dx, dy),
            Behaviour::LinearGrowth => (1.5..2.5).contains(&growth()),
            Behaviour::LateGrowth { start: late, period } => {
                gains_steadily(&after(start, late), period)
                    && !gains_steadily(&after(start, late * 9 / 10), period)
            }
            Behaviour::QuadraticGrowth => (3.9..4.1).contains(&growth()),
            Behaviour::Replicator { period } => {
                let copies = start.translated(-2, -2).union(&start.translated(2, 2)).unwrap();
                after(start, period).same_cells(&copies).unwrap()
            }
        };
        assert!(holds, "{} is not a {}", entry.name(), entry.behaviour());
    }
}

#[test]
fn the_famous_methuselahs_end_as_recorded() {
    for (name, generation, cells) in [("r-pentomino", 1103, 116), ("acorn", 5206, 633), ("diehard", 130, 0)] {
        assert_eq!(population(&builtin(name).unwrap().pattern(), generation), cells, "{name}");
    }
}

#[test]
fn the_patterns_of_other_families_show_what_they_describe() {
    let diodes = builtin("wireworld-diodes").unwrap().pattern();
    let is_reached = |x: i32| (0..6).any(|generation| after(&diodes, generation).state(x, 1) == 1);
    assert_eq!([0, 27].map(is_reached), [false, true]);

    let trail = after(&builtin("history-glider").unwrap().pattern(), 40);
    assert_eq!([(1, 0), (6, 6), (12, 12)].map(|(x, y)| trail.state(x, y)), [4, 2, 1]);
    assert_eq!(builtin("super-glider").unwrap().pattern().highest_state(), 15);
}

#[test]
fn each_name_finds_its_own_entry_however_it_is_punctuated() {
    for entry in builtins() {
        assert_eq!(builtin(entry.name()).unwrap().name(), entry.name());
    }
    assert_eq!(builtin("Kok's Galaxy").unwrap().name(), "koks-galaxy");
    assert!(builtin("gliders").is_none());
}

#[test]
fn speeds_are_given_in_lowest_terms() {
    let behaviours =
        ["lwss", "glider", "weekender", "sir-robin"].map(|name| builtin(name).unwrap().behaviour());
    let speeds = ["c/2 orthogonal", "c/4 diagonal", "2c/7 orthogonal", "(2,1)c/6"];
    assert_eq!(behaviours, speeds.map(|speed| format!("spaceship, {speed}")));
}
