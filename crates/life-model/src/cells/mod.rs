//! [`Cells`]: the quadtree in which readers, engines and writers hand cells to each other.

mod algebra;
mod builder;
mod bytes;
mod draw;
mod hash;
mod planes;
mod quad;
mod rows;
mod torus;
mod transform;
mod tree;
mod walk;
mod window;

pub use algebra::{Operation, charge_node, node_bytes, try_branch};
pub use builder::Builder;
pub use draw::Viewport;
pub use planes::{Layers, LayersKey, StateBlock, StateQuad};
pub use quad::{BRANCH_BYTES, Block, LEAF_BYTES, LEAF_LEVEL, MAX_LEVEL, Quad, descend};
pub use rows::check_states;
pub use transform::{Transform, transpose};
pub use tree::{Cells, Square, check_level, shadows, tree_bounds};
pub use walk::set_bits;
pub use window::Window;
