//! Picks the circuit for a rule.

use life_model::error::Result;
use life_model::rule::Table;

use super::{Circuit, life, look_up, totalistic};
use crate::InstructionSet;
use crate::vector::{Vector, VectorUser, with_byte_vector, with_vector};

/// Code that is generic over the vector type and the circuit.
pub trait CircuitUser {
    type Output;
    /// `phases` step from an even and from an odd generation.
    fn using<V: Vector, C: Circuit<V>>(self, phases: [C; 2]) -> Self::Output;
}

/// Calls `user` with the cheapest circuit that computes both tables, neither of which has B0.
pub fn with_circuit<U: CircuitUser>(set: InstructionSet, phases: &[Table; 2], user: U) -> Result<U::Output> {
    match phases.map(|table| table.counts()) {
        [Some(even), Some(odd)] => with_vector(set, Counting([even, odd], user)),
        _ if set == InstructionSet::Avx512 => with_byte_vector(set, LookingUp(phases, user)),
        _ => with_vector(set, LookingUp(phases, user)),
    }
}

struct Counting<U>([(u16, u16); 2], U);

impl<U: CircuitUser> VectorUser for Counting<U> {
    type Output = U::Output;

    fn using<V: Vector>(self) -> U::Output {
        match self {
            Self([life::COUNTS, life::COUNTS], user) => user.using::<V, _>([life::Life; 2]),
            Self(counts, user) => user.using::<V, _>(counts.map(totalistic::Totalistic::new)),
        }
    }
}

struct LookingUp<'a, U>(&'a [Table; 2], U);

impl<U: CircuitUser> VectorUser for LookingUp<'_, U> {
    type Output = U::Output;

    fn using<V: Vector>(self) -> U::Output {
        self.1.using::<V, _>(self.0.each_ref().map(look_up::LookUp::new))
    }
}
