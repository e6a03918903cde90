//! Images, with a pixel for each cell.

mod bitmap;
pub(super) mod pbm;
pub(super) mod png;
