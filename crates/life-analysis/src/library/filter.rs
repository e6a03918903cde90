//! Choosing among the patterns of a library.

use life_model::error::{Error, Result};
use life_model::speed::Speed;
use life_patterns::builtin::{Category, letters};

use super::Listing;

/// The kinds of analysis that are no [`Category`].
const OTHER_KINDS: [&str; 3] = ["settles", "grows", "unknown"];
const DIRECTIONS: [&str; 3] = ["orthogonal", "diagonal", "oblique"];

/// The conditions of `life patterns`. The default lets everything pass.
///
/// ```
/// use life_core::library::{Filter, Library};
///
/// let filter = Filter::default().with_kind("spaceship")?.with_speed("c/7 diagonal")?;
/// let mut found = Library::default().list(&Default::default())?;
/// found.retain(|listing| filter.matches(listing));
/// assert_eq!(found[0].name, "lobster");
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Filter {
    word: String,
    kind: Option<String>,
    period: Option<u64>,
    pace: Option<Pace>,
    direction: Option<&'static str>,
}

/// So many cells along the faster axis, and perhaps the other, in so many generations.
#[derive(Clone, Copy, Debug)]
struct Pace {
    major: u64,
    minor: Option<u64>,
    period: u64,
}

impl Filter {
    /// Only what mentions `word` in its names, behaviour, description, credit or rule.
    pub fn with_word(self, word: &str) -> Self {
        Self { word: word.to_lowercase(), ..self }
    }

    /// Only what has this [`Category`] or [`Kind`](crate::Kind), such as `gun` or `still lifes`.
    pub fn with_kind(self, kind: &str) -> Result<Self> {
        let kinds =
            Vec::from_iter(Category::all().map(|each| each.to_string()).chain(OTHER_KINDS.map(String::from)));
        let given = bare(kind).replace("lives", "life");
        let is_it =
            |known: &&String| [&*given, given.trim_end_matches('s')].contains(&&*known.replace('-', ""));
        let refusal =
            || Error::invalid(format!("{kind:?} is no kind of pattern; the kinds are {}", kinds.join(", ")));
        Ok(Self { kind: Some(kinds.iter().find(is_it).ok_or_else(refusal)?.clone()), ..self })
    }

    /// Only what has this period. A still life's is 1.
    pub fn with_period(self, period: u64) -> Self {
        Self { period: Some(period), ..self }
    }

    /// Only what moves so: `c/2`, `2c/5`, `(2,1)c/6`, `c/4 diagonal`, `c/4d`, or just `oblique`. It need not be in lowest terms.
    pub fn with_speed(self, speed: &str) -> Result<Self> {
        let text = speed.to_lowercase().replace(' ', "");
        let is_word =
            |word: &str| DIRECTIONS.into_iter().find(|known| known.starts_with(word.trim_end_matches("ly")));
        let (pace, word) = text.split_at(text.find(['d', 'o']).unwrap_or(text.len()));
        let part = |text: &str| (!text.is_empty()).then_some(());
        match (part(pace).map(|()| Pace::read(pace)), part(word).map(|()| is_word(word))) {
            (Some(None), _) | (_, Some(None)) | (None, None) => Err(Error::invalid(format!(
                "{speed:?} is no speed; write one such as c/2, 2c/5, \"c/4 diagonal\" or (2,1)c/6"
            ))),
            (pace, direction) => Ok(Self { pace: pace.flatten(), direction: direction.flatten(), ..self }),
        }
    }

    /// Whether `listing` meets every condition.
    pub fn matches(&self, listing: &Listing) -> bool {
        let Listing { name, title, behaviour, description, credit, rule, aliases, speed, .. } = listing;
        let mut names = [name, title].into_iter().chain(aliases);
        let (mut texts, spelling) =
            (names.clone().chain([behaviour, description, credit, rule]), bare(&self.word));
        self.kind.as_ref().is_none_or(|kind| *kind == listing.kind || *kind == listing.category.to_string())
            && self.period.is_none_or(|period| Some(period) == listing.period)
            && self.pace.is_none_or(|pace| speed.is_some_and(|speed| pace.is_that_of(speed)))
            && self.direction.is_none_or(|direction| speed.map(direction_of) == Some(direction))
            && (texts.any(|text| text.to_lowercase().contains(&self.word))
                || names.any(|name| bare(name) == spelling))
    }
}

fn bare(name: &str) -> String {
    letters(name).collect()
}

/// The cells along the faster axis, and along the other.
fn distances(Speed { dx, dy, .. }: Speed) -> (u64, u64) {
    (dx.unsigned_abs().max(dy.unsigned_abs()), dx.unsigned_abs().min(dy.unsigned_abs()))
}

fn direction_of(speed: Speed) -> &'static str {
    let (major, minor) = distances(speed);
    DIRECTIONS[if minor == 0 {
        0
    } else if minor == major {
        1
    } else {
        2
    }]
}

impl Pace {
    fn read(text: &str) -> Option<Self> {
        let (cells, time) = text.split_once('c')?;
        let period = if time.is_empty() {
            1
        } else {
            time.strip_prefix('/')?.parse().ok().filter(|&time| time > 0)?
        };
        let number = |text: &str| text.trim_start_matches('-').parse::<u64>().ok();
        let (major, minor) = match cells
            .strip_prefix('(')
            .and_then(|pair| pair.strip_suffix(')')?.split_once(','))
        {
            Some((one, other)) => number(one).zip(number(other)).map(|(a, b)| (a.max(b), Some(a.min(b))))?,
            None => (if cells.is_empty() { 1 } else { number(cells)? }, None),
        };
        Some(Self { major, minor, period })
    }

    fn is_that_of(self, speed: Speed) -> bool {
        let agree = |ours: u64, its: u64| {
            u128::from(ours) * u128::from(speed.period) == u128::from(its) * u128::from(self.period)
        };
        let (major, minor) = distances(speed);
        let is_straight = minor == 0 || minor == major;
        agree(self.major, major) && self.minor.map_or(is_straight, |ours| agree(ours, minor))
    }
}
