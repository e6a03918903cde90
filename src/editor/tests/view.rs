//! The camera and the frames.

use life_core::Int;

use super::Action::*;
use super::*;
use crate::editor::Area;

fn lit(rig: &Rig) -> usize {
    rig.editor.frame().shades.iter().filter(|&&shade| shade > 0).count()
}

#[test]
fn the_picture_agrees_with_the_pointer_at_every_size() {
    let mut rig = Rig::new(GLIDER);
    rig.apply(Command::Scroll([13, -7]));
    rig.act(&[ZoomIn]);
    for _ in OPTICS.cell_sizes {
        let frame = rig.editor.frame();
        for (x, y) in (0..400).flat_map(|x| (100..200).map(move |y| (x, y))).step_by(7) {
            let cell = rig.editor.camera.cell_at([x, y]);
            assert_eq!(frame.shade_at(x as u32, y as u32) > 0, rig.editor.pattern().is_alive(cell.x, cell.y));
        }
        assert_eq!(lit(&rig), 5);
        rig.act(&[ZoomOut]);
    }
}

#[test]
fn zooming_far_out_and_back_returns_to_the_same_place() {
    let mut rig = Rig::new(GLIDER);
    let before = (rig.pixel_of((0, 0)), rig.editor.camera.cell_at([31, 250]));
    rig.apply(Command::Zoom { steps: -3, at: [31, 250] });
    assert_eq!(rig.editor.camera.cell_at([31, 250]), before.1);
    rig.apply(Command::Zoom { steps: -100, at: [31, 250] });
    assert_eq!(lit(&rig), 1);
    rig.apply(Command::Zoom { steps: 103, at: [31, 250] });
    assert_eq!(rig.pixel_of((0, 0)), before.0);
}

#[test]
fn a_vast_pattern_is_fitted_and_dragging_pans_it() {
    let far = Int::power_of_two(60);
    let mut rig = Rig::with(pattern(GLIDER).with_cell(&far, -&far, true).unwrap(), Settings::default());
    assert_eq!((rig.editor.status().scale.as_str(), lit(&rig)), ("2^52:1", 2));
    let [x, y] = rig.pixel_of((0, 0));
    rig.apply(Command::Press { at: [10, 10], tool: None });
    rig.apply(Command::Hover([30, 5]));
    assert_eq!(rig.pixel_of((0, 0)), [x + 20, y - 5]);
    assert!(!rig.editor.is_unsaved());
}

#[test]
fn zoomed_out_a_pixel_is_shaded_by_density() {
    let soup = |density| life_core::Soup::new(2048, 2048).with_density(density).pattern().unwrap();
    let shade = |density| {
        let frame = Rig::with(soup(density), Settings::default()).editor.frame();
        (150..250).map(|x| u32::from(frame.shade_at(x, 150))).sum::<u32>() / 100
    };
    assert!((20..32).contains(&shade(0.1)) && (195..212).contains(&shade(0.8)));
}

#[test]
fn keeping_fitted_follows_a_glider_until_the_user_steers() {
    let mut rig = Rig::new(GLIDER);
    rig.act(&[KeepFitted]);
    rig.go_to("4000");
    assert_eq!(lit(&rig), 5);
    rig.act(&[Left]);
    rig.go_to("8000");
    assert_eq!(lit(&rig), 0);
    rig.act(&[Reset]);
    assert_eq!(lit(&rig), 5);
}

#[test]
fn a_bounded_grid_shows_its_edge() {
    let rig = Rig::new("x = 3, y = 3, rule = B3/S23:T20,10\nbo$2bo$3o!");
    assert_eq!(rig.editor.frame().grid, Some(Area { left: 120, top: 110, right: 280, bottom: 190 }));
    let strip = Rig::new("x = 3, y = 3, rule = B3/S23:T0,10\nbo$2bo$3o!").editor.frame().grid.unwrap();
    assert!(strip.left < 0 && strip.right > 400 && strip.bottom - strip.top == 80);
}

#[test]
fn a_cell_under_the_cursor_is_explained() {
    let mut rig = Rig::new("3o!");
    rig.act(&[Explain]);
    let fates = [(1, 1), (0, 0), (1, 0)].map(|cell| {
        rig.apply(Command::Hover(rig.pixel_of(cell)));
        rig.editor.status().fate.unwrap()
    });
    assert_eq!(
        fates,
        [
            "Dead, with 3 live neighbours: comes alive",
            "Alive, with 1 live neighbour: dies",
            "Alive, with 2 live neighbours: survives"
        ]
    );
}

#[test]
fn absurd_numbers_do_no_harm() {
    let mut rig = Rig::new(GLIDER);
    for extreme in [i32::MIN, i32::MAX] {
        rig.apply(Command::Resize([extreme as u32, 0]));
        for tool in [Tool::Draw, Tool::Select, Tool::Pan] {
            rig.apply(Command::Press { at: [extreme; 2], tool: Some(tool) });
            rig.apply(Command::Hover([!extreme; 2]));
            rig.apply(Command::Release);
        }
        rig.apply(Command::Scroll([extreme; 2]));
        rig.apply(Command::Zoom { steps: extreme, at: [extreme; 2] });
        rig.apply(Command::Scrub(f64::from(extreme)));
        assert!(rig.editor.frame().shades.len() <= 2 * 8193);
    }
}
