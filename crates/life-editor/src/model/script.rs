//! The commands of LifeViewer's scripts that mean the same here. Any other, or one that is malformed, is only a comment.

use life_core::files::script_words;
use life_core::{Int, Rect, parse_count};

use super::camera::{ScreenKind, middle_of};
use super::pace::Pace;
use super::snapshot::Snapshot;
use super::staging::{Staging, Tracking, logarithm, parts, positive, velocity};

/// LifeViewer's steps a second, unless a script says otherwise.
const DEFAULT_RATE: f64 = 60.0;
/// A script's pixels are those of a screen on which this is a comfortable side for a cell.
const DRAWING_SIZE: f64 = 16.0;

/// What the scripts in the comments of `start` ask for.
pub fn staging(start: &Snapshot, screen: &ScreenKind) -> Staging {
    let words = Vec::from_iter(script_words(start.pattern.comments()));
    let middle = middle_of(start.bounds.as_ref().unwrap_or(&Rect::new(0, 0, 1, 1)));
    let (mut staging, mut rate, mut step, mut is_at_start) = (Staging::default(), None, None, true);
    for (index, word) in words.iter().enumerate() {
        let argument = |place: usize| words.get(index + place).copied().unwrap_or("");
        let is_on = !argument(1).eq_ignore_ascii_case("OFF");
        // LifeViewer counts from 0, whatever generation the file names.
        let generation = || {
            parse_count(argument(1))
                .ok()
                .filter(|count| *count > Int::ZERO)
                .map(|count| count + start.generation())
        };
        let track = |x, y| velocity(argument(x), argument(y)).ok().map(Tracking::At);
        match word.to_ascii_uppercase().as_str() {
            "AUTOSTART" => staging.runs = is_on,
            "LOOP" => staging.loops_at = generation(),
            "STOP" => staging.stops_at = generation(),
            "TRACK" => staging.tracking = track(1, 2),
            "TRACKLOOP" => (staging.loops_at, staging.tracking) = (generation(), track(2, 3)),
            // What follows these sets a later waypoint, or a point of interest.
            "T" | "PAUSE" | "POI" => is_at_start = false,
            _ if !is_at_start => {}
            "AUTOFIT" => staging.tracking = is_on.then_some(Tracking::Fit),
            "GPS" => rate = positive(argument(1)).ok(),
            "STEP" => step = positive(argument(1)).ok(),
            "ZOOM" | "Z" => {
                // -4 is 1/4.
                let inverse = argument(1).strip_prefix('-').map(|size| logarithm(size).map(|zoom| -zoom));
                let zoom = inverse.unwrap_or_else(|| logarithm(argument(1))).ok();
                staging.zoom = zoom.map(|zoom| zoom + (f64::from(screen.drawing_size) / DRAWING_SIZE).log2());
            }
            // They count from the middle of the pattern.
            letter @ ("X" | "Y") => {
                let axis = usize::from(letter == "Y");
                staging.centre[axis] = parts(argument(1)).ok().map(|offset| offset + &middle[axis]);
            }
            _ => {}
        }
    }
    staging.speed = rate.or(step).map(|_| Pace::new(rate.unwrap_or(DEFAULT_RATE), step.unwrap_or(1.0)));
    staging
}
