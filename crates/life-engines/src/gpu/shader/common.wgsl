// What the two kernels share. The constants in capitals that are not defined here come from Rust.
//
// A window is 128 consecutive cells of a row. Bit j of its word i is the cell 4j + i, so the west and east
// neighbours of three words in four are simply other words. In memory a window holds only its OWN middle
// cells: the MARGIN on each side, and whatever lies past the grid's edge, is 0.
alias BitWindow = vec4<u32>;

// The rows that one buffer holds.
struct Slab {
    // Of the whole grid, in cells.
    width: i32,
    height: i32,
    // The windows in a row.
    columns: i32,
    // The grid's row that is first here.
    top: i32,
    rows: i32,
    rows_above: i32,
    rows_below: i32,
}

@group(0) @binding(0) var<uniform> slab: Slab;
@group(0) @binding(1) var<storage, read> cells: array<BitWindow>;

const ALL = 0xffffffffu;
const OWN_BITS = (ALL >> u32(MARGIN / 2)) << u32(MARGIN / 4);

// A very wide grid has more workgroups across than one dimension allows, and continues in the third.
fn column_of(group: vec3<u32>, groups: vec3<u32>, thread: vec3<u32>) -> i32 {
    return i32(group.z * groups.x + group.x) * ACROSS + i32(thread.x);
}

// The grid's column of a window's first cell.
fn left_of(column: i32) -> i32 {
    return column * OWN - MARGIN;
}
