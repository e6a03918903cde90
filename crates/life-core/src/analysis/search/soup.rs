//! apgsearch's soups.

use sha2::{Digest, Sha256};

use crate::pattern::{Pattern, set_bits};

/// Bit x of a row is column x.
pub(super) type SoupRows = [u16; 16];

/// The 16×16 soup that apgsearch and Catagolue call `id`, centred on the origin, under B3/S23.
///
/// Row y is bytes 2y and 2y + 1 of the id's SHA-256, with the most significant bit on the left.
///
/// ```
/// assert_eq!(life_core::soup_by_id("n_GcpqZ62YqD3310086454").population(), 138);
/// ```
pub fn soup_by_id(id: &str) -> Pattern {
    let rows = rows(id).into_iter().zip(-8..);
    let cells = rows.flat_map(|(row, y)| set_bits(row.into()).map(move |x| (i64::from(x) - 8, y)));
    Pattern::from_cells(cells).expect("256 cells fit in memory").with_name(id)
}

pub(super) fn rows(id: &str) -> SoupRows {
    let digest = Sha256::digest(id);
    std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits())
}
