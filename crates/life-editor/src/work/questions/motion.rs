//! How fast does a pattern move, and when does it settle?

use anyhow::{Context, Result};
use life_core::analysis::{AnalysisOptions, Kind, Speed};
use life_core::{Int, Pattern, Rect};
use serde::{Deserialize, Serialize};

use super::question::Question;
use crate::model::portable::Portable;

#[derive(Serialize, Deserialize)]
pub struct Motion(pub Portable<Pattern>);

#[derive(Serialize, Deserialize)]
pub struct Steady {
    pub shift: (i64, i64),
    pub period: u64,
    /// As in "c/4 diagonal".
    pub speed: String,
    /// Where it is, if it is a spaceship. The middle of a puffer is in its smoke.
    pub ship: Option<Portable<Rect>>,
}

impl Question for Motion {
    type Answer = Option<Steady>;
    const LABEL: &'static str = "Finding its speed";

    fn answer(self, options: AnalysisOptions) -> Result<Self::Answer> {
        let Self(Portable(pattern)) = self;
        let identity = life_core::analysis::identify(&pattern, &options)?;
        let ship = options
            .counted_cells(&pattern)?
            .bounds()
            .filter(|_| identity.kind() == Kind::Spaceship)
            .map(Portable);
        let steady = |speed @ Speed { dx, dy, period }| Steady {
            shift: (dx, dy),
            period,
            speed: speed.to_string(),
            ship,
        };
        Ok(identity.speed().map(steady))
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
