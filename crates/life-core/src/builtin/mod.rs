//! The classic patterns that come with the library.

mod catalogue;
#[cfg(test)]
mod tests;

use crate::pattern::Pattern;

/// A well-known pattern. See [`builtins`].
#[derive(Debug)]
pub struct Builtin {
    name: &'static str,
    behaviour: Behaviour,
    description: &'static str,
    credit: &'static str,
    rle: &'static str,
}

/// What an entry claims, in a form that the tests check.
#[derive(Clone, Copy, Debug)]
enum Behaviour {
    StillLife,
    Oscillator {
        period: u32,
    },
    Spaceship {
        period: u32,
        dx: i32,
        dy: i32,
    },
    /// Becomes still lifes, oscillators and escaping spaceships at generation `lifespan`.
    Methuselah {
        lifespan: u32,
        population: u32,
    },
    Gun {
        period: u32,
    },
    Puffer {
        period: u32,
        dx: i32,
        dy: i32,
    },
    LinearGrowth,
    QuadraticGrowth,
    /// Is two copies of itself after `period` generations.
    Replicator {
        period: u32,
    },
}

/// Every built-in pattern, from still lifes to patterns that grow without end.
pub fn builtins() -> &'static [Builtin] {
    catalogue::ALL
}

/// The built-in pattern of this name. Letter case and punctuation do not matter.
pub fn builtin(name: &str) -> Option<&'static Builtin> {
    let letters = |name: &str| name.to_lowercase().replace(['-', '_', ' ', '\''], "");
    let wanted = letters(name);
    builtins().iter().find(|entry| letters(entry.name) == wanted)
}

impl Builtin {
    /// Its name, such as `gosper-gun`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One sentence on why it is known.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// Who found it, and when if that is recorded.
    pub fn credit(&self) -> &'static str {
        self.credit
    }

    /// What it does, in a few words, such as `oscillator, period 3`.
    pub fn behaviour(&self) -> String {
        match self.behaviour {
            Behaviour::StillLife => "still life".into(),
            Behaviour::Oscillator { period } => format!("oscillator, period {period}"),
            Behaviour::Spaceship { period, dx, dy } => format!("spaceship, {}", speed(period, dx, dy)),
            Behaviour::Methuselah { lifespan, population: 0 } => {
                format!("methuselah, vanishes at {lifespan}")
            }
            Behaviour::Methuselah { lifespan, .. } => format!("methuselah, settles at {lifespan}"),
            Behaviour::Gun { period } => format!("gun, period {period}"),
            Behaviour::Puffer { period, dx, dy } => format!("puffer, {}", speed(period, dx, dy)),
            Behaviour::LinearGrowth => "linear growth".into(),
            Behaviour::QuadraticGrowth => "quadratic growth".into(),
            Behaviour::Replicator { period } => format!("replicator, period {period}"),
        }
    }

    /// Its cells, with the top-left corner of their bounding box at (0, 0), and its name and credit.
    pub fn pattern(&self) -> Pattern {
        let pattern: Pattern = self.rle.parse().expect("the tests read every entry");
        pattern.with_name(self.name).with_comments([self.description, &format!("Credit: {}", self.credit)])
    }
}

/// A speed as a fraction of c, which is one cell a generation.
fn speed(period: u32, dx: i32, dy: i32) -> String {
    let (major, minor) = (dx.abs().max(dy.abs()).cast_unsigned(), dx.abs().min(dy.abs()).cast_unsigned());
    let direction = match minor {
        0 => "orthogonal",
        _ if minor == major => "diagonal",
        _ => return format!("({major},{minor})c/{period}"),
    };
    let divisor = num_integer::gcd(major, period);
    match major / divisor {
        1 => format!("c/{} {direction}", period / divisor),
        cells => format!("{cells}c/{} {direction}", period / divisor),
    }
}
