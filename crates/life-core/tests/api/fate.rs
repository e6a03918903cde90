//! What becomes of a single cell.

use life_core::soups::Soup;
use life_core::{Pattern, Simulation};

#[test]
fn a_next_state_agrees_with_the_next_generation() {
    for rule in [
        "B3/S23",
        "B3/S23:T8,8",
        "B36/S23:K8*,8",
        "B3/S23:S8",
        "B2/S34H:P8,8",
        "B013/S2:T8,0",
        "345/2/4:T8,8",
        "R2,C2,S6-9,B0,7-8:T8,8",
    ] {
        let soup = Soup::new(8, 8).pattern().unwrap().with_rule(rule.parse().unwrap()).with_generation(1);
        let mut simulation = Simulation::new(soup.clone()).unwrap();
        simulation.advance(1).unwrap();
        let next = simulation.snapshot().unwrap();
        for (x, y) in (0..144).map(|index| (index % 12 - 6, index / 12 - 6)) {
            let lives = soup.fate(x, y).is_some_and(|(_, lives)| lives);
            assert_eq!(lives, next.is_alive(x, y), "{rule} at {x}, {y}");
        }
    }
}

#[test]
fn only_the_neighbours_of_the_rule_count() {
    let full = Pattern::from_cells((0..9).map(|index| (index % 3 - 1, index / 3 - 1))).unwrap();
    let under = |rule: &str| full.clone().with_rule(rule.parse().unwrap());
    assert_eq!(under("B3/S23").fate(0, 0), Some((8, false)));
    assert_eq!(under("B2/S34H").fate(0, 0), Some((6, false)));
    assert_eq!(under("B2/S4V").fate(0, 0), Some((4, true)));
    assert_eq!(under("R2,C3,S4,B2,N+").fate(1, 0), Some((4, true)));
    assert_eq!(under("B3/S23:T3,3").fate(1, 1), Some((8, false)));
    assert_eq!(under("B3/S23:T3,3").fate(2, 1), None);
}
