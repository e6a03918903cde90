//! Starting an engine.

use life_model::cells::Cells;
use life_model::error::Result;

use super::auto::Auto;
use super::create::create;
use super::interface::Engine;
use super::setup::Setup;
use crate::settings::EngineKind;

/// Hands `cells`, which all lie on the grid, to the engine that the settings name.
pub fn start(cells: Cells, setup: Setup) -> Result<Box<dyn Engine>> {
    match setup.settings.engine {
        EngineKind::Auto => Ok(Box::new(Auto::new(&cells, setup)?)),
        kind => create(kind, &cells, &setup),
    }
}
