//! Run-length encoding: `#` comments, a header, and a body such as `bo$2bo$3o!`.

mod body;
mod find;
mod header;
mod read;
mod spelling;
mod write;

pub(super) use find::{before_end, is_body, is_like_runs, is_runs_of_states, starts_body};
pub(super) use header::Header;
pub(super) use read::Reader;
pub(super) use write::write;
