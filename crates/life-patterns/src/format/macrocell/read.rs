//! Reading macrocell. Each node of the file becomes one shared node of ours, so nothing is expanded.

use life_model::cells::{BRANCH_BYTES, Cells, LEAF_BYTES, LEAF_LEVEL, Quad, check_level, set_bits};
use life_model::error::{Error, Result};
use life_model::memory::Budget;

use super::geometry::{TILE_LEVEL, root_corner};
use crate::format::draft::{Draft, Placement};
use crate::format::embedded::{Embedded, LINE_TAG, PIECE_TAG};
use crate::format::input::characters::{after, excerpt, trim_start};
use crate::format::input::rule_file;
use crate::format::kind::Format;
use crate::format::parser::{Parser, Progress, unexpected};
use crate::format::remarks::{is_words_among_states as is_prose, split_tag};

pub(in crate::format) struct Reader {
    /// Node 0 is the empty square of any level.
    nodes: Vec<Node>,
    /// The numbers of the quarters of each square between a tile and one of our leaves.
    quarters: Vec<[u32; 4]>,
    /// The squares from the size of our leaves up.
    quads: Vec<Quad>,
    /// Each plane of the states, from when it is first needed. They share `quarters` with the live cells.
    planes: Vec<Plane>,
    budget: Budget,
    has_timeline: bool,
}

/// What the nodes hold in one bit plane. Those that are missing at the end of a list are empty.
#[derive(Default)]
struct Plane {
    /// The cells of each node up to the size of a tile, by its number.
    tiles: Vec<u64>,
    /// In step with the reader's own.
    quads: Vec<Quad>,
}

impl Plane {
    fn tile(&self, node: u32) -> u64 {
        self.tiles.get(node as usize).copied().unwrap_or(0)
    }
}

/// A file of random cells has 85 nodes for each of our leaves, and any may be referred to until the end. So
/// they are packed: a checkpoint should open in not much more memory than its run took.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Node {
    /// By the level: up to 8×8 cells from the top-left corner of a tile, or an index into `quarters` or `quads`.
    content: u64,
    level: u16,
    is_used: bool,
}

/// Adds `item` and gives its index. The list grows by a quarter at a time, since spare room is charged too.
fn push<T>(list: &mut Vec<T>, item: T, budget: &mut Budget) -> Result<u64> {
    if list.len() == list.capacity() {
        let more = list.len() / 4 + 16;
        budget.charge((more * size_of::<T>()) as u64, "the pattern")?;
        list.reserve_exact(more);
    }
    list.push(item);
    Ok(list.len() as u64 - 1)
}

/// Adds `item` at `index`, with empty ones before it as needed.
fn push_at<T: Default>(list: &mut Vec<T>, index: usize, item: T, budget: &mut Budget) -> Result<()> {
    while list.len() < index {
        push(list, T::default(), budget)?;
    }
    push(list, item, budget).map(drop)
}

/// A leaf of ours, as bytes.
type Canvas = [[u8; 8]; 64];

impl Reader {
    pub fn new(budget: Budget) -> Self {
        Self {
            nodes: vec![Node { level: 0, is_used: true, content: 0 }],
            quarters: Vec::new(),
            quads: Vec::new(),
            planes: Vec::new(),
            budget,
            has_timeline: false,
        }
    }

    /// The level and content of a node that is not an 8×8 tile.
    fn branch(&mut self, line: &[u8], draft: &mut Draft) -> Result<(u32, u64)> {
        let Some([level @ 1..=u64::MAX, children @ ..]) = numbers(line) else {
            return Err(Error::invalid(format!(
                "{} is not a node, which is a level and four numbers",
                excerpt(line)
            )));
        };
        let level = check_level(level)?;
        if level == 1 {
            let [nw, ne, sw, se] = children.map(|state| draft.cell(state));
            return Ok((level, self.four_cells([nw?, ne?, sw?, se?])?));
        }
        for child in children {
            self.adopt(child, level)?;
        }
        let children = children.map(|child| child as u32);
        let content = match level {
            ..=TILE_LEVEL => {
                for plane in &mut self.planes {
                    let tile = join(children.map(|child| plane.tile(child)), level);
                    push_at(&mut plane.tiles, self.nodes.len(), tile, &mut self.budget)?;
                }
                join(children.map(|child| self.content(child)), level)
            }
            _ if level < LEAF_LEVEL => push(&mut self.quarters, children, &mut self.budget)?,
            _ => self.add_quads(children, level)?,
        };
        Ok((level, content))
    }

    fn content(&self, node: u32) -> u64 {
        self.nodes[node as usize].content
    }

    /// Adds a 2×2 leaf to the planes, and gives its live cells.
    fn four_cells(&mut self, states: [u8; 4]) -> Result<u64> {
        let bits = states.map(|state| u64::from(state.saturating_sub(1)));
        for bit in set_bits(bits.iter().fold(0, |all, bits| all | bits)).map(|bit| bit as usize) {
            self.planes.resize_with(self.planes.len().max(bit + 1), Plane::default);
            let tile = join(bits.map(|bits| bits >> bit & 1), 1);
            push_at(&mut self.planes[bit].tiles, self.nodes.len(), tile, &mut self.budget)?;
        }
        Ok(join(states.map(|state| u64::from(state != 0)), 1))
    }

    /// Adds a square from the size of our leaves up, with its planes, and gives its index in `quads`.
    fn add_quads(&mut self, children: [u32; 4], level: u32) -> Result<u64> {
        let bytes = if level == LEAF_LEVEL { LEAF_BYTES } else { BRANCH_BYTES };
        for bit in 0..self.planes.len() {
            let plane = &self.planes[bit];
            let quad = self.quad(children, level, &plane.quads, &|node| plane.tile(node));
            self.budget.charge(if quad.is_empty() { 0 } else { bytes }, "the pattern")?;
            push_at(&mut self.planes[bit].quads, self.quads.len(), quad, &mut self.budget)?;
        }
        let quad = self.quad(children, level, &self.quads, &|node| self.content(node));
        self.budget.charge(bytes, "the pattern")?;
        push(&mut self.quads, quad, &mut self.budget)
    }

    /// The square with these quarters, in the layer that has these `quads` and tiles.
    fn quad(&self, children: [u32; 4], level: u32, quads: &[Quad], tile: &impl Fn(u32) -> u64) -> Quad {
        match level {
            LEAF_LEVEL => leaf(|canvas| self.paint_quarters(children, level, [0, 0], tile, canvas)),
            _ => Quad::branch(children.map(|child| self.existing(child, quads))),
        }
    }

    fn existing(&self, node: u32, quads: &[Quad]) -> Quad {
        quads.get(self.content(node) as usize).filter(|_| node != 0).cloned().unwrap_or_default()
    }

    /// The last node, in one layer.
    fn root(&self, quads: &[Quad], tile: &impl Fn(u32) -> u64) -> Quad {
        let last = self.nodes.len() as u32 - 1;
        match self.nodes[last as usize].level.into() {
            LEAF_LEVEL.. => self.existing(last, quads),
            _ => leaf(|canvas| self.paint(last, [0, 0], tile, canvas)),
        }
    }

    /// Checks that `child` can be a quarter of a node of `level`.
    #[inline]
    fn adopt(&mut self, child: u64, level: u32) -> Result<()> {
        match u32::try_from(child).ok().and_then(|child| self.nodes.get_mut(child as usize)) {
            Some(node) if (child == 0) | (u32::from(node.level) == level - 1) => {
                node.is_used = true;
                Ok(())
            }
            Some(node) => Err(Error::invalid(format!(
                "a node of level {level} needs children of level {}, but node {child} has level {}",
                level - 1,
                node.level
            ))),
            None => {
                Err(Error::invalid(format!("a node refers to node {child}, which is not defined above it")))
            }
        }
    }

    /// Paints a node that is smaller than our leaves. `x` and `y` count tiles.
    fn paint(&self, number: u32, [x, y]: [usize; 2], tile: &impl Fn(u32) -> u64, canvas: &mut Canvas) {
        let node = self.nodes[number as usize];
        if u32::from(node.level) > TILE_LEVEL {
            let quarters = self.quarters[node.content as usize];
            return self.paint_quarters(quarters, node.level.into(), [x, y], tile, canvas);
        }
        canvas[8 * y..][..8]
            .iter_mut()
            .zip(tile(number).to_le_bytes())
            .for_each(|(row, cells)| row[x] = cells);
    }

    fn paint_quarters(
        &self,
        quarters: [u32; 4],
        level: u32,
        [x, y]: [usize; 2],
        tile: &impl Fn(u32) -> u64,
        canvas: &mut Canvas,
    ) {
        let half = 1 << (level - 1 - TILE_LEVEL);
        for (index, quarter) in quarters.into_iter().enumerate().filter(|&(_, quarter)| quarter != 0) {
            self.paint(quarter, [x + index % 2 * half, y + index / 2 * half], tile, canvas);
        }
    }
}

/// The cells of a square up to the size of a tile, from those of its quarters.
fn join([nw, ne, sw, se]: [u64; 4], level: u32) -> u64 {
    let half = 1 << (level - 1);
    nw | ne << half | (sw | se << half) << (8 * half)
}

/// Takes a comment that is part of an embedded rule, and says whether it was.
fn rule_line(line: &str, draft: &mut Draft) -> Result<bool> {
    // An editor may have trimmed an empty line's tag.
    let whole = line.strip_prefix(LINE_TAG).or((line == LINE_TAG.trim_end()).then_some(""));
    let Some(text) = whole.or(line.strip_prefix(PIECE_TAG)).map(str::as_bytes) else { return Ok(false) };
    match &mut draft.rule.embedded {
        Some(embedded) => embedded.add(text, whole.is_none(), draft.budget)?,
        None if rule_file::is_start(text) => draft.rule.embedded = Some(Embedded::new(text, draft.line)),
        None => return Ok(false),
    }
    Ok(true)
}

fn leaf(paint: impl FnOnce(&mut Canvas)) -> Quad {
    let mut canvas = [[0; 8]; 64];
    paint(&mut canvas);
    Quad::leaf(canvas.map(u64::from_le_bytes))
}

fn tile(line: &[u8]) -> Result<u64> {
    let (mut tile, mut x, mut y) = (0, 0, 0);
    for &mark in line {
        match mark {
            b'.' => x += 1,
            b'*' if x < 8 && y < 8 => (tile, x) = (tile | 1 << (8 * y + x), x + 1),
            b'*' => return Err(Error::invalid("a leaf has a live cell beyond its 8 by 8")),
            b'$' => (x, y) = (0, y + 1),
            0..=b' ' | b'\\' => {}
            _ => return Err(unexpected(mark, line, "a leaf has only ., * and $")),
        }
    }
    Ok(tile)
}

/// The five numbers of a line. One that is too large saturates.
#[inline]
fn numbers(line: &[u8]) -> Option<[u64; 5]> {
    let (mut numbers, mut bytes) = ([0u64; 5], line.iter());
    for number in &mut numbers {
        *number = bytes
            .find(|&&byte| byte > b' ')
            .filter(|first| first.is_ascii_digit())
            .map(|first| first - b'0')?
            .into();
        for &byte in bytes.by_ref().take_while(|&&byte| byte > b' ') {
            *number = number.saturating_mul(10).saturating_add(char::from(byte).to_digit(10)?.into());
        }
    }
    bytes.all(|&byte| byte <= b' ').then_some(numbers)
}

impl Parser for Reader {
    fn is_prose(&self, line: &[u8]) -> bool {
        !matches!(trim_start(line), [b'0'..=b'9' | b'.' | b'$' | b'[', ..]) && is_prose(line)
    }

    fn comment(&mut self, line: &str, draft: &mut Draft) -> Result<()> {
        if line.starts_with("#FRAME") {
            self.has_timeline = true;
            draft.lose("its timeline");
            return Ok(());
        }
        if rule_line(line, draft)? {
            return Ok(());
        }
        match split_tag(line) {
            (b'R' | b'r', rule) => draft.set_rule(rule),
            (b'G' | b'g', generation) => draft.set_generation(generation)?,
            (tag, text) => draft.add_tagged(tag, text),
        }
        Ok(())
    }

    fn cells(&mut self, line: &[u8], draft: &mut Draft) -> Result<Progress> {
        let line = trim_start(line);
        let (level, content) = match line {
            [b'.' | b'*' | b'$' | b'\\', ..] => (TILE_LEVEL, tile(line)?),
            [b'[', rest @ ..] if self.nodes.len() == 1 && after(rest, "M2]").is_some() => {
                return Ok(Progress::Header);
            }
            _ => self.branch(line, draft)?,
        };
        push(&mut self.nodes, Node { level: level as u16, is_used: false, content }, &mut self.budget)?;
        Ok(Progress::Cells)
    }

    fn finish(self: Box<Self>, draft: &mut Draft) -> Result<(Cells, Placement)> {
        let [_, others @ .., last] = &self.nodes[..] else {
            return Ok((Cells::default(), Placement::Absolute));
        };
        // The format has no end mark, so this is the only sign of a file that was cut at a line end.
        let unused = others.iter().filter(|node| !node.is_used).count();
        if unused > 0 && !self.has_timeline {
            let cause =
                format!("the last node leaves out {unused} of the others, so the file may be cut short");
            draft.doubt(draft.line, cause, Format::Macrocell)?;
        }
        let level = u32::from(last.level);
        let root = self.root(&self.quads, &|node| self.content(node));
        let mut planes =
            Vec::from_iter(self.planes.iter().map(|plane| self.root(&plane.quads, &|node| plane.tile(node))));
        while planes.pop_if(|plane| plane.is_empty()).is_some() {}
        let (x, y) = root_corner(level);
        Ok((Cells { root, planes, level: level.max(LEAF_LEVEL), x, y }, Placement::Absolute))
    }
}
