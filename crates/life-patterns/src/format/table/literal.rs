//! Brackets as NumPy, Python, JavaScript, C and MATLAB write them, turned into JSON.
//!
//! This is no parser for any of those. It takes all three kinds of bracket alike, and sees through calls such as
//! `array(…)` and `np.int64(1)`. Lines stay where they are, and a `;` becomes a carriage return, which JSON takes for a blank.

use life_model::error::{Error, Result};

use crate::format::draft::Draft;
use crate::format::field::Field;
use crate::format::input::characters::{decode, excerpt, plain};
use crate::format::input::pasted::without_markup;
use crate::format::kind::Format;
use crate::format::remarks::{is_comment, is_title, is_words};
use crate::format::sample::Sample;

const OPENING: [char; 3] = ['[', '(', '{'];

/// The line where a value in brackets or a JSON string starts, if only remarks stand above it.
pub(in crate::format) fn find_brackets(samples: &[Sample], draft: &Draft) -> Option<u64> {
    for sample in samples {
        let line = decode(without_markup(sample.raw, &[">"]).text.unwrap_or_default());
        let is_drawn =
            draft.symbols.as_ref().is_some_and(|symbols| line.chars().all(|c| symbols.contains(c)));
        let is_string =
            line.starts_with('"') && line.contains("\\n") && serde_json::from_str::<String>(&line).is_ok();
        if (value(&line).is_some() || is_string) && !is_drawn {
            // Only JSON holds another format's text.
            let is_table =
                matches!(draft.named_format, None | Some(Format::Matrix | Format::Life106 | Format::Text));
            return (is_table || line.trim_start().starts_with(['{', '"'])).then_some(sample.number);
        } else if !is_remark(line.trim()) {
            return None;
        }
    }
    None
}

fn is_remark(line: &str) -> bool {
    let ascii = plain(line.as_bytes());
    line.is_empty() || line.starts_with("//") || line == "#" || is_comment(&ascii) || is_title(&ascii, 2)
}

/// The part of a line from where a value in brackets starts, after any `name =`.
fn value(line: &str) -> Option<&str> {
    let line = line.trim();
    let is_declaration =
        |name: &&str| !name.contains(['(', '{', '"', '#', '!']) && !name.starts_with(['[', '/']);
    let value =
        line.split_once('=').filter(|(name, _)| is_declaration(name)).map_or(line, |(_, value)| value.trim());
    let value = value.strip_prefix("new ").unwrap_or(value);
    let (name, rest) = value.split_at(value.find(OPENING)?);
    let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c) || name == "vec!");
    // A row of a drawing may have a bracket for a mistyped cell.
    let is_call = name.is_empty() || is_name && (value.len() < line.len() || is_words(name.as_bytes()));
    // `(found in 1970)` and `Author(s): Guy` are titles, and R starts its rows with `[1,]`.
    let is_simple = !rest[1..].contains(['[', '(', '{', '"', ':']) || !rest.contains(['[', '{', ',']);
    let is_title = is_simple && is_words(&plain(value.as_bytes()));
    let is_label =
        value.starts_with("[,") || value.split(' ').next().is_some_and(|word| word.ends_with(",]"));
    (is_call && !is_title && !is_label).then_some(value)
}

#[derive(Clone, Copy, PartialEq)]
enum Open {
    /// With the place of its bracket in the JSON.
    List(usize),
    Object,
    Call,
}

#[derive(Default)]
pub(super) struct Translation {
    pub json: String,
    /// Whether any list was in round brackets.
    pub has_tuples: bool,
    open: Vec<Open>,
    /// How many values stand outside all brackets.
    values: usize,
    needs_comma: bool,
}

impl Translation {
    /// `text` starts on line `first`. Several values become one list of them.
    pub fn of(text: &str, first: u64, draft: &mut Draft) -> Result<Self> {
        let mut this = Self::default();
        for (number, line) in (first..).zip(text.lines()) {
            draft.line = number;
            draft.check_cancelled()?;
            match value(line) {
                _ if !this.open.is_empty() => this.line(line, draft),
                // Each cell of `[ ][X][ ]` has brackets of its own.
                Some(cells) if cells.contains("][") && !cells.contains(',') => {
                    this.line(&cells.replace("[ ]", "[.]").replace("[#]", "[X]").replace("][", ","), draft)
                }
                Some(value) => this.line(value, draft),
                None => {
                    is_remark(line.trim()).then(|| draft.add_marked(line.trim())).ok_or_else(|| outside(line))
                }
            }
            .map_err(|error| error.at_line(number))?;
            this.json.push('\n');
        }
        if !this.open.is_empty() {
            return Err(
                Error::invalid("a bracket is still open, so the file is cut short").at_line(draft.line)
            );
        }
        if this.values > 1 {
            this.json = format!("[{}]", this.json);
        }
        Ok(this)
    }

    fn line(&mut self, mut rest: &str, draft: &mut Draft) -> Result<()> {
        while let Some(c) = rest.chars().next() {
            // A drawing's `#` is no comment.
            if rest.starts_with("//") || "#%".contains(c) && is_comment(&plain(rest.as_bytes())) {
                draft.lose("the comments among its cells");
                break;
            }
            let mut length = c.len_utf8();
            match c {
                '[' | '(' | '{' => {
                    self.add("[")?;
                    self.open.push(Open::List(self.json.len() - 1));
                    (self.needs_comma, self.has_tuples) = (false, self.has_tuples || c == '(');
                }
                ']' | ')' | '}' => match self.open.pop().ok_or_else(|| outside(rest))? {
                    Open::Call => {}
                    open => {
                        self.json.push(if open == Open::Object { '}' } else { ']' });
                        self.needs_comma = true;
                    }
                },
                ':' => {
                    if let Some(open @ &mut Open::List(place)) = self.open.last_mut() {
                        self.json.replace_range(place..=place, "{");
                        *open = Open::Object;
                    }
                    self.json.push(':');
                    self.needs_comma = false;
                }
                '/' if rest.starts_with("/*") && rest[2..].contains("*/") => {
                    length = rest[2..].find("*/").map_or(rest.len(), |end| end + 4);
                    draft.lose("the comments among its cells");
                }
                ';' => self.json.push('\r'),
                '"' | '\'' => length = self.string(rest, c)?,
                _ if c == ',' || c.is_whitespace() || c.is_control() => {}
                _ => length = self.word(rest)?,
            }
            rest = &rest[length..];
        }
        Ok(())
    }

    /// Adds a value, or the bracket that opens one.
    fn add(&mut self, value: &str) -> Result<()> {
        if self.open.iter().rev().all(|&open| open == Open::Call) {
            self.values += 1;
            if value != "[" {
                return Err(outside(value.trim_matches('"')));
            }
        }
        self.json.extend(std::mem::replace(&mut self.needs_comma, true).then_some(','));
        self.json += value;
        Ok(())
    }

    /// Takes the string that starts the text, and gives its length.
    fn string(&mut self, text: &str, quote: char) -> Result<usize> {
        let mut escapes = 0;
        let is_end = |c| {
            let is_escaped = escapes % 2 == 1;
            escapes = if c == '\\' { escapes + 1 } else { 0 };
            c == quote && !is_escaped
        };
        let end = 1 + text[1..].find(is_end).ok_or_else(|| Error::invalid("a quotation mark is open"))?;
        let inside = text[1..end].replace("\\'", "'");
        self.add(&format!("\"{}\"", if quote == '"' { inside } else { inside.replace('"', "\\\"") }))?;
        Ok(end + 1)
    }

    /// Takes the word that starts the text, and gives its length.
    fn word(&mut self, text: &str) -> Result<usize> {
        let end = text.find(|c: char| c.is_whitespace() || "[](){},;:".contains(c)).unwrap_or(text.len());
        let (word, rest) = text.split_at(end);
        let is_name = word.starts_with(|c: char| c.is_ascii_alphabetic());
        match Field::parse(&plain(word.as_bytes())) {
            _ if is_name && rest.starts_with('(') => {
                self.open.push(Open::Call);
                return Ok(end + 1);
            }
            // The rest is syntax, as in `new int[]{…}`, `vec![…]` and `dtype=int8`.
            _ if is_name && rest.starts_with("[]") => {
                return Ok(text.len() - rest.trim_start_matches("[]").len());
            }
            _ if is_name && (word == "new" || word.contains('=') || rest.starts_with('[')) => {}
            _ if word == "null" || word == "None" => self.add("null")?,
            Field::Number(number) => self.add(&number.to_string())?,
            Field::Truth(truth) if !rest.starts_with(':') => self.add(&truth.to_string())?,
            _ => self.add(&serde_json::Value::from(word).to_string())?,
        }
        Ok(end)
    }
}

fn outside(text: &str) -> Error {
    Error::invalid(format!("{} is outside the brackets of any row", excerpt(text.as_bytes())))
}
