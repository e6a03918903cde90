//! Pattern files, in any [`Format`].

mod write;

pub use life_model::rule::rule_folders;
pub use life_patterns::format::{Format, Loaded, ReadOptions, check_gzip, check_write, read, read_all};
pub use life_patterns::original::Original;
pub use write::{WriteOptions, write, write_with};
