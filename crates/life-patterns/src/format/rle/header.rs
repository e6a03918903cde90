//! The line `x = 3, y = 3, rule = B3/S23`, in any case, spacing and order.

use super::find::is_runs_of_states;
use crate::format::input::characters::plain;
use crate::format::input::pasted::unwrap;
use crate::format::parser::is_integer;

const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

#[derive(Default)]
pub(in crate::format) struct Header<'a> {
    /// A size that is negative or no number is 0.
    pub width: Option<u64>,
    pub height: Option<u64>,
    pub rule: Option<&'a str>,
    /// How much of the line it takes up.
    pub length: usize,
}

/// A word and the `=` or `:` after it.
struct Key {
    name: String,
    start: usize,
    /// Where its value starts.
    end: usize,
}

impl<'a> Header<'a> {
    /// The header that starts this line of ASCII.
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        line.trim_ascii_start().first().filter(|first| b"xXyYrR".contains(first))?;
        let line = as_text(line)?;
        let mut key = next_key(line, 0, false).filter(|key| line[..key.start].trim().is_empty())?;
        // `Rule: Life` is a title.
        if !matches!((&*key.name, &line[key.end - 1..key.end]), ("x", _) | ("y" | "rule", "=")) {
            return None;
        }
        let mut header = Self::default();
        loop {
            let is_rule = key.name == "rule";
            let next = next_key(line, key.end, is_rule);
            let rest = &line[key.end..next.as_ref().map_or(line.len(), |next| next.start)];
            let value = if is_rule { rule_text(rest) } else { first_word(rest) };
            match &*key.name {
                "x" => header.width = Some(size(value)),
                "y" => header.height = Some(size(value)),
                "rule" => {
                    header.rule = Some(value.trim_matches(|c| SEPARATORS.contains(&c) || "\"'.".contains(c)))
                }
                _ => {}
            }
            header.length = line.len() - line[key.end + value.len()..].trim_start_matches(SEPARATORS).len();
            // A key beyond the start of the body or of a remark is not the header's.
            match next.filter(|_| !rest.contains(['$', '!', '#', '('])) {
                Some(next) => key = next,
                None => return Some(header),
            }
        }
    }

    /// Whether a rule comes back from a header as it was spelled, but for letters outside ASCII.
    pub fn can_hold(rule: &str) -> bool {
        let line = format!("rule = {rule}");
        let line = plain(unwrap(line.as_bytes()).text.unwrap_or_default());
        Header::parse(&line)
            .and_then(|header| header.rule)
            .is_some_and(|read| read.as_bytes() == &*plain(rule.as_bytes()))
    }

    /// A header with both sizes, anywhere on a line, and its column.
    pub fn find(line: &'a [u8]) -> Option<(usize, Self)> {
        let column = next_key(as_text(line)?, 0, false)?.start;
        let header = Self::parse(&line[column..])?;
        (header.width.is_some() && header.height.is_some()).then_some((column, header))
    }
}

fn as_text(line: &[u8]) -> Option<&str> {
    str::from_utf8(line).ok().filter(|text| text.is_ascii())
}

/// A MAP rule may end in `==`, so a key that follows a rule needs a separator before it.
fn next_key(line: &str, from: usize, follows_rule: bool) -> Option<Key> {
    line[from..].match_indices(['=', ':']).find_map(|(at, sign)| {
        let with_name = line[from..from + at].trim_end();
        let before = with_name.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let is_apart = before.ends_with(SEPARATORS) && !before.trim_end().is_empty();
        let name = with_name[before.len()..].to_ascii_lowercase().replace("rules", "rule");
        let is_key = if sign == "=" { !name.is_empty() } else { matches!(&*name, "x" | "y" | "rule") };
        (is_key && (is_apart || !follows_rule)).then(|| Key {
            name,
            start: from + before.len(),
            end: from + at + 1,
        })
    })
}

/// The text as far as the end of its first word.
fn first_word(text: &str) -> &str {
    let start = text.len() - text.trim_start().len();
    &text[..text[start..].find(SEPARATORS).map_or(text.len(), |length| start + length)]
}

fn size(value: &str) -> u64 {
    let value = value.trim();
    let is_huge = is_integer(value.as_bytes()) && !value.starts_with('-');
    value.parse().unwrap_or(if is_huge { u64::MAX } else { 0 })
}

/// A rule may have blanks in it, so it runs as far as a remark or the body.
fn rule_text(text: &str) -> &str {
    let is_past_rule = |word: &str| {
        let is_runs =
            word.contains('o') && word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o'));
        // No rule is this long without a comma or a slash, and no MAP has a dot.
        let is_states = word.len() > 30 && word.contains('.') && is_runs_of_states(word.as_bytes());
        let is_remark = word.starts_with(['#', '(']) || word.starts_with("//") && !is_generations(word, text);
        is_runs || is_states || is_remark || word.contains(['$', '!'])
    };
    let words = text.split_inclusive([' ', '\t']).take_while(|word| !is_past_rule(word.trim_end()));
    &text[..words.map(str::len).sum()]
}

/// Whether a word that starts with `//` is a rule such as `//5`, whose two lists are empty.
fn is_generations(word: &str, rule: &str) -> bool {
    let states = word[2..].trim_start_matches(['C', 'c', 'G', 'g']);
    rule.trim_start().starts_with(word) && states.starts_with(|c: char| c.is_ascii_digit())
}
