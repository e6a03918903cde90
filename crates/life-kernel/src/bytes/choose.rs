//! Picks the byte kernel for a rule.

use std::ops::Deref;
use std::sync::Arc;

use life_model::error::Result;
use life_model::memory::Budget;
use life_model::rule::{Family, Marked, Marks, Rule, WALL};

use super::interface::{ByteLoops, WindowFit};
use super::sliced::{self, Afterlife};
use super::totals;
use super::window::ByteWindow;
use crate::InstructionSet;
use crate::vector::with_byte_vector;

/// The loops for one rule on one instruction set.
#[derive(Clone)]
pub struct ByteKernel(Arc<dyn ByteLoops>);

impl ByteKernel {
    /// `None` for a rule that needs only a bit for each cell. Its tables are charged to `budget`.
    pub fn new(set: InstructionSet, rule: &Rule, budget: &mut Budget) -> Result<Option<Self>> {
        let history = |marked: &Marked| sliced::new(set, marked.table, Afterlife::History(marked.neighbours));
        Ok(Some(Self(match rule.family() {
            Family::TwoState(_) => return Ok(None),
            Family::Generations { table, states } => sliced::new(set, *table, Afterlife::Ages(*states))?,
            Family::Marked(marked) => match marked.marks {
                Marks::History => history(marked)?,
                Marks::Super => Arc::new(Super {
                    history: history(marked)?,
                    general: with_byte_vector(set, (*marked, *budget))?,
                }),
                Marks::Investigator => with_byte_vector(set, (*marked, *budget))?,
            },
            Family::Tree(tree) => {
                budget.charge(tree.memory(), "the rule's decision tree")?;
                with_byte_vector(set, (tree, *budget))?
            }
            Family::Ranged(ranged) => totals::new(
                set,
                ranged,
                [0, 1, 2].map(|generation| rule.background(&generation.into())),
                budget,
            )?,
        })))
    }
}

impl Deref for ByteKernel {
    type Target = dyn ByteLoops;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

/// History's states give rise to no others, and most of a Super pattern has only those.
struct Super {
    history: Arc<dyn ByteLoops>,
    general: Arc<dyn ByteLoops>,
}

impl ByteLoops for Super {
    fn profile(&self) -> WindowFit {
        self.history.profile()
    }

    fn advance(&self, window: &mut ByteWindow, generations: u32, odd: bool) {
        if window.cells().iter().fold(0, |highest, &state| state.max(highest)) <= WALL {
            window.was_sparse = false;
            self.history.advance(window, generations, odd);
        } else {
            self.general.advance(window, generations, odd);
        }
    }
}
