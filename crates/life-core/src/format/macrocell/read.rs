//! Reading macrocell. Each node of the file becomes one shared node of ours, so nothing is expanded.

use super::geometry::{TILE_LEVEL, root_corner};
use crate::error::{Error, Result};
use crate::format::draft::{Draft, Placement};
use crate::format::input::characters::{after, excerpt, trim_start};
use crate::format::input::pasted::is_prose;
use crate::format::parser::{Parser, Progress, split_tag, unexpected};
use crate::memory::Budget;
use crate::pattern::{BRANCH_BYTES, Cells, LEAF_BYTES, LEAF_LEVEL, Quad, check_level};

pub(in crate::format) struct Reader {
    /// Node 0 is the empty square of any level.
    nodes: Vec<Node>,
    /// The numbers of the quarters of each square between a tile and one of our leaves.
    quarters: Vec<[u32; 4]>,
    /// The squares from the size of our leaves up.
    quads: Vec<Quad>,
    budget: Budget,
    has_timeline: bool,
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

/// A leaf of ours, as bytes.
type Canvas = [[u8; 8]; 64];

impl Reader {
    pub fn new(budget: Budget) -> Self {
        Self {
            nodes: vec![Node { level: 0, is_used: true, content: 0 }],
            quarters: Vec::new(),
            quads: Vec::new(),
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
            let mut cell =
                |index: usize| draft.is_alive(children[index].try_into().unwrap_or(u32::MAX)).map(u64::from);
            return Ok((level, cell(0)? | cell(1)? << 1 | cell(2)? << 8 | cell(3)? << 9));
        }
        for child in children {
            self.adopt(child, level)?;
        }
        let children = children.map(|child| child as u32);
        let content = |child: u32| self.nodes[child as usize].content;
        let (quad, bytes) = match level {
            ..=TILE_LEVEL => {
                let ([nw, ne, sw, se], half) = (children.map(content), 1 << (level - 1));
                return Ok((level, nw | ne << half | (sw | se << half) << (8 * half)));
            }
            _ if level < LEAF_LEVEL => {
                return Ok((level, push(&mut self.quarters, children, &mut self.budget)?));
            }
            LEAF_LEVEL => (leaf(|canvas| self.paint_quarters(children, level, 0, 0, canvas)), LEAF_BYTES),
            _ => {
                let quad = |child| {
                    if child == 0 { Quad::Empty } else { self.quads[content(child) as usize].clone() }
                };
                (Quad::branch(children.map(quad)), BRANCH_BYTES)
            }
        };
        self.budget.charge(bytes, "the pattern")?;
        Ok((level, push(&mut self.quads, quad, &mut self.budget)?))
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
    fn paint(&self, node: Node, x: usize, y: usize, canvas: &mut Canvas) {
        if u32::from(node.level) > TILE_LEVEL {
            return self.paint_quarters(
                self.quarters[node.content as usize],
                node.level.into(),
                x,
                y,
                canvas,
            );
        }
        canvas[8 * y..][..8]
            .iter_mut()
            .zip(node.content.to_le_bytes())
            .for_each(|(row, cells)| row[x] = cells);
    }

    fn paint_quarters(&self, quarters: [u32; 4], level: u32, x: usize, y: usize, canvas: &mut Canvas) {
        let half = 1 << (level - 1 - TILE_LEVEL);
        for (index, quarter) in quarters.into_iter().enumerate().filter(|&(_, quarter)| quarter != 0) {
            self.paint(self.nodes[quarter as usize], x + index % 2 * half, y + index / 2 * half, canvas);
        }
    }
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
            return Ok(());
        }
        match split_tag(line) {
            (b'R' | b'r', rule) => draft.set_rule(rule)?,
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
            draft.warn(format!(
                "the last node leaves out {unused} of the others, so the file may be cut short"
            ));
        }
        let level = u32::from(last.level);
        let root = match level {
            LEAF_LEVEL.. => self.quads[last.content as usize].clone(),
            _ => leaf(|canvas| self.paint(*last, 0, 0, canvas)),
        };
        let (x, y) = root_corner(level);
        Ok((Cells::new(root, level.max(LEAF_LEVEL), x, y), Placement::Absolute))
    }
}
