//! Only x86-64 has loops that are made at run time.

use life_model::rule::Table;

use crate::circuit::Circuit;
use crate::vector::Vector;

pub struct Tailor;

impl Tailor {
    pub fn new(_: &[Table; 2], _is_eager: bool) -> Self {
        Self
    }

    pub fn has_code(&self) -> bool {
        false
    }

    #[inline(always)]
    pub fn code<V: Vector, C: Circuit<V>>(&self, _vectors: usize) -> Option<&[Code; 2]> {
        C::COST.and(None)
    }
}

pub enum Code {}

impl Code {
    pub fn sweep<V: Vector>(&self, _west: &mut [V], _centre: &[V], _east: &[V]) {
        match *self {}
    }

    pub fn step<V: Vector>(&self, _rows: &mut [V]) {
        match *self {}
    }
}
