//! JSON: rows of cells, a list of points or a pattern's text, alone or under a key.

use std::collections::BTreeMap;

use life_model::error::{Error, ReadOption, Result};
use life_model::rule::Rule;
use serde_json::value::RawValue;

use super::coordinates::Columns;
use super::literal::Translation;
use super::meaning::{Clues, MAX_ROWS, Meaning};
use super::row::{Row, column_name};
use crate::format::draft::{Draft, RawCells};
use crate::format::field::Field;
use crate::format::input::characters::{decode, excerpt, plain};
use crate::format::input::lines::Lines;
use crate::format::input::pasted::without_markup;
use crate::format::kind::Format;
use crate::format::parser::not_a_pattern;

/// The keys that hold cells, and those of them that hold points. They win over any other, such as `viewport`.
const CELL_KEYS: [&str; 9] = ["cells", "rle", "pattern", "grid", "board", "matrix", "rows", "life", "alive"];
const POINT_KEYS: [&str; 3] = ["points", "coordinates", "live_cells"];
/// The cells are looked for under so many keys and lists.
const MAX_DEPTH: usize = 8;
/// The text is held twice, and two bytes of it may become an item and a field, in lists that double as they grow.
const MEMORY_PER_BYTE: u64 = 24;

/// Reads a pattern's text.
type ReadString = fn(&str, &mut Draft) -> Result<RawCells>;

/// Reads the value that starts on line `start`.
pub(in crate::format) fn read(
    start: u64,
    lines: &mut Lines,
    draft: &mut Draft,
    string: ReadString,
) -> Result<RawCells> {
    let mut text = String::new();
    while let Some(line) = lines.next()? {
        draft.budget.check(MEMORY_PER_BYTE * (text.len() + line.text.len()) as u64, "a table in brackets")?;
        let bare =
            (!line.is_continuation).then(|| without_markup(line.text, &[">"]).text.unwrap_or_default());
        if line.number < start {
            draft.add_marked(decode(bare.unwrap_or(line.text)).trim());
        } else {
            text.extend(bare.filter(|_| line.number > start).map(|_| '\n'));
            text += &decode(bare.unwrap_or(line.text));
        }
    }
    let mut clues = Clues::default();
    let mut root = serde_json::from_str(&text);
    if root.is_err() {
        Translation { json: text, has_tuples: clues.has_tuples, .. } = Translation::of(&text, start, draft)?;
        root = serde_json::from_str(&text);
    }
    let root = root.map_err(|error| {
        let cause = format!("the brackets are malformed: {error}");
        Error::invalid(cause.split(" at line").next().unwrap_or_default())
            .at_line(start + error.line() as u64 - 1)
    })?;
    Reader { text: &text, place: (0, start), clues, size: [None; 2], draft, string }.pattern(root, 0)
}

struct Reader<'a> {
    text: &'a str,
    /// The last byte whose line was asked for, and that line.
    place: (usize, u64),
    clues: Clues,
    /// The width and height that keys give a flat list of cells.
    size: [Option<u64>; 2],
    draft: &'a mut Draft,
    string: ReadString,
}

fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    serde_json::from_str(value.get()).ok()
}

/// By their keys in lower case.
fn entries(value: &RawValue) -> Option<BTreeMap<String, &RawValue>> {
    let entries: BTreeMap<String, &RawValue> = serde_json::from_str(value.get()).ok()?;
    Some(entries.into_iter().map(|(key, value)| (column_name(key.as_bytes()), value)).collect())
}

fn string(value: &RawValue) -> Option<String> {
    value.get().starts_with('"').then(|| serde_json::from_str(value.get()).ok())?
}

fn field(value: &RawValue) -> Field {
    Field::parse(&plain(string(value).as_deref().unwrap_or(value.get()).as_bytes()))
}

/// The first character of the first item, if the value is a list.
fn first_inside(value: &RawValue) -> Option<char> {
    value.get().strip_prefix('[')?.trim_start().chars().next()
}

/// How likely a value is to be the pattern, if it can be.
fn likelihood(key: &str, value: &RawValue) -> Option<u8> {
    let is_known = CELL_KEYS.contains(&key) || POINT_KEYS.contains(&key);
    let is_text = string(value).is_some_and(|text| text.contains(['\n', '$', '!']) || key == "rle");
    match first_inside(value) {
        Some('[' | '{') => Some(if is_known { 3 } else { 1 }),
        // A flat list is cells only by its name, and `"grid": [20, 20]` not even then.
        Some(first) if first != '"' => (is_known && items(value)?.len() != 2).then_some(2),
        first => {
            (first.is_some() || is_text || value.get().starts_with('{')).then_some(3 * u8::from(is_known))
        }
    }
}

impl<'a> Reader<'a> {
    fn offset(&self, value: &RawValue) -> usize {
        value.get().as_ptr() as usize - self.text.as_ptr() as usize
    }

    fn line(&mut self, value: &RawValue) -> u64 {
        let ((from, line), to) = (self.place, self.offset(value));
        let ends = self.text[from.min(to)..from.max(to)].matches('\n').count() as u64;
        self.place = (to, if to < from { line - ends } else { line + ends });
        self.place.1
    }

    fn pattern(&mut self, value: &'a RawValue, depth: usize) -> Result<RawCells> {
        let line = self.line(value);
        let refusal = || not_a_pattern(value.get().as_bytes(), line);
        if let Some(text) = string(value) {
            return self.text(&text, line);
        } else if let Some(entries) = entries(value).filter(|_| depth < MAX_DEPTH) {
            return self.object(&entries, depth)?.ok_or_else(refusal);
        }
        let items = items(value).filter(|_| depth < MAX_DEPTH).ok_or_else(refusal)?;
        let Some(&first) = items.first() else { return self.text("#Life 1.06", line) };
        let keys = entries(first).map(|entries| Vec::from_iter(entries.into_keys()));
        let strings = Vec::from_iter(items.iter().map_while(|item| string(item)));
        let is_flat =
            self.size[0].is_some_and(|width| items.len() as u64 > width) && field(first).is_symbol();
        if let Some((columns, keys)) = keys.as_ref().and_then(|keys| Some((Columns::named(keys, 0)?, keys))) {
            let cells = |point: &'a RawValue| {
                let mut entries = entries(point).unwrap_or_default();
                let known =
                    Vec::from_iter(keys.iter().map(|key| entries.remove(key).map_or(Field::Empty, field)));
                (point, known.into_iter().chain(entries.into_values().map(field)).collect())
            };
            self.rows(Some(Meaning::List(columns)), items.into_iter().map(cells))
        } else if keys.is_some() || first_inside(first) == Some('[') {
            if let Some(line) = items.get(1).map(|second| self.line(second)) {
                self.draft.skip_other_patterns(line);
            }
            self.pattern(first, depth + 1)
        } else if strings.len() == items.len() && strings[0].chars().count() > 1 && !is_flat {
            self.text(&strings.join("\n"), line)
        } else if first_inside(first).is_some() {
            let cells = |row| self::items(row).unwrap_or_else(|| vec![row]).into_iter().map(field).collect();
            self.rows(None, items.into_iter().map(|row| (row, cells(row))))
        } else {
            self.flat(&items, line)
        }
    }

    fn text(&mut self, text: &str, line: u64) -> Result<RawCells> {
        let in_string = |error: Error| error.after("in the pattern's text, ");
        (self.string)(text, self.draft).map_err(|error| in_string(error).at_line(line))
    }

    fn object(&mut self, own: &BTreeMap<String, &'a RawValue>, depth: usize) -> Result<Option<RawCells>> {
        let (mut holders, mut rule) = (Vec::new(), None);
        // The rule may be among settings of their own.
        let settings = own.values().filter_map(|value| entries(value)).flatten();
        for (key, value) in own.clone().into_iter().chain(settings.filter(|(key, _)| key.starts_with("rule")))
        {
            let (line, size) = (self.line(value), field(value).number().and_then(|n| u64::try_from(n).ok()));
            let strings =
                || string(value).into_iter().chain(items(value).into_iter().flatten().filter_map(string));
            match (&*key, string(value)) {
                _ if value.get() == "null" => {}
                ("rule" | "rules" | "ruleset" | "rulestring", Some(text)) => rule = Some((text, line)),
                ("rule" | "rules" | "birth" | "born" | "survival", _) if !self.draft.rule.is_chosen() => {
                    let message = "the rule is not written like \"rule\": \"B3/S23\"; give it with ";
                    return Err(Error::invalid(message).naming(ReadOption::Rule, "").at_line(line));
                }
                ("name" | "title", Some(name)) => self.draft.add_name(&name),
                ("description" | "comment" | "comments" | "note" | "notes", _) => {
                    strings().for_each(|text| text.lines().for_each(|line| self.draft.add_comment(line)));
                }
                ("width" | "cols" | "columns", _) if size > Some(0) => self.size[0] = size,
                ("height", _) if size > Some(0) => self.size[1] = size,
                ("columns", _) => {
                    self.draft.column_names = strings().map(|s| column_name(s.as_bytes())).collect()
                }
                ("generation", _) if size.is_some() => self.draft.generation = size.unwrap_or(0).into(),
                _ => holders.push((likelihood(&key, value), key, value)),
            }
        }
        holders.sort_by_cached_key(|holder| holder.0);
        let Some((best @ Some(_), key, value)) = holders.pop() else { return Ok(None) };
        if let Some((second, other, _)) = holders.last() {
            self.draft.lose("its other keys");
            let keys = [&key, other].map(|key| excerpt(key.as_bytes())).join(" and ");
            let message = format!("{keys} could both be the pattern; leave only one, or call it \"cells\"");
            if *second == best {
                return Err(Error::invalid(message).at_line(self.line(value)));
            }
        }
        self.clues.has_tuples |= POINT_KEYS.contains(&&*key);
        let Some((rule, line)) = rule else { return self.pattern(value, depth + 1).map(Some) };
        self.draft.rule.state_rule(&rule, line);
        let (found, own) = (self.pattern(value, depth + 1)?, self.draft.rule.rule().to_string());
        if !self.draft.rule.is_chosen() && rule.parse().is_ok_and(|rule: Rule| rule.to_string() != own) {
            let message = format!("the pattern's text has another rule, {own}; choose with ");
            return Err(Error::invalid(message).naming(ReadOption::Rule, "").at_line(line));
        }
        Ok(Some(found))
    }

    /// One list of cells, whose rows a `width`, or else line ends and semicolons, mark off.
    fn flat(&mut self, cells: &[&'a RawValue], line: u64) -> Result<RawCells> {
        let are_in_line = |a, b| !self.text[self.offset(a)..self.offset(b)].contains(['\n', '\r']);
        let mut rows = Vec::from_iter(cells.chunk_by(|a, b| are_in_line(a, b)));
        if let [Some(width), height] = self.size {
            rows = cells.chunks(width.try_into().unwrap_or(usize::MAX)).collect();
            self.clues.sizes = vec![width, height.unwrap_or(rows.len() as u64)];
        } else if rows.len() == 1 || rows.len() == cells.len() {
            rows = vec![cells];
            if cells.len() > 3 {
                self.draft.doubt(
                    line,
                    "the cells are in one flat list, with no \"width\"",
                    Format::Matrix,
                )?;
            }
        }
        self.rows(None, rows.into_iter().map(|row| (row[0], row.iter().copied().map(field).collect())))
    }

    /// Each row comes as the value that places it, and its fields. Without a `meaning`, the first rows show theirs.
    fn rows(
        &mut self,
        shape: Option<Meaning>,
        mut rows: impl Iterator<Item = (&'a RawValue, Vec<Field>)>,
    ) -> Result<RawCells> {
        let mut next = |this: &mut Self| {
            rows.next().map(|(row, fields)| Row { line: this.line(row), text: row.get().as_bytes(), fields })
        };
        let first = Vec::from_iter((0..MAX_ROWS).map_while(|_| next(self)));
        let shape =
            shape.map_or_else(|| Meaning::of(&first, std::mem::take(&mut self.clues), self.draft), Ok)?;
        let (format, mut table, mut first) = (shape.format(), shape.reader(self.draft), first.into_iter());
        while let Some(row) = first.next().or_else(|| next(self)) {
            self.draft.check_cancelled()?;
            self.draft.line = row.line;
            table.row(&row, self.draft).map_err(|error| error.at_line(row.line))?;
        }
        table.finish(self.draft).map(|(cells, placement)| (format, cells, placement))
    }
}
