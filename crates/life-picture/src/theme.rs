//! Colours.

use life_core::Rule;

use crate::ink::{Ink, Rgb, inks_of};

/// The colours of a picture, but for those that its rule gives to states.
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

    /// The colour of empty space.
    pub fn background(self) -> Rgb {
        self.colours()[0]
    }

    /// The rule's colours as they show on this background, for each state from 1. A plain two-state rule
    /// has none.
    pub fn inks(self, rule: &Rule) -> Vec<Ink> {
        inks_of(rule, self.background())
    }

    /// The background, the grid lines and live cells.
    pub(crate) fn colours(self) -> [Rgb; 3] {
        let colours: [u32; 3] = match self {
            Self::Dark => [0x12161f, 0x232a38, 0xe6f1ff],
            Self::Light => [0xfbfaf7, 0xe2e0da, 0x1d3557],
            Self::Green => [0x07130b, 0x12291a, 0x52f28a],
            Self::Amber => [0x17100a, 0x2e2114, 0xffb648],
            Self::Print => [0xffffff, 0xc8c8c8, 0x000000],
        };
        colours.map(|rgb| [16, 8, 0].map(|shift| (rgb >> shift) as u8))
    }
}
