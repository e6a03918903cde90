//! Random rules of two states.

use fastrand::Rng;
use life_core::engines::EngineKind;
use life_core::soups::Soup;

use super::{bgolly, load, random, run_on};

/// Whether one step can fill the background and the next empty it, which Golly's HashLife refuses.
fn flashes(rule: &str) -> bool {
    let is_map_b0 = rule
        .strip_prefix("MAP")
        .is_some_and(|table| !table.starts_with(|c| matches!(c, 'A'..='Z' | 'a'..='f')));
    let full = match rule.chars().next_back() {
        _ if is_map_b0 => return rule.ends_with(['A', 'g']),
        Some('H') => "6H",
        Some('V') => "4V",
        _ => "8",
    };
    rule.starts_with("B0") && !rule.ends_with(full)
}

#[test]
#[ignore = "needs bgolly"]
fn every_engine_agrees_with_golly() {
    let engines =
        [EngineKind::Auto, EngineKind::Bitmap, EngineKind::Dense, EngineKind::Tiles, EngineKind::HashLife];
    let mut runs = [0; 5];
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let mut side = || rng.choice([1, 2, 3, 8, 20, 33, 64, 65, 130]).unwrap();
        let (width, height) = (side(), side());
        let (rule, generations) = (random::two_state_rule(rng), rng.u32(1..40));
        let full_rule = format!("{rule}{}", random::grid(rng, width, height));
        // With no `#CXRLE` line, both programs also have to place the soup by its header.
        let soup = Soup::new(width, height).with_seed(seed).pattern().unwrap().to_rle().unwrap();
        let file = soup[soup.find("x = ").unwrap()..].replace("B3/S23", &full_rule);
        let expected =
            bgolly("engines", &file, generations, if flashes(&rule) { "QuickLife" } else { "HashLife" });
        for (engine, runs) in engines.into_iter().zip(&mut runs) {
            let Some(found) = run_on(engine, &load(&file), generations) else { continue };
            let agrees = if flashes(&rule) {
                found.centred().same_cells(&expected.centred())
            } else {
                found.same_cells(&expected)
            };
            assert!(agrees.unwrap(), "seed {seed}: {engine} differs after {generations} of {full_rule}");
            assert_eq!(found.rule(), expected.rule(), "seed {seed}");
            *runs += 1;
        }
    }
    assert!(runs.iter().all(|&runs| runs >= 50), "too few runs of {engines:?}: {runs:?}");
}
