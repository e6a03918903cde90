//! Drawing patterns at any scale.

use life_core::soups::Soup;
use life_core::{Int, Pattern, Viewport};

#[test]
fn a_pixel_shows_the_share_of_its_cells_that_live() {
    for (density, scale) in [0.002, 0.4, 1.0].into_iter().flat_map(|d| (0..8).map(move |scale| (d, scale))) {
        let soup = Soup::new(256, 256).with_density(density).pattern().unwrap();
        // The view starts inside the soup on one axis, and outside it on the other.
        let (x, y, width, height) = (-128 + (1i64 << scale), -128 - (2i64 << scale), 300, 37);
        let mut counts = vec![0u32; 300 * 37];
        for (column, row) in
            soup.live_cells().unwrap().map(|cell| ((cell.0 - x) >> scale, (cell.1 - y) >> scale))
        {
            if (0..width).contains(&column) && (0..height).contains(&row) {
                counts[(row * width + column) as usize] += 1;
            }
        }
        let expected = counts.iter().map(|count| (count * 255).div_ceil(1 << (2 * scale)) as u8);
        let drawn = soup.draw(&Viewport::new(x, y, width as u16, height as u16, scale));
        assert!(drawn.into_iter().eq(expected), "density {density}, scale {scale}");
    }
}

#[test]
fn a_lone_cell_shows_at_any_scale_and_distance() {
    let far = Int::power_of_two(200);
    let pattern = Pattern::from_cells([(0, 0)]).unwrap().with_cell(&far, -&far, true).unwrap();
    for scale in [0, 3, 60, 190] {
        let pixel = Int::power_of_two(scale);
        let drawn = pattern.draw(&Viewport::new(&far - &pixel * 4, -&far - &pixel * 4, 8, 8, scale));
        assert_eq!(drawn.iter().filter(|&&shade| shade > 0).count(), 1, "scale {scale}");
    }
}

/// Scattered cells in every state, in a square of 256 from the origin.
fn scattered() -> Pattern {
    let soup = Soup::new(256, 256).with_density(0.02).pattern().unwrap().translated(128, 128);
    let cells = soup.live_cells().unwrap().map(|(x, y)| (x, y, ((x * 31 + y * y) % 255 + 1) as u8));
    let mut rows = vec![0; 256 * 256];
    cells.for_each(|(x, y, state)| rows[(y * 256 + x) as usize] = state);
    Pattern::from_rows("/2/256".parse().unwrap(), 256, &rows).unwrap()
}

#[test]
fn a_pixel_shows_the_lowest_state_in_a_leaf_and_some_state_beyond() {
    let pattern = scattered();
    for scale in 0..10 {
        let (x, y, width, height) = (-1i64 << scale, i64::from(scale < 8) << scale, 300, 37);
        let mut held = vec![Vec::new(); 300 * 37];
        for (column, row, state) in pattern.live_states().unwrap() {
            let (column, row) = ((column - x) >> scale, (row - y) >> scale);
            if (0..width).contains(&column) && (0..height).contains(&row) {
                held[(row * width + column) as usize].push(state);
            }
        }
        let drawn = pattern.draw_states(&Viewport::new(x, y, width as u16, height as u16, scale));
        assert!(drawn.iter().any(|&state| state > 0), "scale {scale}");
        for (state, held) in drawn.into_iter().zip(held) {
            let lowest = held.iter().copied().min().unwrap_or(0);
            assert!(state == lowest || scale > 6 && held.contains(&state), "scale {scale}");
        }
    }
}

#[test]
fn squares_with_the_same_live_cells_keep_their_own_states() {
    let block = Soup::new(64, 64).pattern().unwrap().with_rule("/2/9".parse().unwrap());
    let in_state = |state: u8| block.with_states_mapped(|_| state).unwrap();
    let both = in_state(3).union(&in_state(8).translated(128, 0)).unwrap();
    for scale in [0, 3, 6, 7] {
        let mut drawn = both.draw_states(&Viewport::new(-256, -256, 512, 512, scale));
        drawn.sort_unstable();
        drawn.dedup();
        assert_eq!(drawn, [0, 3, 8], "scale {scale}");
    }
}

#[test]
fn a_lone_state_shows_at_any_scale_and_distance() {
    let far = Int::power_of_two(4000);
    let pattern = scattered().with_state(&far, -&far, 255).unwrap();
    for scale in [0, 3, 60, 3990] {
        let pixel = Int::power_of_two(scale);
        let view = Viewport::new(&far - &pixel * 4, -&far - &pixel * 4, 8, 8, scale);
        assert_eq!(
            pattern.draw_states(&view),
            Vec::from_iter(pattern.draw(&view).iter().map(|&shade| shade.min(1) * 255))
        );
        assert!(pattern.draw_states(&view).contains(&255), "scale {scale}");
    }
}
