//! The kernels that keep a byte for each cell: for rules with more than two states, or a range above 1.
//!
//! Each does one thing, which is to advance a [`ByteWindow`] of any size. An engine copies some cells in with a
//! margin around them, and takes out those that the window's edges cannot have reached.
//!
//! | Rules | Method |
//! |---|---|
//! | Generations, History | [`sliced`]: the two-state circuits, on bit planes |
//! | Rule files | [`stages`]: a few table look-ups a cell |
//! | Super, Investigator | [`cellwise`]: the definition, a cell at a time |
//! | Larger than Life | [`totals`]: running sums, by a [`plan`] that suits the neighbourhood |

mod cellwise;
mod changes;
mod choose;
mod interface;
mod plan;
mod sliced;
mod stages;
mod totals;
mod window;

pub use choose::ByteKernel;
pub use interface::WindowFit;
pub use window::{ByteWindow, any_live, count_live, live_extent};
