//! `@TREE`: three settings, and then a line for each node.

use super::diagram::{Diagram, Id};
use super::document::Section;
use crate::error::{Error, Result};
use crate::memory::Budget;
use crate::rule::text::{parse_states, quoted};
use crate::rule::tree::Tree;

const SETTINGS: [&str; 3] = ["num_states", "num_neighbors", "num_nodes"];

/// The cells that are read, from the root down. With four neighbours, the corners are left out.
const OFFSETS: [(i32, i32); 9] =
    [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];

pub(super) fn parse(section: &Section, budget: Budget) -> Result<Tree> {
    let mut lines = section.lines();
    let settings = section.settings(&mut lines, SETTINGS, '=')?;
    let states = settings[0].read(parse_states)?;
    let offsets = settings[1].read(|text| match text {
        "4" => Ok(&OFFSETS[4..]),
        "8" => Ok(&OFFSETS[..]),
        _ => Err(Error::invalid("num_neighbors must be 4 or 8")),
    })?;
    let mut nodes = Nodes {
        diagram: Diagram::new(states, budget),
        states,
        height: offsets.len() as u8,
        listed: Vec::new(),
    };
    let mut last_line = settings[2];
    for line in lines {
        line.read(|text| nodes.add(text))?;
        last_line = line;
    }
    settings[2].read(|text| match nodes.listed.len() {
        count if text.parse() == Ok(count) => Ok(()),
        count => Err(Error::invalid(format!("num_nodes is {}, but {count} are listed", quoted(text)))),
    })?;
    last_line.read(|_| match nodes.listed.last() {
        Some(&(height, root)) if height == nodes.height => nodes.diagram.into_tree(root, offsets),
        _ => {
            Err(Error::invalid(format!("the last node is the root, so it must be of level {}", nodes.height)))
        }
    })
}

struct Nodes {
    diagram: Diagram,
    states: u16,
    /// The root's. The file counts levels upward, from 1 for the nodes that hold states.
    height: u8,
    /// The height of each node of the file, and what it is in the diagram.
    listed: Vec<(u8, Id)>,
}

impl Nodes {
    fn add(&mut self, line: &str) -> Result<()> {
        let mut words = line.split_whitespace();
        let height =
            words.next().and_then(|word| word.parse().ok()).filter(|own| (1..=self.height).contains(own));
        let height = height.ok_or_else(|| {
            Error::invalid(format!("a node begins with its level, from 1 to {}", self.height))
        })?;
        let child = |word: &str| match (height, word.parse::<u32>()) {
            (1, Ok(state)) if state < self.states.into() => Ok(state),
            (1, _) => {
                Err(Error::invalid(format!("there is no state {} among {}", quoted(word), self.states)))
            }
            (_, Ok(node))
                if let Some(&(own, id)) = self.listed.get(node as usize)
                    && own == height - 1 =>
            {
                Ok(id)
            }
            _ => Err(Error::invalid(format!("{} is no earlier node of level {}", quoted(word), height - 1))),
        };
        let children = words.take(usize::from(self.states) + 1).map(child).collect::<Result<Vec<_>>>()?;
        if children.len() != usize::from(self.states) {
            return Err(Error::invalid(format!("a node has {} entries after its level", self.states)));
        }
        self.listed.push((height, self.diagram.node(self.height - height, children)?));
        Ok(())
    }
}
