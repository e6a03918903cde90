//! What every question has.

use anyhow::Result;
use life_core::analysis::AnalysisOptions;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub trait Question: Serialize + DeserializeOwned + Send + 'static {
    type Answer: Serialize + DeserializeOwned + Send + 'static;
    /// What the editor is doing meanwhile.
    const LABEL: &'static str;

    fn answer(self, options: AnalysisOptions) -> Result<Self::Answer>;
}
