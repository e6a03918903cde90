//! Colours.

/// Indices into a [`Theme::palette`]. Those from `FAINTEST` up are ever denser shades of life.
pub const BACKGROUND: u8 = 0;
pub const GRID_LINE: u8 = 1;
pub const FAINTEST: u8 = 2;

/// How far the faintest shade is toward the colour of life, so that a lone glider still shows.
const LEAST_CONTRAST: f32 = 0.3;

/// The colours of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// White on dark blue.
    Dark,
    /// Navy on off-white.
    Light,
    /// Green on black.
    Green,
    /// Amber on black.
    Amber,
    /// Black on white.
    Print,
}

impl Theme {
    /// Every theme.
    pub const ALL: [Self; 5] = [Self::Dark, Self::Light, Self::Green, Self::Amber, Self::Print];

    /// The theme that has this name, in either case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|theme| theme.name().eq_ignore_ascii_case(name))
    }

    /// What users call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dark => "dark",
            Self::Light => "light",
            Self::Green => "green",
            Self::Amber => "amber",
            Self::Print => "print",
        }
    }

    /// The background, the grid lines and live cells.
    fn colours(self) -> [u32; 3] {
        match self {
            Self::Dark => [0x12161f, 0x232a38, 0xe6f1ff],
            Self::Light => [0xfbfaf7, 0xe2e0da, 0x1d3557],
            Self::Green => [0x07130b, 0x12291a, 0x52f28a],
            Self::Amber => [0x17100a, 0x2e2114, 0xffb648],
            Self::Print => [0xffffff, 0xc8c8c8, 0x000000],
        }
    }

    /// Red, green and blue for each index.
    pub(crate) fn palette(self) -> [[u8; 3]; 256] {
        let [background, line, alive] =
            self.colours().map(|rgb| [16, 8, 0].map(|shift| (rgb >> shift) as u8));
        std::array::from_fn(|index| match index as u8 {
            BACKGROUND => background,
            GRID_LINE => line,
            shade => {
                let share = f32::from(shade - FAINTEST) / f32::from(u8::MAX - FAINTEST);
                let weight = LEAST_CONTRAST + (1.0 - LEAST_CONTRAST) * share;
                let mix = |from: u8, to: u8| f32::from(from) * (1.0 - weight) + f32::from(to) * weight;
                [0, 1, 2].map(|channel| mix(background[channel], alive[channel]).round() as u8)
            }
        })
    }
}
