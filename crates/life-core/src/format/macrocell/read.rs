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
    budget: Budget,
    has_timeline: bool,
}

struct Node {
    level: u32,
    is_used: bool,
    content: Content,
}

enum Content {
    /// Up to 8×8 cells, from the top-left corner of a tile.
    Tile(u64),
    /// The numbers of the quarters, for a square between a tile and one of our leaves.
    Quarters([u32; 4]),
    Quad(Quad),
}

/// A leaf of ours, as bytes.
type Canvas = [[u8; 8]; 64];

impl Reader {
    pub fn new(budget: Budget) -> Self {
        Self {
            nodes: vec![Node { level: 0, is_used: true, content: Content::Tile(0) }],
            budget,
            has_timeline: false,
        }
    }

    fn branch(&mut self, line: &[u8], draft: &mut Draft) -> Result<(u32, Content)> {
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
            return Ok((level, Content::Tile(cell(0)? | cell(1)? << 1 | cell(2)? << 8 | cell(3)? << 9)));
        }
        for child in children {
            self.adopt(child, level)?;
        }
        let children = children.map(|child| child as u32);
        let content = |child: u32| &self.nodes[child as usize].content;
        Ok((
            level,
            match level {
                ..=TILE_LEVEL => {
                    let tile = |child| if let Content::Tile(tile) = content(child) { *tile } else { 0 };
                    let ([nw, ne, sw, se], half) = (children.map(tile), 1 << (level - 1));
                    Content::Tile(nw | ne << half | (sw | se << half) << (8 * half))
                }
                _ if level < LEAF_LEVEL => Content::Quarters(children),
                LEAF_LEVEL => {
                    self.budget.charge(LEAF_BYTES, "the pattern")?;
                    Content::Quad(self.leaf(&Content::Quarters(children), level))
                }
                _ => {
                    let quad = |child| {
                        if let Content::Quad(quad) = content(child) { quad.clone() } else { Quad::Empty }
                    };
                    let quarters = children.map(quad);
                    self.budget.charge(BRANCH_BYTES, "the pattern")?;
                    Content::Quad(Quad::branch(quarters))
                }
            },
        ))
    }

    /// Checks that `child` can be a quarter of a node of `level`.
    #[inline]
    fn adopt(&mut self, child: u64, level: u32) -> Result<()> {
        match u32::try_from(child).ok().and_then(|child| self.nodes.get_mut(child as usize)) {
            Some(node) if (child == 0) | (node.level == level - 1) => {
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

    /// A leaf of ours with a square of at most its size in the top-left corner.
    fn leaf(&self, content: &Content, level: u32) -> Quad {
        let mut canvas = [[0; 8]; 64];
        self.paint(content, level, 0, 0, &mut canvas);
        Quad::leaf(canvas.map(u64::from_le_bytes))
    }

    /// `x` and `y` count tiles.
    fn paint(&self, content: &Content, level: u32, x: usize, y: usize, canvas: &mut Canvas) {
        match content {
            Content::Tile(tile) => {
                canvas[8 * y..][..8]
                    .iter_mut()
                    .zip(tile.to_le_bytes())
                    .for_each(|(row, cells)| row[x] = cells);
            }
            Content::Quarters(children) => {
                let half = 1 << (level - 1 - TILE_LEVEL);
                for (index, &child) in children.iter().enumerate().filter(|(_, child)| **child != 0) {
                    let (x, y) = (x + index % 2 * half, y + index / 2 * half);
                    self.paint(&self.nodes[child as usize].content, level - 1, x, y, canvas);
                }
            }
            Content::Quad(_) => unreachable!("levels were checked"),
        }
    }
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
            [b'.' | b'*' | b'$' | b'\\', ..] => (TILE_LEVEL, Content::Tile(tile(line)?)),
            [b'[', rest @ ..] if self.nodes.len() == 1 && after(rest, "M2]").is_some() => {
                return Ok(Progress::Header);
            }
            _ => self.branch(line, draft)?,
        };
        // Twice, because the list doubles as it grows.
        self.budget.charge(2 * size_of::<Node>() as u64, "the pattern")?;
        self.nodes.push(Node { level, is_used: false, content });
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
        let root = match &last.content {
            Content::Quad(quad) => quad.clone(),
            small => self.leaf(small, last.level),
        };
        let (x, y) = root_corner(last.level);
        Ok((Cells { root, level: last.level.max(LEAF_LEVEL), x, y }, Placement::Absolute))
    }
}
