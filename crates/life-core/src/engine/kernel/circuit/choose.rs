//! Picks the circuit for a rule.

use super::{Circuit, life, look_up, totalistic};
use crate::engine::kernel::vector::{Vector, VectorUser, with_vector};
use crate::error::Result;
use crate::rule::Table;
use crate::settings::InstructionSet;

/// Code that is generic over the vector type and the circuit.
pub(crate) trait CircuitUser {
    type Output;
    /// `phases` step from an even and from an odd generation.
    fn using<V: Vector, C: Circuit<V>>(self, phases: [C; 2]) -> Self::Output;
}

/// Calls `user` with the cheapest circuit that computes both tables, neither of which has B0.
pub(crate) fn with_circuit<U: CircuitUser>(
    set: InstructionSet,
    phases: &[Table; 2],
    user: U,
) -> Result<U::Output> {
    struct Choose<'a, U>(&'a [Table; 2], U);

    impl<U: CircuitUser> VectorUser for Choose<'_, U> {
        type Output = U::Output;

        fn using<V: Vector>(self) -> U::Output {
            let Self(phases, user) = self;
            if *phases == [Table::life(); 2] {
                return user.using::<V, _>([life::Life; 2]);
            }
            match phases.map(|table| table.counts()) {
                [Some(even), Some(odd)] => user.using::<V, _>([even, odd].map(totalistic::Totalistic::new)),
                _ => user.using::<V, _>(phases.each_ref().map(look_up::LookUp::new)),
            }
        }
    }

    with_vector(set, Choose(phases, user))
}
