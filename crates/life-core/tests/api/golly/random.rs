//! Random rules, grids and rule files, in the spellings that Golly 3.3 knows.

use fastrand::Rng;

fn digits(rng: &mut Rng, most: u8) -> String {
    (0..=most)
        .filter(|&count| rng.u8(..) < if count == 0 { 60 } else { 100 })
        .map(|count| count.to_string())
        .collect()
}

fn isotropic_list(rng: &mut Rng) -> String {
    let letters = ["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"];
    let mut list = digits(rng, 0);
    for (count, letters) in (1..).zip(letters) {
        let some: String = letters.chars().filter(|_| rng.bool()).collect();
        if !some.is_empty() && some.len() < letters.len() {
            list += &format!("{count}{}{some}", if rng.bool() { "-" } else { "" });
        }
    }
    list + if rng.bool() { "8" } else { "" }
}

pub fn two_state_rule(rng: &mut Rng) -> String {
    let map = |rng: &mut Rng, length| {
        let start: String = (1..length).map(|_| rng.alphanumeric()).collect();
        start + rng.choice(["A", "Q", "g", "w"]).unwrap()
    };
    match rng.u8(0..10) {
        0 => "B3/S23".into(),
        1 | 2 => format!("B{}/S{}", digits(rng, 8), digits(rng, 8)),
        3 => format!("B{}/S{}H", digits(rng, 6), digits(rng, 6)),
        4 => format!("B{}/S{}V", digits(rng, 4), digits(rng, 4)),
        5 | 6 => format!("B{}/S{}", isotropic_list(rng), isotropic_list(rng)),
        7 => format!("W{}", 2 * rng.u8(0..128)),
        // Golly's two-state engines read the hexagonal MAP in another order than it documents.
        8 => format!("MAP{}", map(rng, 6)),
        _ => format!("MAP{}", map(rng, 86)),
    }
}

pub fn grid(rng: &mut Rng, width: u64, height: u64) -> String {
    let shift = rng.i32(-5..=5);
    match rng.u8(0..14) {
        0 => format!(":P{width},{height}"),
        1 => format!(":T{width},{height}"),
        2 => format!(":T{width}{shift:+},{height}"),
        3 => format!(":T{width},{height}{shift:+}"),
        4 => format!(":{}0,{height}", if rng.bool() { 'T' } else { 'P' }),
        5 => format!(":{}{width},0", if rng.bool() { 'T' } else { 'P' }),
        6 => format!(":K{width}*{shift:+},{height}"),
        7 => format!(":K{width},{height}*{shift:+}"),
        8 => format!(":K{width},{height}"),
        9 => format!(":C{width},{height}"),
        10 => format!(":S{}", width.max(height)),
        _ => String::new(),
    }
}

pub fn generations_rule(rng: &mut Rng, states: u16) -> String {
    let (survival, birth, suffix) = match rng.u8(0..5) {
        0 => (digits(rng, 6), digits(rng, 6), "H"),
        1 => (digits(rng, 4), digits(rng, 4), "V"),
        2 => (isotropic_list(rng), isotropic_list(rng), ""),
        _ => (digits(rng, 8), digits(rng, 8), ""),
    };
    format!("{survival}/{}/{states}{suffix}", birth.trim_start_matches('0'))
}

/// Its bounds lie about where the totals of a soup do.
pub fn larger_than_life_rule(rng: &mut Rng, range: u32, states: u16) -> String {
    let (shape, size) = match rng.u8(0..3) {
        0 => ('M', 4 * range * (range + 1)),
        1 => ('N', 2 * range * (range + 1)),
        _ => ('C', 3 * range * (range + 1)),
    };
    let mut bounds = || {
        let least = rng.u32(1..=size / 3);
        format!("{least}..{}", least + rng.u32(..=size / 3))
    };
    let (survival, birth) = (bounds(), bounds());
    format!("R{range},C{states},M{},S{survival},B{birth},N{shape}", rng.u8(0..2))
}

/// A `@TABLE` section whose variables overlap, and are often bound.
pub fn table(rng: &mut Rng, states: u16) -> String {
    let square =
        ["none", "permute", "rotate4", "rotate4reflect", "reflect_horizontal", "rotate8", "rotate8reflect"];
    let hexagon = ["none", "permute", "rotate2", "rotate3", "rotate6", "rotate6reflect"];
    let (neighbourhood, neighbours, symmetries) = match rng.u8(0..7) {
        0 => ("oneDimensional", 2, &["none", "permute", "reflect"][..]),
        1 | 2 => ("vonNeumann", 4, &square[..5]),
        3 | 4 => ("hexagonal", 6, &hexagon[..]),
        _ => ("Moore", 8, &square[..]),
    };
    let symmetries = *rng.choice(symmetries).unwrap();
    let mut lines =
        vec![format!("@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetries}")];
    let list = |states: &[u16]| Vec::from_iter(states.iter().map(u16::to_string)).join(",");
    let mut all = Vec::from_iter(0..states);
    for name in ["a", "b", "c"] {
        rng.shuffle(&mut all);
        lines.push(format!("var {name}={{{}}}", list(&all[..rng.usize(1..=all.len().min(4))])));
    }
    lines.extend((0..=neighbours).map(|place| format!("var any{place}={{{}}}", list(&all))));
    for _ in 0..rng.u8(3..16) {
        // Golly spells out every order of the entries, so under `permute` they must be few.
        let most_variables = if symmetries == "permute" { 3 } else { neighbours };
        let mut entries = Vec::from_iter((0..=neighbours).map(|place| match rng.u8(0..8) {
            _ if place > most_variables => "0".into(),
            0 => rng.u16(..states).to_string(),
            1 | 2 => rng.choice(["a", "b", "c"]).unwrap().into(),
            _ => format!("any{place}"),
        }));
        let bound = rng.choice(&entries).unwrap().clone();
        // One entry is alive, so that empty space stays empty.
        let place = rng.usize(..=neighbours);
        entries[place] = rng.u16(1..states).to_string();
        let is_bound = rng.bool() && entries.contains(&bound);
        entries.push(if is_bound { bound } else { rng.u16(..states).to_string() });
        lines.push(entries.join(","));
    }
    lines.join("\n")
}

/// A `@TREE` section. The first node of each level is where only empty cells have been read.
pub fn tree(rng: &mut Rng, states: u16) -> String {
    let (neighbours, width) = (rng.choice([4, 8]).unwrap(), rng.u16(2..12));
    let (mut nodes, mut below) = (Vec::new(), 0..states);
    for level in 1..=neighbours + 1 {
        let first = nodes.len() as u16;
        for node in 0..if level > neighbours { 1 } else { width } {
            let entry = |state| if (node, state) == (0, 0) { below.start } else { rng.u16(below.clone()) };
            nodes.push(
                (0..states).map(entry).fold(level.to_string(), |line, entry| format!("{line} {entry}")),
            );
        }
        below = first..nodes.len() as u16;
    }
    let sizes = format!("num_states={states}\nnum_neighbors={neighbours}\nnum_nodes={}", nodes.len());
    format!("@TREE\n{sizes}\n{}", nodes.join("\n"))
}
