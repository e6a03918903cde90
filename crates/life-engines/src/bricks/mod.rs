//! The brick engine: a stepping engine for the soups of a search, and for nothing else.
//!
//! A soup lasts about a thousand generations, in each of which a few dozen cells change. A general engine would
//! spend its time on allocation, on tiles far larger than that, and on copying cells out to be looked at. This one
//! wakes only small bricks of a [`plane`], and lets the search read and edit them in place.
//!
//! One soup has too few bricks to fill vectors, and so few that a loop over them mostly waits for its first result
//! and mispredicts its end. So a [`yard`] runs several soups in step, and lists their bricks together.
//!
//! The price is a field of fixed size and no rule whose background flashes, which is why it is not an `Engine`.
//! Its loop, in [`stream`], uses the same circuits as the engines.

mod footprints;
mod jobs;
mod marks;
pub mod plane;
mod sections;
pub mod stream;
pub mod survey;
#[cfg(test)]
mod tests;
pub mod yard;
