//! Counting small still lifes and period-2 oscillators straight off the field.
//!
//! If every connected piece of the envelope repeats when left alone, the pieces are the objects. That holds
//! for nearly every soup, and a handful of shapes covers nearly every piece.

use life_engines::bricks::plane::{BRICK, Plane, corner, flip, read};
use life_engines::bricks::stream::Envelope;
use life_engines::bricks::yard::Yard;
use life_model::cells::set_bits;
use life_model::point::Point;
use rustc_hash::FxHashMap;

use super::tally::LabelId;
use super::tools::Tools;
use crate::meter::{Budgeted, Meter};
use crate::objects::Orbit;
use crate::shape::Shape;

const MOST_PIECES: usize = 1 << 14;
/// Where a patch is laid over the first cell of a piece. Higher cells may lie in the next strip.
const SEED: Point = Point::new(7, 5);

/// A square of 16×16 cells, four rows to a word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Patch([u64; 4]);

impl Patch {
    const SIDES: u64 = 0x8001_8001_8001_8001;
    const BORDER: Self = Self([Self::SIDES | 0xffff, Self::SIDES, Self::SIDES, Self::SIDES | 0xffff << 48]);

    fn from_rows(rows: [u32; 16]) -> Self {
        Self(std::array::from_fn(|word| {
            (0..4).fold(0, |all, row| all | u64::from(rows[4 * word + row] as u16) << (16 * row))
        }))
    }

    fn rows(self) -> [u32; 16] {
        std::array::from_fn(|row| u32::from((self.0[row / 4] >> (row % 4 * 16)) as u16))
    }

    fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    /// The cells with their neighbours. It spills from one side to the other, so the border must be empty.
    fn grown(self) -> Self {
        let [a, b, c, d] = self.0.map(|word| word | word << 1 | word >> 1);
        let spread =
            |above: u64, word: u64, below: u64| word | word << 16 | word >> 16 | above >> 48 | below << 48;
        Self([spread(0, a, b), spread(a, b, c), spread(b, c, d), spread(c, d, 0)])
    }

    /// The cells that are connected to [`SEED`], unless they reach the border.
    fn piece(self) -> Option<Self> {
        let mut piece = Self([0; 4]);
        piece.0[SEED.y as usize / 4] = 1 << (SEED.y % 4 * 16 + SEED.x);
        loop {
            // Four steps take in most objects, so the branch is predictable.
            let before = (0..3).fold(piece, |piece, _| piece.grown().and(self));
            piece = before.grown().and(self);
            if piece == before {
                return (piece.and(Self::BORDER) == Self([0; 4])).then_some(piece);
            }
        }
    }

    fn shape(self, meter: &Meter) -> Budgeted<Shape> {
        let rows = self.rows().into_iter().zip(0..);
        Shape::collect(meter, rows.flat_map(|(row, y)| set_bits(row.into()).map(move |x| Point::new(x.into(), y))))
    }
}

#[derive(Default)]
pub(super) struct Harvester {
    /// The object, if any, that each piece of envelope is, given which of its cells are alive.
    known: FxHashMap<[Patch; 2], Option<LabelId>>,
    /// Empty between harvests.
    envelope: Envelope,
}

impl Harvester {
    /// Adds the objects on a quiet field to `found`, or returns false if they need a closer look.
    pub fn harvest(&mut self, tools: &mut Tools, yard: &mut Yard, field: usize, found: &mut Vec<LabelId>) -> Budgeted<bool> {
        tools.stream.envelope(yard, field, &mut self.envelope);
        let is_simple = self.take_pieces(tools, yard.cells(field), found);
        if !matches!(is_simple, Ok(true)) {
            let Envelope { cells, bricks, .. } = &mut self.envelope;
            bricks.iter().for_each(|&address| cells[address as usize..][..BRICK].fill(0));
        }
        is_simple
    }

    fn take_pieces(&mut self, tools: &mut Tools, cells: &Plane, found: &mut Vec<LabelId>) -> Budgeted<bool> {
        for index in 0..self.envelope.bricks.len() {
            let address = self.envelope.bricks[index] as usize;
            loop {
                let brick = &self.envelope.cells[address..][..BRICK];
                let rows = brick.iter().rev().fold(0u32, |rows, &word| rows << 1 | u32::from(word != 0));
                let Some(word) = brick.get(rows.trailing_zeros() as usize) else { break };
                let place = corner(address)
                    + Point::new(word.trailing_zeros().into(), rows.trailing_zeros().into())
                    - SEED;
                let Some(piece) = Patch::from_rows(read(&self.envelope.cells, place)).piece() else {
                    return Ok(false);
                };
                let alive = piece.and(Patch::from_rows(read(cells, place)));
                let Some(label) = self.label(tools, [piece, alive])? else { return Ok(false) };
                found.push(label);
                flip(&mut self.envelope.cells, place, piece.rows());
            }
        }
        Ok(true)
    }

    fn label(&mut self, Tools { lab, tally, .. }: &mut Tools, key: [Patch; 2]) -> Budgeted<Option<LabelId>> {
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let (envelope, alive) = (key[0].shape(&lab.meter)?, key[1].shape(&lab.meter)?);
        let label = match Orbit::find(lab, &alive, 2)? {
            Some(orbit) if !orbit.moves() && alive.union(orbit.at(1).0)? == envelope => {
                Some(orbit.labels(lab)?).filter(|labels| labels.len() == 1).map(|only| tally.id(&only[0]))
            }
            _ => None,
        };
        if self.known.len() > MOST_PIECES {
            self.known.clear();
        }
        self.known.insert(key, label);
        Ok(label)
    }
}
