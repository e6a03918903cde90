//! Rectangles of a tile's cells, counted from its top-left one.

use super::tiling::Area;

pub(super) fn is_empty([columns, rows]: &Area) -> bool {
    columns.is_empty() || rows.is_empty()
}

pub(super) fn size([columns, rows]: &Area) -> [usize; 2] {
    [(columns.end - columns.start) as usize, (rows.end - rows.start) as usize]
}

pub(super) fn moved([columns, rows]: &Area, x: i64, y: i64) -> Area {
    [columns.start + x..columns.end + x, rows.start + y..rows.end + y]
}

pub(super) fn grown([columns, rows]: &Area, by: i64) -> Area {
    [columns.start - by..columns.end + by, rows.start - by..rows.end + by]
}

/// What lies in both.
pub(super) fn overlap(a: &Area, b: &Area) -> Area {
    let both = [0, 1].map(|axis| a[axis].start.max(b[axis].start)..a[axis].end.min(b[axis].end));
    if is_empty(&both) { Area::default() } else { both }
}

/// The least that holds both.
pub(super) fn hull(a: &Area, b: &Area) -> Area {
    match (is_empty(a), is_empty(b)) {
        (true, _) => b.clone(),
        (_, true) => a.clone(),
        _ => [0, 1].map(|axis| a[axis].start.min(b[axis].start)..a[axis].end.max(b[axis].end)),
    }
}
