// Counts, bounds and hashes a slab.

// Everything starts at 0 and only grows, so the left and top are kept as their complements.
struct Measurement {
    population: atomic<u32>,
    hash: atomic<u32>,
    not_left: atomic<u32>,
    not_top: atomic<u32>,
    right: atomic<u32>,
    bottom: atomic<u32>,
}

@group(0) @binding(2) var<storage, read_write> total: Measurement;
var<workgroup> subtotal: Measurement;

fn sum(words: BitWindow) -> u32 {
    return words.x + words.y + words.z + words.w;
}

fn greatest(words: BitWindow) -> u32 {
    return max(max(words.x, words.y), max(words.z, words.w));
}

fn scrambled(words: BitWindow) -> BitWindow {
    let once = (words ^ (words >> BitWindow(16u))) * 0x9e3779b1u;
    return (once ^ (once >> BitWindow(15u))) * 0x85ebca77u;
}

@compute @workgroup_size(ACROSS, DOWN)
fn measure(
    @builtin(workgroup_id) group: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_id) thread: vec3<u32>,
    @builtin(local_invocation_index) slot: u32,
) {
    // Workgroup memory starts with whatever was there.
    if slot == 0u {
        atomicStore(&subtotal.population, 0u);
        atomicStore(&subtotal.hash, 0u);
        atomicStore(&subtotal.not_left, 0u);
        atomicStore(&subtotal.not_top, 0u);
        atomicStore(&subtotal.right, 0u);
        atomicStore(&subtotal.bottom, 0u);
    }
    workgroupBarrier();
    let column = column_of(group, groups, thread);
    let first = i32(group.y) * GROUP_ROWS;
    let end = select(0, min(first + GROUP_ROWS, slab.rows), column < slab.columns);
    var counts = BitWindow();
    var hashes = BitWindow();
    var shadow = BitWindow();
    var not_top = 0u;
    var bottom = 0u;
    for (var y = first + i32(thread.y); y < end; y += DOWN) {
        let index = y * slab.columns + column;
        let window = cells[index];
        if any(window != BitWindow()) {
            counts += countOneBits(window);
            hashes += scrambled(window ^ scrambled(BitWindow(0, 1, 2, 3) + 4u * u32(index)));
            shadow |= window;
            bottom = u32(slab.top + y);
            not_top = max(not_top, ~bottom);
        }
    }
    if any(shadow != BitWindow()) {
        let x = BitWindow(0, 1, 2, 3) + u32(left_of(column));
        let lives = shadow != BitWindow();
        atomicAdd(&subtotal.population, sum(counts));
        atomicAdd(&subtotal.hash, sum(hashes));
        atomicMax(&subtotal.not_left, greatest(select(BitWindow(), ~(x + 4u * firstTrailingBit(shadow)), lives)));
        atomicMax(&subtotal.not_top, not_top);
        atomicMax(&subtotal.right, greatest(select(BitWindow(), x + 4u * firstLeadingBit(shadow), lives)));
        atomicMax(&subtotal.bottom, bottom);
    }
    workgroupBarrier();
    if slot == 0u {
        atomicAdd(&total.population, atomicLoad(&subtotal.population));
        atomicAdd(&total.hash, atomicLoad(&subtotal.hash));
        atomicMax(&total.not_left, atomicLoad(&subtotal.not_left));
        atomicMax(&total.not_top, atomicLoad(&subtotal.not_top));
        atomicMax(&total.right, atomicLoad(&subtotal.right));
        atomicMax(&total.bottom, atomicLoad(&subtotal.bottom));
    }
}
