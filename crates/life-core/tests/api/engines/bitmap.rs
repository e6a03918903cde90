//! The bitmap engine's options and limits.

use life_core::engines::{BitmapOptions, NeighbourCounter, Resize};
use life_core::library::builtin;

use super::*;

fn settings(resize: Resize) -> Settings {
    Settings {
        engine: EngineKind::Bitmap,
        bitmap: BitmapOptions { resize, ..Default::default() },
        ..Settings::default()
    }
}

fn named(name: &str) -> Pattern {
    builtin(name).unwrap().pattern()
}

#[test]
fn both_ways_of_counting_give_the_recorded_result() {
    for counter in [NeighbourCounter::Popcount, NeighbourCounter::Table] {
        let settings = Settings {
            bitmap: BitmapOptions { counter, ..Default::default() },
            ..settings(Resize::default())
        };
        let mut simulation =
            Simulation::with_settings(named("r-pentomino").translated(-1, -1), settings).unwrap();
        simulation.advance(1103).unwrap();
        let end = simulation.snapshot().unwrap();
        assert_eq!((simulation.population(), end.population()), (116.into(), 116.into()));
        assert_eq!(
            [simulation.bounds(), end.bounds()],
            [(); 2].map(|()| Some(Rect::new(-241, -259, 501, 525)))
        );
    }
}

#[test]
fn only_this_engine_has_an_array_and_it_follows_the_cells() {
    let mut simulation = Simulation::with_settings(glider(), settings(Resize::Tight)).unwrap();
    simulation.advance(400).unwrap();
    let (array, bounds) = (simulation.bitmap_array().unwrap(), simulation.bounds().unwrap());
    assert!(
        array.resizes > 0 && array.area.width <= 24.into() && array.area.union(&bounds) == array.area,
        "{array:?}"
    );
    assert_eq!(Simulation::new(glider()).unwrap().bitmap_array(), None);
}

#[test]
fn at_the_memory_limit_it_goes_tight_and_then_stops_whole() {
    let limited = Settings { limits: Limits::memory(16 << 10), ..settings(Resize::Factor(1e300)) };
    let mut simulation = Simulation::with_settings(named("gosper-gun"), limited).unwrap();
    assert_eq!(simulation.advance(10_000).unwrap_err().kind(), ErrorKind::OutOfMemory);
    assert!(simulation.memory() > 14 << 10 && simulation.memory() <= 16 << 10);

    let mut free = Simulation::with_settings(named("gosper-gun"), settings(Resize::default())).unwrap();
    free.advance(simulation.generation()).unwrap();
    assert_eq!((simulation.population(), simulation.bounds()), (free.population(), free.bounds()));
}

#[test]
fn what_it_cannot_hold_is_refused() {
    let refusal =
        |pattern: Pattern, resize| Simulation::with_settings(pattern, settings(resize)).unwrap_err();
    let torus = Rule::default().with_grid(Grid { width: 20, height: 20, edges: Grid::PLAIN_TORUS });
    assert!(refusal(named("glider").with_rule(torus), Resize::Tight).to_string().contains("tiles"));
    for distance in [40, 59, 200] {
        let far = Int::power_of_two(distance);
        let spread = named("glider").with_cell(&far, &far, true).unwrap();
        assert_eq!(refusal(spread, Resize::Tight).kind(), ErrorKind::OutOfMemory);
    }
    assert_eq!(refusal(named("glider"), Resize::Factor(0.5)).kind(), ErrorKind::Invalid);
}
