//! Finds patterns to order, or proves that there are none.
//!
//! A [`Problem`] is checked and reduced to a `Task`. The `portfolio` then gives turns to the `methods` that suit it. All of
//! them hand what they find to one `Findings`, and the [`Solver`] runs each solution through an ordinary engine before it
//! reaches the [`Answer`]. Users reach this crate through `life-core`.

mod answer;
mod checkpoint;
mod findings;
mod methods;
mod portfolio;
mod problem;
mod shape;
mod solver;
#[cfg(test)]
mod tests;

pub use answer::{Answer, Solution, Verdict};
pub use checkpoint::Checkpoint;
pub use problem::task::can_solve;
pub use problem::{Drawing, Parent, Periodic, Problem, Space};
pub use solver::{Progress, SolveOptions, Solver, solve};
