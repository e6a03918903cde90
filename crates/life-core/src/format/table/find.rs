//! Finds a table in the first lines of a file.

use super::excerpt::Excerpt;
use super::layout::{Table, Wanted};
use super::split::{Rows, Syntax};

/// Where two make as much sense, the earlier wins. So `1,0;0,0` has decimal commas.
const SYNTAXES: [Syntax; 10] = [
    Syntax::Literal(Rows::Brackets),
    Syntax::Literal(Rows::Strings),
    Syntax::Literal(Rows::Lines),
    Syntax::Separated(b'\t'),
    Syntax::Separated(b';'),
    Syntax::Separated(b'|'),
    Syntax::Separated(b','),
    Syntax::Separated(b':'),
    Syntax::Separated(b' '),
    Syntax::Packed,
];

/// The table in `head`, which is the whole file if `is_whole`. Its cells may have this many `states`.
pub(in crate::format) fn find(head: &[u8], is_whole: bool, wanted: Wanted, states: u16) -> Option<Table> {
    let best = |unwraps| {
        let tables = SYNTAXES.into_iter().filter(|&syntax| could_be(syntax, head)).filter_map(|syntax| {
            let excerpt = Excerpt::new(head, is_whole, syntax, unwraps, states);
            let is_literal = matches!(syntax, Syntax::Literal(_));
            excerpt.table(wanted).filter(|table| table.good_rows > 1 || !is_literal || is_bare_literal(head))
        });
        tables.reduce(|best, table| if table.rank() > best.rank() { table } else { best })
    };
    match best(false) {
        Some(table) if table.is_sound && table.good_rows > 1 => Some(table),
        as_it_stands => {
            best(true).into_iter().chain(as_it_stands).max_by_key(|table| (table.rank(), table.is_sound))
        }
    }
}

fn could_be(syntax: Syntax, head: &[u8]) -> bool {
    match syntax {
        Syntax::Literal(_) => memchr::memchr3(b'[', b'(', b'{', head).is_some(),
        Syntax::Separated(b' ') | Syntax::Packed => true,
        Syntax::Separated(separator) => memchr::memchr(separator, head).is_some(),
    }
}

/// One bracketed row is a table only if it is not part of a sentence.
fn is_bare_literal(head: &[u8]) -> bool {
    matches!(head.trim_ascii_start(), [b'[' | b'(' | b'{', ..]) || head.starts_with(b"array(")
}
