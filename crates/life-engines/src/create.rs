//! The list of engines.

use life_model::cells::Cells;
use life_model::error::{Error, Result};

#[cfg(feature = "gpu")]
use super::gpu;
use super::interface::Engine;
use super::setup::Setup;
use super::{bitmap, dense, hashlife, tiles};
use crate::settings::EngineKind;

/// Hands `cells` to any engine but `auto`, which calls this itself.
pub(super) fn create(kind: EngineKind, cells: &Cells, setup: &Setup) -> Result<Box<dyn Engine>> {
    Ok(match kind {
        EngineKind::Dense => dense::start(cells, setup)?,
        EngineKind::Tiles => tiles::start(cells, setup)?,
        EngineKind::Bitmap => Box::new(bitmap::Bitmap::new(cells, setup)?),
        EngineKind::HashLife => Box::new(hashlife::HashLife::new(cells, setup)?),
        #[cfg(feature = "gpu")]
        EngineKind::Gpu => Box::new(gpu::Gpu::new(cells, setup)?),
        #[cfg(not(feature = "gpu"))]
        EngineKind::Gpu => {
            return Err(Error::unsupported(
                "this build has no gpu engine; to get it, build with `cargo install --path . --features gpu`",
            ));
        }
        other => return Err(Error::unsupported(format!("this build has no {other} engine"))),
    })
}
