//! Patterns that count against the memory limit.

use std::ops::Deref;
use std::rc::Rc;

use life_patterns::pattern::Pattern;

use crate::meter::{Hold, Meter};

/// Clones share the cells, which are counted once.
#[derive(Clone)]
pub(crate) struct Snapshot(Rc<(Pattern, Hold)>);

impl Snapshot {
    pub fn new(meter: &Meter, pattern: Pattern) -> Self {
        let hold = meter.hold(pattern.memory());
        Self(Rc::new((pattern, hold)))
    }

    pub fn bytes(&self) -> u64 {
        self.0.1.bytes()
    }
}

impl Deref for Snapshot {
    type Target = Pattern;
    fn deref(&self) -> &Pattern {
        &self.0.0
    }
}
