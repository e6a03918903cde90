//! The bit-sliced kernel.

mod instruction_set;

pub use instruction_set::InstructionSet;
