//! How fast does a pattern move, and when does it settle?

use std::time::Duration;

use anyhow::{Context, Result};
use life_core::analysis::{AnalysisOptions, Kind, MaxTime, Speed};
use life_core::{Int, Pattern, Rect};
use serde::{Deserialize, Serialize};

use super::question::Question;
use crate::model::course::Velocity;
use crate::model::portable::Portable;

/// The answer is for the first of the candidates that has a steady speed.
#[derive(Serialize, Deserialize)]
pub struct Motion {
    pub candidates: Vec<Portable<Pattern>>,
    /// For each, in place of the default.
    pub max_time: Option<Duration>,
}

#[derive(Serialize, Deserialize)]
pub struct Steady {
    pub velocity: Velocity,
    /// As in "c/4 diagonal".
    pub speed: String,
    /// Where it is, if it is a spaceship. The middle of a puffer is in its smoke.
    pub ship: Option<Portable<Rect>>,
}

impl Question for Motion {
    type Answer = Option<Steady>;
    const LABEL: &'static str = "Finding its speed";

    fn answer(self, mut options: AnalysisOptions) -> Result<Self::Answer> {
        options.max_time = self.max_time.map_or(options.max_time, MaxTime::Of);
        for Portable(pattern) in self.candidates {
            let identity = life_core::analysis::identify(&pattern, &options)?;
            if let Some(speed @ Speed { dx, dy, period }) = identity.speed() {
                let ship =
                    options.counted_cells(&pattern)?.bounds().filter(|_| identity.kind() == Kind::Spaceship);
                let velocity = Velocity { shift: [dx, dy], period };
                return Ok(Some(Steady { velocity, speed: speed.to_string(), ship: ship.map(Portable) }));
            }
        }
        Ok(None)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Lifespan(pub Portable<Pattern>);

impl Question for Lifespan {
    type Answer = Portable<Int>;
    const LABEL: &'static str = "Finding when it settles";

    fn answer(self, options: AnalysisOptions) -> Result<Self::Answer> {
        life_core::analysis::census(&self.0.0, &options)?
            .lifespan()
            .cloned()
            .map(Portable)
            .context("this pattern was not found to settle")
    }
}
