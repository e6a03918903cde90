//! Rule files whose trees are small: byte shuffles take a whole vector of cells down each level.
//!
//! A shuffle reads a *page* of 64 entries. A level that needs several tries each, and every cell keeps the answer from
//! its own. States that a level does not tell apart share their entries, so most rules need far fewer pages than their
//! states suggest.

use std::hint::select_unpredictable;
use std::ops::Range;

use bytemuck::{bytes_of, bytes_of_mut, pod_read_unaligned};
use life_model::rule::{Level, Tree};

use super::window::beside;
use crate::vector::Vector;

const PAGE: usize = 64;
/// The vectors that go down the levels together, so that none waits for its last shuffle.
const ABREAST: usize = 4;

type Page = [u8; PAGE];

pub(super) struct Shuffles(Vec<Paged>);

struct Paged {
    offset: (i32, i32),
    /// For each state, the page and the place there at which its entries start, one for each node. A level that fits
    /// one page as it is has none: its nodes come multiplied by the number of states, and the state is added.
    starts: Option<[Page; 2]>,
    pages: Vec<Page>,
}

impl Paged {
    /// Each entry is multiplied by `factor`.
    fn new(Level { offset, entries }: &Level, states: usize, factor: usize) -> Self {
        let entry = |index: usize| (entries[index] as usize * factor) as u8;
        if entries.len() <= PAGE {
            let page = std::array::from_fn(|index| entry(index.min(entries.len() - 1)));
            return Self { offset: *offset, starts: None, pages: vec![page] };
        }
        let (nodes, mut table, [mut pages, mut places]) =
            (entries.len() / states, Vec::new(), [[0; PAGE]; 2]);
        for state in 0..states {
            let is_alike = |other: &usize| entries.chunks(states).all(|node| node[*other] == node[state]);
            (pages[state], places[state]) = match (0..state).find(is_alike) {
                Some(other) => (pages[other], places[other]),
                None => {
                    // Adding a node to a place must not carry into the page.
                    if table.len() % PAGE + nodes > PAGE {
                        table.resize(table.len().next_multiple_of(PAGE), 0);
                    }
                    let start = table.len();
                    table.extend((0..nodes).map(|node| entry(node * states + state)));
                    ((start / PAGE) as u8, (start % PAGE) as u8)
                }
            };
        }
        table.resize(table.len().next_multiple_of(PAGE), 0);
        Self { offset: *offset, starts: Some([pages, places]), pages: table.as_chunks().0.to_vec() }
    }
}

impl Shuffles {
    /// `None` if a page cannot hold an entry for each state, or a byte cannot name each node.
    pub fn new(tree: &Tree) -> Option<Self> {
        let states = usize::from(tree.states);
        if states > PAGE || tree.levels.iter().any(|level| level.entries.len() > 256 * states) {
            return None;
        }
        let paged = |(depth, level)| {
            let next_is_plain =
                tree.levels.get(depth + 1usize).is_some_and(|next: &Level| next.entries.len() <= PAGE);
            Paged::new(level, states, if next_is_plain { states } else { 1 })
        };
        Some(Self(tree.levels.iter().enumerate().map(paged).collect()))
    }

    /// The shuffles for a vector of cells.
    pub fn count(&self) -> usize {
        self.0.iter().map(|level| level.pages.len() + level.starts.map_or(0, |starts| starts.len())).sum()
    }

    #[inline(always)]
    pub fn step<V: Vector>(&self, cells: &[u8], next: &mut [u8], range: Range<usize>, width: usize) {
        for start in range.step_by(size_of::<[V; ABREAST]>()) {
            let mut nodes = [V::splat(0); ABREAST];
            for Paged { offset, starts, pages } in &self.0 {
                let states =
                    pod_read_unaligned(&cells[beside(start, *offset, width)..][..size_of_val(&nodes)]);
                let Some([first_pages, places]) = starts else {
                    nodes = look_up(bytewise(nodes, states, u8::wrapping_add), &pages[0]);
                    continue;
                };
                let own_pages =
                    bytewise(nodes, look_up(states, first_pages), |node, page| page.wrapping_add(node >> 6));
                let places = bytewise(nodes, look_up(states, places), u8::wrapping_add);
                for (number, page) in pages.iter().enumerate() {
                    for index in 0..ABREAST {
                        let found = places[index].look_up(page);
                        let pairs = bytes_of(&found).iter().zip(bytes_of(&own_pages[index]));
                        for (node, (&found, &own)) in bytes_of_mut(&mut nodes[index]).iter_mut().zip(pairs) {
                            *node = select_unpredictable(own == number as u8, found, *node);
                        }
                    }
                }
            }
            next[start..start + size_of_val(&nodes)].copy_from_slice(bytes_of(&nodes));
        }
    }
}

#[inline(always)]
fn look_up<V: Vector>([a, b, c, d]: [V; ABREAST], page: &Page) -> [V; ABREAST] {
    [a.look_up(page), b.look_up(page), c.look_up(page), d.look_up(page)]
}

#[inline(always)]
fn bytewise<V: Vector>(mut a: [V; ABREAST], b: [V; ABREAST], combine: impl Fn(u8, u8) -> u8) -> [V; ABREAST] {
    for (a, b) in a.iter_mut().zip(&b) {
        bytes_of_mut(a).iter_mut().zip(bytes_of(b)).for_each(|(a, &b)| *a = combine(*a, b));
    }
    a
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::InstructionSet;
    use crate::bytes::window::GUARD;
    use crate::vector::{VectorUser, with_byte_vector};

    const WIDTH: usize = 16;

    impl VectorUser for (&Shuffles, &[u8]) {
        type Output = Vec<u8>;

        fn using<V: Vector>(self) -> Vec<u8> {
            let (shuffles, cells) = self;
            let mut next = cells.to_vec();
            V::run(|| shuffles.step::<V>(cells, &mut next, GUARD..cells.len() - GUARD, WIDTH));
            next
        }
    }

    /// The kernel would take stages for many of these trees, but that depends on the processor.
    #[test]
    fn levels_of_any_number_of_pages_follow_the_tree() {
        let rng = &mut Rng::with_seed(1);
        for _ in 0..40 {
            let (states, mut nodes, mut levels) = ([3, 9, 64][rng.usize(..3)], 1, Vec::new());
            for (depth, offset) in [(0, 0), (1, -1), (-1, 0), (0, 1)].into_iter().enumerate() {
                let below = if depth == 3 { states } else { [2, 7, 33, 64, 65, 256][rng.usize(..6)] };
                let kinds = rng.usize(1..=states);
                let columns = Vec::from_iter((0..nodes * kinds).map(|_| rng.u32(..below as u32)));
                let entries =
                    (0..nodes * states).map(|index| columns[index / states * kinds + index % states % kinds]);
                levels.push(Level { offset, entries: entries.collect() });
                nodes = below;
            }
            let tree = Tree { states: states as u16, levels };
            let cells = Vec::from_iter((0..4 * GUARD).map(|_| rng.u8(..states as u8)));
            for set in InstructionSet::to_test() {
                let next = with_byte_vector(set, (&Shuffles::new(&tree).unwrap(), &cells[..])).unwrap();
                for (index, &next) in next.iter().enumerate().take(3 * GUARD).skip(GUARD) {
                    assert_eq!(
                        next,
                        tree.next_state(|dx, dy| cells[beside(index, (dx, dy), WIDTH)]),
                        "{set}"
                    );
                }
            }
        }
    }
}
