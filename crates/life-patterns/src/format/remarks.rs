//! The lines that may stand around cells: words, comments, a size and borders.
//!
//! **Every other line is cells, and is read as that or refused.** So no test here may pass a row, even one with a
//! wrong character or in symbols of its own. All take [`plain`](super::input::characters::plain) text.

use life_model::rule::Rule;

use super::field::Field;
use super::input::characters::{after, decode, is_blank, is_dead_mark, is_live_mark, trim};

/// Whether a line is a title or a remark.
pub(super) fn is_words(line: &[u8]) -> bool {
    let line = trim(line);
    // One wrong character makes only one such letter, and WireWorld's `tH` has no third.
    let is_word = |letters: &[u8]| {
        distinct(letters.iter()) >= 3 && distinct(letters.iter().filter(|c| !b"boxOX".contains(c))) >= 2
    };
    if line.starts_with(b".") || !line.split(|c| !c.is_ascii_alphabetic()).any(is_word) {
        return false;
    }
    let parts =
        Vec::from_iter(line.split(|&c| is_blank(c) || b",;|[]()".contains(&c)).filter(|p| !p.is_empty()));
    let values = parts.iter().filter(|part| matches!(Field::parse(part), Field::Number(_) | Field::Truth(_)));
    let is_drawn = |part: &[u8]| part.len() > 1 && is_row(part) && part.iter().any(|&c| is_live_mark(c));
    let has_row = match parts[..] {
        [part] => 2 * part.iter().filter(|&&c| is_mark(c) || c == b'0' || c == b'1').count() > part.len(),
        // `*** Glider ***` is a title, and `OO. the top` a row.
        [first, .., last] => first != last && (is_drawn(first) || is_drawn(last)),
        [] => false,
    };
    let is_position = parts.len() > 2 && parts[..2].iter().all(|part| Field::parse(part).number().is_some());
    !has_row && !is_position && 2 * values.count() <= parts.len()
}

/// The same where capitals, and `p` to `z`, may be states.
#[inline]
pub(super) fn is_words_among_states(line: &[u8]) -> bool {
    let is_telling = |c: u8| (c == b'a') | (c.wrapping_sub(b'c') <= b'n' - b'c');
    line.iter().fold(false, |found, &c| found | is_telling(c)) && is_words(line)
}

/// Whether a line that is no comment may stand above or below cells of this many `states`.
pub(super) fn is_title(line: &[u8], states: u16) -> bool {
    // MATLAB prints `X =` above a matrix.
    let is_name =
        trim(line).strip_suffix(b" =").is_some_and(|name| name.iter().all(u8::is_ascii_alphanumeric));
    is_name || if states > 2 { is_words_among_states(line) } else { is_words(line) }
}

/// Whether a line is a comment, where `#` may also be a cell.
pub(super) fn is_comment(line: &[u8]) -> bool {
    match trim(line) {
        [b'!', ..] => true,
        line if is_sheet_error(line) => false,
        line @ [b'#' | b'%', text @ ..] => {
            let signs = text.iter().filter(|&&c| c.is_ascii_alphanumeric() && c != b'0' && !is_mark(c));
            is_words(text) || line.iter().take(3).any(|&c| is_blank(c)) && signs.count() >= 2
        }
        _ => false,
    }
}

/// Parts a comment such as `#N Glider` into its one-letter tag and its text. Without one the tag is 0.
pub(super) fn split_tag(line: &str) -> (u8, &str) {
    let mut after_hash = line.chars().skip(1);
    let tag = match (after_hash.next(), after_hash.next().unwrap_or(' ')) {
        (Some(tag), next) if tag.is_ascii_alphabetic() && next.is_whitespace() => tag as u8,
        (Some(tag @ ('C' | 'D' | 'N' | 'O')), next) if !next.is_lowercase() => tag as u8,
        (Some(tag @ ('G' | 'P' | 'R' | 'r')), next) if next.is_ascii_digit() || "-/B".contains(next) => {
            tag as u8
        }
        _ => 0,
    };
    let text = &line[if tag == 0 { 1 } else { 2 }..];
    (tag, text.strip_prefix(char::is_whitespace).unwrap_or(text))
}

/// Whether a line starts with what a spreadsheet shows for a failed formula, which only looks like a comment.
pub(super) fn is_sheet_error(line: &[u8]) -> bool {
    let errors = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
    errors.iter().any(|error| line.starts_with(error.as_bytes()))
}

/// Whether a line is like `+---+---+`. It is a border only if no row is drawn in those signs.
pub(super) fn is_border(line: &[u8]) -> bool {
    line.iter().all(|&c| is_blank(c) || b"-=+|:".contains(&c))
        && line.windows(2).any(|p| p == b"--" || p == b"==")
}

/// The numbers of a line such as `20 30`, `20,30` or `20x30`, which may also give a count of generations or the like.
pub(super) fn sizes(line: &[u8]) -> Option<Vec<u64>> {
    let words = line.split(|c| b" \t,;xX\"".contains(c)).filter(|word| !word.is_empty());
    let size = |word: &[u8]| decode(word).parse().ok().filter(|_| matches!(word[0], b'1'..=b'9'));
    let sizes: Vec<u64> = words.take(5).map(size).collect::<Option<_>>()?;
    let crosses = line.iter().filter(|c| b"xX".contains(c)).count();
    (sizes.len() <= 4 && crosses < sizes.len() && sizes.iter().any(|&size| size > 1)).then_some(sizes)
}

/// The rule that a title or comment such as `Rule: B36/S23` states, even if it has a fault.
pub(super) fn stated_rule(line: &[u8]) -> Option<String> {
    let start = line.iter().position(|&c| !is_blank(c) && !b"#!%".contains(&c))?;
    let rule = after(&line[start..], "rule").filter(|rest| matches!(rest, [b' ' | b':' | b'=', ..]))?;
    let rule = decode(rule).trim_matches([' ', ':', '=', '"', '\'', ';']).to_owned();
    (rule.parse::<Rule>().is_ok() || rule.contains('/') && !rule.contains(' ')).then_some(rule)
}

/// Whether a line has nothing but marks and blanks.
pub(super) fn is_row(line: &[u8]) -> bool {
    line.iter().all(|&c| is_mark(c) || is_blank(c))
}

/// Whether a line that stands apart from a pattern looks like the cells of another.
pub(super) fn has_cells(line: &[u8]) -> bool {
    let line = trim(line);
    let is_numbers = line.iter().all(|c| c.is_ascii_digit() || b" \t,;-()[]".contains(c))
        && line.iter().filter(|c| c.is_ascii_digit()).count() > 1;
    let has_runs = line.split(|&c| is_blank(c)).any(|word| word.contains(&b'$') && word.ends_with(b"!"));
    is_numbers || has_runs || is_row(line) && line.iter().any(|&c| is_live_mark(c))
}

fn is_mark(c: u8) -> bool {
    is_live_mark(c) || is_dead_mark(c)
}

fn distinct<'a>(letters: impl Iterator<Item = &'a u8>) -> u32 {
    letters.fold(0u64, |seen, letter| seen | 1 << (letter - b'A')).count_ones()
}
