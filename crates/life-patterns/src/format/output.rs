//! What the writers share.

use std::io::{self, Write};

use life_model::cells::{Cells, LEAF_LEVEL};
use life_model::error::Result;
use life_model::memory::Budget;
use life_model::rect::Rect;

use crate::pattern::Pattern;

/// How a comment that names the author starts, where the format has no tag for one.
pub(super) const AUTHOR: &str = "Author: ";
/// Golly takes what is past 10,000 bytes of a line for a new line, which would turn a comment into cells.
const MAX_COMMENT_BYTES: usize = 9_000;

/// The cells in a tree that can be walked in bands. A small one is also lined up with `frame`'s corner.
pub(super) fn framed(cells: &Cells, frame: &Rect) -> Result<Cells> {
    let level = frame.width.bits().max(frame.height.bits()).max(LEAF_LEVEL.into()) as u32;
    if cells.root.blocks() > 16 && cells.level <= 100 {
        return Ok(cells.clone());
    }
    let root = cells.window(&frame.x, &frame.y, level, &mut Budget::default())?;
    Ok(Cells::new(root, level, frame.x.clone(), frame.y.clone()))
}

/// The name and the comments, in lines that are short enough for every reader.
pub(super) fn comment_lines(pattern: &Pattern) -> (Option<&str>, Vec<&str>) {
    let texts = pattern.name().into_iter().chain(pattern.comments().iter().map(String::as_str));
    let mut lines = Vec::from_iter(texts.flat_map(short_pieces));
    (pattern.name().map(|_| lines.remove(0)), lines)
}

/// A line of text in one or more pieces, each of which Golly reads whole.
pub(super) fn short_pieces(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let (piece, more) = text.split_at(text.floor_char_boundary(MAX_COMMENT_BYTES));
        rest = (!more.is_empty()).then_some(more);
        Some(piece)
    })
}

/// The `#N`, `#O` and `#C` lines of RLE and macrocell.
pub(super) fn write_tagged_comments(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    let (name, comments) = comment_lines(pattern);
    name.iter().try_for_each(|name| writeln!(out, "#N {name}"))?;
    comments.into_iter().try_for_each(|comment| match comment.strip_prefix(AUTHOR) {
        Some(author) => writeln!(out, "#O {author}"),
        None if comment.is_empty() => writeln!(out, "#C"),
        None => writeln!(out, "#C {comment}"),
    })
}
