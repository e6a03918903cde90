//! The brick engine: a stepping engine for the soups of a search, and for nothing else.
//!
//! A soup lasts about a thousand generations and is a few dozen cells across, so a general engine would spend
//! its time on allocation, on tiles far larger than the soup, and on copying cells out to be looked at. This
//! one never allocates, wakes only eight rows at a time, and lets the search read and edit its bits in place.
//!
//! The price is a fixed [`field`] and no rule whose background flashes, which is why it is not an `Engine`.
//! Its loop, in [`stream`], uses the same circuits as the engines.

pub mod field;
mod marks;
pub mod stream;
