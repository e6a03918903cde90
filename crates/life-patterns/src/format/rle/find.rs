//! Tells a body that has no header from words, numbers and pictures.

use crate::format::remarks::is_words_among_states;

/// Whether these lines start with a body.
pub(in crate::format) fn is_body<'a>(lines: impl IntoIterator<Item = &'a [u8]>) -> bool {
    let (mut body, mut has_end, mut count) = (Vec::new(), false, 0);
    for line in lines {
        let runs = before_end(line);
        if !could_be_runs(runs) || body.is_empty() && !could_start_body(runs) {
            break;
        }
        body.extend_from_slice(runs);
        count += 1;
        has_end = runs.len() < line.len();
        if has_end {
            break;
        }
    }
    // One wrong character must not join the rows of a drawing into one.
    let signs = [has_end, body.contains(&b'$'), body.iter().any(u8::is_ascii_digit)];
    is_convincing(&body, has_end) && (count == 1 || signs.into_iter().filter(|&sign| sign).count() > 1)
}

/// Whether a line starts a body even among words, where `3o` alone would not.
pub(in crate::format) fn starts_body(line: &[u8]) -> bool {
    memchr::memchr2(b'$', b'!', line).is_some() && is_body([line])
}

/// Whether a line is runs, even with a fault in them, which RLE's reader can best name.
pub(in crate::format) fn is_like_runs(line: &[u8]) -> bool {
    let has_run = line.windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic());
    has_run
        && line.iter().any(|byte| b"$!".contains(byte))
        && !line.contains(&b' ')
        && !is_words_among_states(line)
}

/// The line as far as the `!` that ends a body.
pub(in crate::format) fn before_end(line: &[u8]) -> &[u8] {
    line.split(|&byte| byte == b'!').next().unwrap_or_default()
}

/// Whether the text has states in capitals, and besides only counts, dots and `$`.
pub(in crate::format) fn is_runs_of_states(text: &[u8]) -> bool {
    let is_symbol = |at: usize| matches!(text[at], b'0'..=b'9' | b'.' | b'$') || is_state(&text[at..]);
    (0..text.len()).all(is_symbol) && text.iter().any(u8::is_ascii_uppercase)
}

/// Whether the text starts with a state's one or two letters.
fn is_state(text: &[u8]) -> bool {
    matches!(text, [b'A'..=b'X', ..] | [b'p'..=b'y', b'A'..=b'X', ..])
}

fn could_be_runs(text: &[u8]) -> bool {
    let is_symbol = |at: usize| b"0123456789boxyz?.$ \t\\".contains(&text[at]) || is_state(&text[at..]);
    let has_loose_number = text.windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] <= b' ');
    let has_rows = text.contains(&b'$');
    (0..text.len()).all(is_symbol) && (has_rows || !has_loose_number)
}

/// A first line in capitals or dots is a title or a picture, unless it has rows in it or is a full line of states.
fn could_start_body(runs: &[u8]) -> bool {
    let is_number = runs.iter().all(u8::is_ascii_digit);
    let has_only_plain_runs = runs.iter().all(|byte| b"0123456789bo \t".contains(byte));
    let has_rows = runs.contains(&b'$');
    let is_full_of_states =
        runs.len() >= 60 && is_runs_of_states(runs) && runs.iter().any(|byte| !b".OX".contains(byte));
    !is_number && (has_rows || has_only_plain_runs || is_full_of_states)
}

/// Whether the runs have something that a word such as `bob`, or a picture, would lack.
fn is_convincing(runs: &[u8], has_end: bool) -> bool {
    let has = |symbols: &[u8]| runs.iter().any(|byte| symbols.contains(byte));
    let has_rows = has(b"$");
    let has_count_or_end = has(b"123456789") || has_end;
    if has(b"o") {
        // A picture may have `$` too, for ten dead cells.
        let is_drawn_in_dots = has(b".") && !has(b"b");
        return has_count_or_end || has_rows && !is_drawn_in_dots;
    }
    let is_in_other_letters =
        (has(b"bABCOxyz") || has_end && is_runs_of_states(runs)) && has_rows && has_count_or_end;
    let is_empty_pattern = has(b"b") && has_end;
    is_in_other_letters || is_empty_pattern
}
