//! Loops in x86-64 machine code, made at run time for one rule.
//!
//! A compiled circuit has to serve many rules, so it takes two to five times the operations that one rule needs.
//! Here [`synthesis`] finds a short [`netlist`] for the rule, [`program`] makes that a loop's body, [`registers`] and
//! [`x86`] turn it into instructions, and [`code`] runs them once they have passed a [`trial`]. Where any of that
//! fails or gains nothing, the compiled circuit goes on.

mod chain;
mod code;
mod formula;
#[cfg(test)]
mod interpreter;
mod netlist;
mod program;
mod registers;
mod synthesis;
#[cfg(test)]
mod tests;
mod trial;
mod x86;

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

pub use code::Code;
use life_model::rule::Table;

use crate::circuit::Circuit;
use crate::vector::Vector;

/// The operations that a compiled circuit does in about the time that making the code takes, which is up to two
/// milliseconds. A shorter run does without.
const WORTHWHILE: usize = 1 << 24;
/// The same for an eager tailor: enough for a short test to meet both the circuit and the code.
const EAGER: usize = 1 << 15;

/// Makes a rule's code once there has been enough work for it.
pub struct Tailor {
    phases: [Table; 2],
    /// The operations so far, and those after which the code is made.
    operations: AtomicUsize,
    patience: usize,
    code: OnceLock<Option<[Code; 2]>>,
}

impl Tailor {
    pub fn new(phases: &[Table; 2], is_eager: bool) -> Self {
        let patience = if is_eager { EAGER } else { WORTHWHILE };
        Self { phases: *phases, operations: 0.into(), patience, code: OnceLock::new() }
    }

    pub fn has_code(&self) -> bool {
        matches!(self.code.get(), Some(Some(_)))
    }

    /// The code for even and for odd generations, if there is any, for a caller that is about to step so many
    /// `vectors`. One thread makes it, and no other waits.
    #[inline(always)]
    pub fn code<V: Vector, C: Circuit<V>>(&self, vectors: usize) -> Option<&[Code; 2]> {
        let cost = C::COST.filter(|_| V::LANES > 1)?;
        if self.code.get().is_none() {
            let before = self.operations.fetch_add(vectors * cost, Relaxed);
            if (before..before + vectors * cost).contains(&self.patience) {
                self.code.set(self.make::<V>(cost)).ok();
            }
        }
        self.code.get()?.as_ref()
    }

    #[cold]
    fn make<V: Vector>(&self, most_gates: usize) -> Option<[Code; 2]> {
        let [even, odd] = &self.phases;
        let first = Code::new::<V>(even, most_gates)?;
        let second = if odd == even { first.clone() } else { Code::new::<V>(odd, most_gates)? };
        Some([first, second])
    }
}
