//! The camera and the frames.

use life_core::Int;

use super::Action::*;
use super::*;
use crate::model::camera::Area;
use crate::model::shades::{FULL, Look};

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
    let soup = |density| life_core::soups::Soup::new(2048, 2048).with_density(density).pattern().unwrap();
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

#[test]
fn the_origin_or_any_cell_is_one_command_away() {
    let mut harness = Harness::empty();
    harness.apply(Command::OpenBuiltin("gosper-gun".into()));
    harness.go_to("10^30");
    harness.act(&[Fit, Origin]);
    assert!(harness.editor.status().scale == "1:8" && lit(&harness) > 20);
    harness.act(&[ActualSize]);
    assert_eq!(harness.editor.status().scale, "1:1");
    for text in ["1200 -5", "1200,-5", "(1200, −5)", "x 1,200  y -5", "x=1.2e3; y=-5"] {
        harness.act(&[Origin]);
        harness.apply(Command::GoToCell(text.into()));
        assert_eq!(harness.pixel_of((1200, -5)), [200, 150], "{text}");
    }
    for text in ["", "7", "1,000,2,000", "a b", "2^5000 0"] {
        harness.apply(Command::GoToCell(text.into()));
        assert!(harness.editor.status().notice.unwrap().is_error, "{text}");
    }
}

#[test]
fn the_camera_follows_a_spaceship_without_zooming() {
    for text in ["bo$2bo$3o6$9bo$8bobo$9bo!", "x = 3, y = 3, rule = B3/S23:T500,500\nbo$2bo$3o!"] {
        let mut harness = Harness::new(text);
        let (corner, far) =
            (harness.editor.pattern().bounds().unwrap(), if text.contains('T') { "4000" } else { "4" });
        let [x, y] = [corner.x, corner.y].map(|side| side.to_i64().unwrap());
        harness.drag(Tool::Select, &[(x, y), (x + 2, y + 2)]);
        harness.act(&[Follow]);
        let middle = |harness: &Harness| {
            let frame = harness.editor.frame();
            Vec::from_iter(
                (184..216).flat_map(|x| (134..166).map(move |y| (x, y))).map(|(x, y)| frame.shade_at(x, y)),
            )
        };
        let before = middle(&harness);
        assert!(
            harness.editor.status().following && before.iter().filter(|&&shade| shade > 0).count() == 5 * 64
        );
        for generation in [far, "0"] {
            harness.go_to(generation);
            assert!(middle(&harness) == before, "{text} at {generation}");
        }
    }
    let mut harness = Harness::new("3o!");
    harness.act(&[Follow]);
    assert!(!harness.editor.status().following && harness.notice().contains("no steady speed"));
}

#[test]
fn zoomed_out_a_lone_glider_has_the_full_shade_and_ash_does_not() {
    let ash = evolved(&life_core::soups::Soup::new(600, 600).pattern().unwrap(), 100);
    let mut harness =
        Harness::with(ash.union(&pattern(GLIDER).translated(2000, 0)).unwrap(), Settings::default());
    harness.act(&[Fit]);
    let (frame, [x, y]) = (harness.editor.frame(), harness.pixel_of((2001, 1)));
    assert_eq!(frame.shade_at(x as u32, y as u32), FULL);
    assert!(frame.shades.iter().filter(|&&shade| shade == FULL).count() <= 4);
}

#[test]
fn cells_age_and_leave_trails_that_stay_on_the_plane() {
    let mut harness = Harness::new("3o5b2o$8b2o3$5bo!");
    let looks = |harness: &Harness| {
        let frame = harness.editor.frame();
        let look = |[x, y]: [i32; 2]| Look::of(frame.shade_at(x as u32, y as u32), frame.has_ages);
        [(8, 0), (1, 1), (5, 4)].map(|cell| look(harness.pixel_of(cell)))
    };
    harness.act(&[Ages]);
    assert_eq!(looks(&harness), [Look::Alive(FULL), Look::Empty, Look::Alive(FULL)]);
    harness.act(&[Step, Left]);
    assert_eq!(looks(&harness), [Look::Alive(FULL), Look::Young(0.0), Look::Trail(1.0)]);
    harness.act(&[Step, Up]);
    assert!(matches!(looks(&harness), [Look::Alive(FULL), Look::Trail(1.0), Look::Trail(0.9..1.0)]));
    let last = (0..30).map(|_| (harness.act(&[Step]), looks(&harness)[2]).1).last();
    assert_eq!(last, Some(Look::Empty));
    // Nothing is known of the generations that a jump has passed.
    harness.go_to("1001");
    assert_eq!(looks(&harness), [Look::Alive(FULL), Look::Alive(FULL), Look::Empty]);
}

#[test]
fn the_bitmap_engines_array_is_outlined_as_it_grows_and_shrinks() {
    let settings = Settings { engine: life_core::engines::EngineKind::Bitmap, ..Default::default() };
    let mut harness = Harness::with(life_core::library::builtin("diehard").unwrap().pattern(), settings);
    let areas = ["0", "100", "130"].map(|generation| {
        harness.go_to(generation);
        let shown = harness.editor.shown();
        let array = shown.array.clone().unwrap();
        assert!(shown.bounds.iter().all(|bounds| array.contains(bounds)));
        assert_eq!(harness.editor.frame().array, Some(harness.editor.camera.area_of(&array)));
        array.width * array.height
    });
    assert!(areas[0] < areas[1] && areas[2] < areas[1], "{areas:?}");
    assert!(Harness::new(GLIDER).editor.frame().array.is_none());
}

#[test]
fn under_b0_a_cell_is_explained_as_the_rule_sees_it() {
    for (rule, generation, expected) in [
        (
            "B03/S23",
            "0",
            "Dead, with 0 live neighbours: comes alive. Under B0 the picture shows the live cells now, and the dead ones next",
        ),
        (
            "B03/S23",
            "1",
            "Alive, with 8 live neighbours: dies. Under B0 the picture shows the dead cells now, and the live ones next",
        ),
        ("B0/S4V", "0", "Alive, with 4 live neighbours: survives. Under B0 the picture shows the dead cells"),
    ] {
        let mut harness = Harness::new(&format!("x = 1, y = 1, rule = {rule}\no!"));
        harness.go_to(generation);
        harness.act(&[Explain]);
        harness.apply(Command::Hover(harness.pixel_of((9, 9))));
        assert_eq!(harness.editor.status().next_state.unwrap(), expected);
    }
}
