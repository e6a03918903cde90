//! Advances a window in which only a few cells could change anything, such as an ant on painted ground.
//!
//! Some states are *inert*: nothing changes among cells that have only those. So only the cells that read an *active*
//! one need be worked out, and they are kept in a list.

use std::mem::replace;

use bytemuck::{bytes_of_mut, pod_read_unaligned};
use life_model::cells::set_bits;

use super::interface::CellRule;
use super::window::beside;
use crate::vector::Vector;

/// It stands for all higher states too, since a shuffle reaches no further.
const LAST_STATE: u8 = 63;

/// For each state, 1 if it is active.
pub(super) struct Activity([u8; 64]);

impl Activity {
    pub fn new(inert: &[u8]) -> Self {
        let mut activity = [1; 64];
        inert.iter().filter(|&&state| state < LAST_STATE).for_each(|&state| activity[usize::from(state)] = 0);
        Self(activity)
    }
}

#[derive(Clone, Default)]
pub(super) struct Few {
    active: Vec<u32>,
    /// The cells that read an active one, and their next states.
    readers: Vec<u32>,
    states: Vec<u32>,
    /// All false between generations.
    is_listed: Vec<bool>,
}

impl Few {
    /// Lists the active ones among the first `count` cells, and says whether there are at `most` so many. The last
    /// vector may take in cells beyond those, which does no harm.
    #[inline(always)]
    pub fn find<V: Vector>(&mut self, cells: &[u8], count: usize, activity: &Activity, most: usize) -> bool {
        self.active.clear();
        for start in (0..count).step_by(size_of::<V>()) {
            let mut states: V = pod_read_unaligned(&cells[start..][..size_of::<V>()]);
            bytes_of_mut(&mut states).iter_mut().for_each(|state| *state = LAST_STATE.min(*state));
            let found = states.look_up(&activity.0).occupied_bytes();
            if found != 0 {
                if self.active.len() + found.count_ones() as usize > most {
                    return false;
                }
                self.active.extend(set_bits(found).map(|bit| start as u32 + bit));
            }
        }
        true
    }

    /// Advances the cells in which they were found. A cell reads those at `offsets`, which include its own.
    pub fn advance(
        &mut self,
        cells: &mut [u8],
        width: usize,
        generations: u32,
        activity: &Activity,
        offsets: &[(i32, i32)],
        rule: &dyn CellRule,
    ) {
        let Self { active, readers, states, is_listed } = self;
        is_listed.resize(cells.len(), false);
        for spoilt in 1..=generations as usize {
            if active.is_empty() {
                return;
            }
            let sound = spoilt * (width + 1)..cells.len() - spoilt * (width + 1);
            readers.clear();
            for &index in &*active {
                for &(dx, dy) in offsets {
                    let reader = beside(index as usize, (-dx, -dy), width);
                    if sound.contains(&reader) && !replace(&mut is_listed[reader], true) {
                        readers.push(reader as u32);
                    }
                }
            }
            states.clear();
            states.resize(readers.len(), 0);
            rule.step_each(cells, width, readers, states);
            let mut count = 0;
            active.resize(readers.len(), 0);
            for (&index, &state) in readers.iter().zip(&*states) {
                (cells[index as usize], is_listed[index as usize], active[count]) =
                    (state as u8, false, index);
                count += usize::from(activity.0[usize::from(LAST_STATE.min(state as u8))]);
            }
            active.truncate(count);
        }
    }
}
