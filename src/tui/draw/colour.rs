//! A rule's colours, as near as the terminal can show them.

use std::sync::LazyLock;

use life_picture::{Rgb, distance};
use ratatui::style::Color;

/// The levels of each channel in the colour cube that starts at index 16.
const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

static HAS_TRUE_COLOUR: LazyLock<bool> = LazyLock::new(|| {
    std::env::var("COLORTERM").is_ok_and(|kind| matches!(kind.as_str(), "truecolor" | "24bit"))
});

pub fn terminal_colour(colour @ [red, green, blue]: Rgb) -> Color {
    if *HAS_TRUE_COLOUR { Color::Rgb(red, green, blue) } else { Color::Indexed(nearest_index(colour)) }
}

/// The nearest in the cube, or for what is nearly grey, among the 24 greys that follow it.
fn nearest_index(colour: Rgb) -> u8 {
    let mean = (colour.into_iter().map(u16::from).sum::<u16>() / 3) as u8;
    if distance(colour, [mean; 3]) < 12 && mean < 247 {
        return 232 + (mean.saturating_sub(3) / 10).min(23);
    }
    let step = |channel: u8| (0..6).min_by_key(|&step| LEVELS[usize::from(step)].abs_diff(channel));
    16 + colour.into_iter().filter_map(step).fold(0, |index, step: u8| index * 6 + step)
}

#[cfg(test)]
mod tests {
    #[test]
    fn colours_get_their_indices_in_xterm() {
        let colours = [[255, 0, 0], [0, 128, 255], [255, 255, 255], [96, 96, 96], [40, 40, 140]];
        assert_eq!(colours.map(super::nearest_index), [196, 33, 231, 241, 18]);
    }
}
