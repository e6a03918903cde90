// Advances a slab by up to MARGIN generations with one read and one write of memory.
//
// A thread keeps one window of eight rows in registers. Rubbish creeps in from the window's sides by a
// cell a generation, and never reaches its own cells, so threads side by side never talk. Threads above
// one another swap a row each generation, and a workgroup gives up MARGIN rows at each end in the same way.

struct Stride {
    generations: u32,
    // The parity of the generation that it starts from.
    odd: u32,
}

@group(0) @binding(2) var<storage, read> above: array<BitWindow>;
@group(0) @binding(3) var<storage, read> below: array<BitWindow>;
@group(0) @binding(4) var<storage, read_write> next: array<BitWindow>;
@group(1) @binding(0) var<uniform> stride: Stride;

const THREADS = u32(ACROSS * DOWN);
// The first and last row of each thread. Generations use the two halves in turn, which saves a barrier.
var<workgroup> firsts: array<BitWindow, 2u * THREADS>;
var<workgroup> lasts: array<BitWindow, 2u * THREADS>;

// A row's cells, their neighbours in the row, and the two-bit sum of all three.
struct Row {
    west: BitWindow,
    centre: BitWindow,
    east: BitWindow,
    ones: BitWindow,
    twos: BitWindow,
}

// The three-bit sum of two rows' sums.
struct Pair {
    ones: BitWindow,
    twos: BitWindow,
    fours: BitWindow,
}

fn majority(a: BitWindow, b: BitWindow, c: BitWindow) -> BitWindow {
    return ((a ^ b) & c) | (a & b);
}

fn row_of(centre: BitWindow) -> Row {
    let west = BitWindow(centre.w << 1u, centre.xyz);
    let east = BitWindow(centre.yzw, centre.x >> 1u);
    return Row(west, centre, east, west ^ centre ^ east, majority(west, centre, east));
}

// The next generation of the middle two of four rows.
fn next_two(north: Row, upper: Row, lower: Row, south: Row, odd: bool) -> array<BitWindow, 2> {
    let carry = upper.ones & lower.ones;
    let pair = Pair(
        upper.ones ^ lower.ones,
        upper.twos ^ lower.twos ^ carry,
        majority(upper.twos, lower.twos, carry),
    );
    return array(next_state(north, upper, lower, pair, north, odd), next_state(upper, lower, south, pair, south, odd));
}

// The bits of a window's first `count` cells, for any count.
fn first_cells(count: i32) -> BitWindow {
    let bits = BitWindow((vec4(clamp(count, 0, 128)) + vec4(3, 2, 1, 0)) >> vec4(2u));
    return select((BitWindow(1u) << bits) - 1u, BitWindow(ALL), bits == BitWindow(32u));
}

// All ones if the slab's row `y` is on the grid or, on a torus, stands for a row that is.
fn row_mask(y: i32) -> u32 {
    return select(0u, ALL, WRAPS || u32(slab.top + y) < u32(slab.height));
}

fn with_margins(west: BitWindow, own: BitWindow, east: BitWindow) -> BitWindow {
    return (west >> BitWindow(u32(OWN / 4))) | own | (east << BitWindow(u32(OWN / 4)));
}

fn load_inland(index: i32) -> BitWindow {
    return with_margins(cells[index - 1], cells[index], cells[index + 1]);
}

// `y` may be outside the slab. Only a lone slab can be thinner than the margin; it is its own neighbour.
fn stored(column: i32, y: i32) -> BitWindow {
    if column < 0 || column >= slab.columns || row_mask(y) == 0u {
        return BitWindow();
    }
    if y < 0 {
        return above[(slab.rows_above - 1 - (-1 - y) % slab.rows_above) * slab.columns + column];
    }
    if y >= slab.rows {
        return below[(y - slab.rows) % slab.rows_below * slab.columns + column];
    }
    return cells[y * slab.columns + column];
}

// A window's cells moved east by any distance.
fn moved(window: BitWindow, cells: i32) -> BitWindow {
    let pairs = select(window, window.zwxy, (cells & 2) != 0);
    let words = select(pairs, pairs.wxyz, (cells & 1) != 0);
    let bits = (vec4(cells) + vec4(3, 2, 1, 0)) >> vec4(2u);
    let distance = BitWindow(abs(bits));
    let shifted = select(words << distance, words >> distance, bits < vec4(0));
    return select(BitWindow(), shifted, distance < BitWindow(32u));
}

// The cells of a torus that a window sees beyond the two sides. Only a grid narrower than the margin takes more
// than one lap.
fn wrapped(column: i32, y: i32) -> BitWindow {
    let last = slab.columns - 1;
    let east_end = stored(last, y) | moved(stored(last - 1, y), -OWN);
    let west_end = stored(0, y);
    var window = BitWindow();
    for (var lap = 0; lap < MARGIN; lap += slab.width) {
        // In this order, no sum overflows on the widest grid.
        if column == 0 {
            window |= moved(east_end, last * OWN - slab.width - lap);
        }
        window |= moved(west_end, slab.width - column * OWN + lap);
    }
    return window;
}

fn is_at_a_side(column: i32) -> bool {
    return column == 0 || left_of(column) + 128 > slab.width;
}

fn load_anywhere(column: i32, y: i32) -> BitWindow {
    if column >= slab.columns || y >= slab.rows + MARGIN {
        return BitWindow();
    }
    let window = with_margins(stored(column - 1, y), stored(column, y), stored(column + 1, y));
    if WRAPS && is_at_a_side(column) {
        return window | wrapped(column, y);
    }
    return window;
}

// Nothing is born outside a box.
fn confined(window: BitWindow, on_grid: BitWindow, y: i32) -> BitWindow {
    return select(window & on_grid & BitWindow(row_mask(y)), window, WRAPS);
}

fn store(column: i32, y: i32, ends: vec2<i32>, window: BitWindow) {
    if column < slab.columns && y >= ends.x && y < ends.y {
        next[y * slab.columns + column] = window;
    }
}

// Every index into `rows` is written out, so that no compiler has a reason to move it out of registers.
@compute @workgroup_size(ACROSS, DOWN)
fn advance(
    @builtin(workgroup_id) group: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_id) thread: vec3<u32>,
    @builtin(local_invocation_index) slot: u32,
) {
    let column = column_of(group, groups, thread);
    let first = i32(group.y) * GROUP_ROWS;
    let y = first - MARGIN + 8 * i32(thread.y);
    let on_grid = first_cells(slab.width - left_of(column)) & ~first_cells(-left_of(column));

    var rows: array<BitWindow, 8>;
    if !is_at_a_side(column) && y >= 0 && y + 8 <= slab.rows {
        let at = y * slab.columns + column;
        let down = slab.columns;
        rows = array(
            load_inland(at), load_inland(at + down), load_inland(at + 2 * down), load_inland(at + 3 * down),
            load_inland(at + 4 * down), load_inland(at + 5 * down), load_inland(at + 6 * down),
            load_inland(at + 7 * down),
        );
    } else {
        for (var i = 0; i < 8; i++) {
            let row = load_anywhere(column, y + i);
            rows = array(rows[1], rows[2], rows[3], rows[4], rows[5], rows[6], rows[7], row);
        }
    }

    for (var generation = 0u; generation < stride.generations; generation++) {
        let half = generation % 2u * THREADS;
        firsts[half + slot] = rows[0];
        lasts[half + slot] = rows[7];
        workgroupBarrier();
        let north = row_of(lasts[half + (slot + THREADS - u32(ACROSS)) % THREADS]);
        let south = row_of(firsts[half + (slot + u32(ACROSS)) % THREADS]);
        let r = array(
            row_of(rows[0]), row_of(rows[1]), row_of(rows[2]), row_of(rows[3]),
            row_of(rows[4]), row_of(rows[5]), row_of(rows[6]), row_of(rows[7]),
        );
        let odd = (generation + stride.odd) % 2u == 1u;
        let a = next_two(north, r[0], r[1], r[2], odd);
        let b = next_two(r[1], r[2], r[3], r[4], odd);
        let c = next_two(r[3], r[4], r[5], r[6], odd);
        let d = next_two(r[5], r[6], r[7], south, odd);
        rows = array(
            confined(a[0], on_grid, y), confined(a[1], on_grid, y + 1),
            confined(b[0], on_grid, y + 2), confined(b[1], on_grid, y + 3),
            confined(c[0], on_grid, y + 4), confined(c[1], on_grid, y + 5),
            confined(d[0], on_grid, y + 6), confined(d[1], on_grid, y + 7),
        );
    }

    let own = on_grid & BitWindow(OWN_BITS);
    let ends = vec2(first, min(first + GROUP_ROWS, slab.rows));
    store(column, y, ends, rows[0] & own);
    store(column, y + 1, ends, rows[1] & own);
    store(column, y + 2, ends, rows[2] & own);
    store(column, y + 3, ends, rows[3] & own);
    store(column, y + 4, ends, rows[4] & own);
    store(column, y + 5, ends, rows[5] & own);
    store(column, y + 6, ends, rows[6] & own);
    store(column, y + 7, ends, rows[7] & own);
}
