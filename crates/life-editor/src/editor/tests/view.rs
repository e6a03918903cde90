//! The camera and the frames.

use life_core::Int;

use super::Action::*;
use super::*;
use crate::model::camera::Area;

fn lit(harness: &Harness) -> usize {
    harness.editor.frame().shades.iter().filter(|&&shade| shade > 0).count()
}

#[test]
fn the_picture_agrees_with_the_pointer_at_every_size() {
    let mut harness = Harness::new(GLIDER);
    harness.apply(Command::Scroll([13, -7]));
    harness.act(&[ZoomIn]);
    for _ in SCREEN.cell_sizes {
        let frame = harness.editor.frame();
        for (x, y) in (0..400).flat_map(|x| (100..200).map(move |y| (x, y))).step_by(7) {
            let cell = harness.editor.camera.cell_at([x, y]);
            assert_eq!(
                frame.shade_at(x as u32, y as u32) > 0,
                harness.editor.pattern().is_alive(cell.x, cell.y)
            );
        }
        assert_eq!(lit(&harness), 5);
        harness.act(&[ZoomOut]);
    }
}

#[test]
fn zooming_far_out_and_back_returns_to_the_same_place() {
    let mut harness = Harness::new(GLIDER);
    let before = (harness.pixel_of((0, 0)), harness.editor.camera.cell_at([31, 250]));
    harness.apply(Command::Zoom { steps: -3, at: [31, 250] });
    assert_eq!(harness.editor.camera.cell_at([31, 250]), before.1);
    harness.apply(Command::Zoom { steps: -100, at: [31, 250] });
    assert_eq!(lit(&harness), 1);
    harness.apply(Command::Zoom { steps: 103, at: [31, 250] });
    assert_eq!(harness.pixel_of((0, 0)), before.0);
}

#[test]
fn a_vast_pattern_is_fitted_and_dragging_pans_it() {
    let far = Int::power_of_two(60);
    let mut harness =
        Harness::with(pattern(GLIDER).with_cell(&far, -&far, true).unwrap(), Settings::default());
    assert_eq!((harness.editor.status().scale.as_str(), lit(&harness)), ("2^52:1", 2));
    let [x, y] = harness.pixel_of((0, 0));
    harness.apply(Command::Press { at: [10, 10], tool: None });
    harness.apply(Command::Hover([30, 5]));
    assert_eq!(harness.pixel_of((0, 0)), [x + 20, y - 5]);
    assert!(!harness.editor.is_unsaved());
}

#[test]
fn zoomed_out_a_pixel_is_shaded_by_density() {
    let soup = |density| life_core::Soup::new(2048, 2048).with_density(density).pattern().unwrap();
    let shade = |density| {
        let frame = Harness::with(soup(density), Settings::default()).editor.frame();
        (150..250).map(|x| u32::from(frame.shade_at(x, 150))).sum::<u32>() / 100
    };
    assert!((20..32).contains(&shade(0.1)) && (195..212).contains(&shade(0.8)));
}

#[test]
fn keeping_fitted_follows_a_glider_until_the_user_steers() {
    let mut harness = Harness::new(GLIDER);
    harness.act(&[KeepFitted]);
    harness.go_to("4000");
    assert_eq!(lit(&harness), 5);
    harness.act(&[Left]);
    harness.go_to("8000");
    assert_eq!(lit(&harness), 0);
    harness.act(&[Reset]);
    assert_eq!(lit(&harness), 5);
}

#[test]
fn a_bounded_grid_shows_its_edge() {
    let harness = Harness::new("x = 3, y = 3, rule = B3/S23:T20,10\nbo$2bo$3o!");
    assert_eq!(harness.editor.frame().grid, Some(Area { left: 120, top: 110, right: 280, bottom: 190 }));
    let strip = Harness::new("x = 3, y = 3, rule = B3/S23:T0,10\nbo$2bo$3o!").editor.frame().grid.unwrap();
    assert!(strip.left < 0 && strip.right > 400 && strip.bottom - strip.top == 80);
}

#[test]
fn a_cell_under_the_cursor_is_explained() {
    let mut harness = Harness::new("3o!");
    harness.act(&[Explain]);
    let explanations = [(1, 1), (0, 0), (1, 0)].map(|cell| {
        harness.apply(Command::Hover(harness.pixel_of(cell)));
        harness.editor.status().next_state.unwrap()
    });
    assert_eq!(
        explanations,
        [
            "Dead, with 3 live neighbours: comes alive",
            "Alive, with 1 live neighbour: dies",
            "Alive, with 2 live neighbours: survives"
        ]
    );
}

#[test]
fn absurd_numbers_do_no_harm() {
    let mut harness = Harness::new(GLIDER);
    for extreme in [i32::MIN, i32::MAX] {
        harness.apply(Command::Resize([extreme as u32, 0]));
        for tool in [Tool::Draw, Tool::Select, Tool::Pan] {
            harness.apply(Command::Press { at: [extreme; 2], tool: Some(tool) });
            harness.apply(Command::Hover([!extreme; 2]));
            harness.apply(Command::Release);
        }
        harness.apply(Command::Scroll([extreme; 2]));
        harness.apply(Command::Zoom { steps: extreme, at: [extreme; 2] });
        harness.apply(Command::Scrub(f64::from(extreme)));
        assert!(harness.editor.frame().shades.len() <= 2 * 8193);
    }
}
