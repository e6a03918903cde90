//! Where does an object stand?

use anyhow::{Context, Result};
use life_core::analysis::AnalysisOptions;
use life_core::{Pattern, Rect};
use serde::{Deserialize, Serialize};

use super::question::Question;
use crate::model::portable::Portable;

#[derive(Serialize, Deserialize)]
pub struct Find {
    pub needle: Portable<Pattern>,
    pub haystack: Portable<Pattern>,
}

impl Question for Find {
    /// The places, and whether every phase was looked for.
    type Answer = (Vec<Portable<Rect>>, bool);
    const LABEL: &'static str = "Finding";

    fn answer(self, options: AnalysisOptions) -> Result<Self::Answer> {
        let found =
            life_core::toolkit::find(&self.haystack.0, &self.needle.0, &options).context("cannot find it")?;
        Ok((found.matches.into_iter().map(|each| Portable(each.bounds)).collect(), found.limit.is_none()))
    }
}
