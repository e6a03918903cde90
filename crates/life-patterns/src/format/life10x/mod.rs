//! Life 1.05, which has blocks of `.` and `*`, and Life 1.06, which lists coordinates.

mod block;
mod read;
mod write;

pub(super) use block::block_position;
pub(super) use read::Reader;
pub(super) use write::{rule_as_digits, write_blocks, write_list};
