//! One built-in pattern, and what it claims.

use life_model::speed::Speed;

use crate::pattern::Pattern;

/// A well-known pattern. See [`builtins`](super::builtins).
#[derive(Debug)]
pub struct Builtin {
    pub(super) name: &'static str,
    #[doc(hidden)]
    pub behaviour: Behaviour,
    pub(super) description: &'static str,
    pub(super) credit: &'static str,
    pub(super) rle: &'static str,
}

/// What an entry claims, in a form that the tests check.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Behaviour {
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
    /// Is chaotic at first, and from `start` on gains the same number of cells in each `period`.
    LateGrowth {
        start: u32,
        period: u32,
    },
    QuadraticGrowth,
    /// Is two copies of itself after `period` generations.
    Replicator {
        period: u32,
    },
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
        let speed =
            |dx: i32, dy: i32, period: u32| Speed { dx: dx.into(), dy: dy.into(), period: period.into() };
        match self.behaviour {
            Behaviour::StillLife => "still life".into(),
            Behaviour::Oscillator { period } => format!("oscillator, period {period}"),
            Behaviour::Spaceship { period, dx, dy } => {
                format!("spaceship, {}", speed(dx, dy, period))
            }
            Behaviour::Methuselah { lifespan, population: 0 } => {
                format!("methuselah, vanishes at {lifespan}")
            }
            Behaviour::Methuselah { lifespan, .. } => format!("methuselah, settles at {lifespan}"),
            Behaviour::Gun { period } => format!("gun, period {period}"),
            Behaviour::Puffer { period, dx, dy } => {
                format!("puffer, {}", speed(dx, dy, period))
            }
            Behaviour::LinearGrowth | Behaviour::LateGrowth { .. } => "linear growth".into(),
            Behaviour::QuadraticGrowth => "quadratic growth".into(),
            Behaviour::Replicator { period } => format!("replicator, period {period}"),
        }
    }

    /// Its cells, with the top-left corner of their bounding box at (0, 0), and its name and credit. A
    /// History or Super pattern has its marks.
    pub fn pattern(&self) -> Pattern {
        let pattern: Pattern = self.rle.parse().expect("the tests read every entry");
        pattern.with_name(self.name).with_comments([self.description, &format!("Credit: {}", self.credit)])
    }
}
