//! Picks a format from the first lines of a file.
//!
//! A signature or an RLE header settles it, wherever it stands. Without one, the first line that looks
//! like cells does, and the more other text there is, the more clearly it has to be a pattern.

use super::detect::{self, Layout};
use super::input::characters::{after, excerpt, plain, trim};
use super::input::line_ends::split_lines;
use super::input::lines::Lines;
use super::input::pasted::{is_prose, unwrap};
use super::input::rule_file;
use super::kind::Format;
use super::plaintext::{self, Style};
use super::sample::Sample;
use super::table::{self, Table, Wanted};
use super::{rle, script, xlife};
use crate::error::{Error, Result};

/// How other kinds of file start, with what to say of them.
const OTHER_FILES: [(&[u8], &str); 10] = [
    (b"PK\x03\x04", "a zip archive or an office document; take the pattern out of it first"),
    (b"\x1f\x8b", "a gzip file inside another; unpack it first"),
    (b"\xfd7zXZ", "an xz file; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "a zstd file; unpack it first"),
    (b"BZh9", "a bzip2 file; unpack it first"),
    (b"\x93NUMPY", "a NumPy .npy file; save the array with savetxt"),
    (b"GIF8", "a GIF image; save it as PNG in two colours"),
    (b"\xff\xd8\xff", "a JPEG image; save it as PNG in two colours"),
    (b"%PDF", "a PDF document"),
    (b"{\\rtf", "rich text; save it as plain text"),
];

/// The lines that are held at once. Only a head of very short lines has more, and they would outweigh it.
const MOST_SAMPLES: usize = 1 << 17;

const READ_AS_COORDINATES: &str = "two columns of small numbers could be cells or coordinates, and were read as coordinates; for cells, use --from matrix";
const READ_AS_MATRIX: &str = "two columns of 0 and 1 could be cells or coordinates, and were read as cells; for coordinates, use --from life106";

/// How to read a file.
pub(super) enum Plan {
    Lines(Layout),
    Table(Table),
}

impl Plan {
    pub fn format(&self) -> Format {
        match self {
            Self::Lines(layout) => layout.format,
            Self::Table(table) => table.format(),
        }
    }
}

/// The plan, and a warning if another would do as well. `states` counts those of the caller's rule.
pub(super) fn choose(
    lines: &Lines,
    forced: Option<Format>,
    states: u16,
) -> Result<(Plan, Option<&'static str>)> {
    let head = Head::new(lines, states)?;
    // Only Life 1.05 can be Xlife's. Above another format's header, `#B 3/S23` is a comment.
    let signed = head.signed();
    if forced.or(signed.as_ref().map(|layout| layout.format)).is_none_or(is_life10x) {
        head.check(xlife::refuse_parts)?;
    }
    if let Some(format) = forced {
        return Ok((head.plan_for(format)?, None));
    }
    if let Some(layout) = signed {
        // What follows a whole pattern is commentary, whatever it says.
        head.refuse_code(layout.line)?;
        return Ok((Plan::Lines(layout), None));
    }
    head.refuse_rule_file()?;
    let half_signed = detect::by_signature(head.samples());
    if half_signed.is_none() && (trim(head.text).contains(&0) || head.text.starts_with(&[0])) {
        return Err(Error::invalid("this is not a pattern but a binary file"));
    }
    head.refuse_code(u64::MAX)?;
    match half_signed {
        // `x = [` starts a literal, though it is half of a header too.
        Some(layout) => match head.table(Wanted::Either).filter(|table| table.format() != Format::Text) {
            Some(table) => Ok(with_doubt(table)),
            None => head.refuse_sums(layout.line).map(|()| (Plan::Lines(layout), None)),
        },
        None => head.unsigned(),
    }
}

fn is_life10x(format: Format) -> bool {
    matches!(format, Format::Life105 | Format::Life106)
}

fn with_doubt(table: Table) -> (Plan, Option<&'static str>) {
    let doubt = if table.format() == Format::Life106 { READ_AS_COORDINATES } else { READ_AS_MATRIX };
    let doubt = table.is_ambiguous.then_some(doubt);
    (Plan::Table(table), doubt)
}

/// The start of a file.
struct Head<'a> {
    text: &'a [u8],
    is_whole: bool,
    states: u16,
}

impl<'a> Head<'a> {
    fn new(lines: &'a Lines, states: u16) -> Result<Self> {
        let text = rule_file::above(lines.head());
        let is_whole = lines.is_exhausted() || text.len() < lines.head().len();
        if let Some((_, what)) = OTHER_FILES.iter().find(|(magic, _)| text.starts_with(magic)) {
            return Err(Error::invalid(format!("this is not a pattern but {what}")));
        }
        // The last line of a partial head is cut, and a short stump could be taken for something else.
        let stump = text.iter().rev().take(100).position(|byte| b"\r\n".contains(byte));
        Ok(Self { text: &text[..text.len() - stump.filter(|_| !is_whole).unwrap_or(0)], is_whole, states })
    }

    fn samples(&self) -> impl Iterator<Item = Sample<'a>> + use<'a> {
        let lines = (1..).zip(split_lines(self.text));
        lines.filter_map(|(number, line)| Some(Sample { number, text: plain(unwrap(line).text?) }))
    }

    fn first_samples(&self) -> Vec<Sample<'a>> {
        self.samples().take(MOST_SAMPLES).collect()
    }

    fn check(&self, check: fn(&[u8]) -> Result<()>) -> Result<()> {
        (1..)
            .zip(split_lines(self.text))
            .try_for_each(|(number, line)| check(line).map_err(|error| error.at_line(number)))
    }

    /// Refuses a script, if a line of code stands above line `end`.
    fn refuse_code(&self, end: u64) -> Result<()> {
        match (1..end).zip(split_lines(self.text)).find(|(_, line)| script::is_code(trim(line))) {
            Some((number, line)) => Err(Error::invalid(format!(
                "this is not a Life pattern but a script, as {} shows; to take cells out of it, name their format with --from",
                excerpt(line)
            ))
            .at_line(number)),
            None => Ok(()),
        }
    }

    /// Refuses a `.rule` file, or the bare `.table` or `.tree` of old.
    fn refuse_rule_file(&self) -> Result<()> {
        let is_rule = |line: &[u8]| {
            rule_file::is_start(line)
                || ["@TABLE", "@TREE", "n_states:", "num_states="]
                    .iter()
                    .any(|start| after(line, start).is_some())
        };
        match self.samples().find(Sample::has_content).filter(|first| is_rule(first.trimmed())) {
            Some(first) => Err(Error::invalid(
                "this is not a Life pattern but a rule file; to run a pattern under it, name it with --rule",
            )
            .at_line(first.number)),
            None => Ok(()),
        }
    }

    /// Refuses assignments, where the one on line `header` passes for half of a header.
    fn refuse_sums(&self, header: u64) -> Result<()> {
        let is_body = |sample: &Sample| {
            sample.number > header
                && sample.has_content()
                && rle::Header::parse(&sample.text).is_none()
                && !is_prose(&sample.text)
        };
        match self.samples().find(is_body).filter(|body| script::is_expression(&body.text)) {
            Some(body) => Err(detect::not_a_pattern(&excerpt(&body.text)).at_line(body.number)),
            None => Ok(()),
        }
    }

    /// The layout, if there is a signature or a header with both sizes.
    fn signed(&self) -> Option<Layout> {
        let mut layout = detect::by_signature(self.samples())?;
        if layout.format == Format::Life105 {
            layout.style = detect::block_style(&self.first_samples());
        }
        let has_both_sizes = || {
            self.samples()
                .find(|sample| sample.number == layout.line)
                .is_some_and(|header| rle::Header::find(&header.text).is_some())
        };
        (layout.format != Format::Rle || has_both_sizes()).then_some(layout)
    }

    fn table(&self, wanted: Wanted) -> Option<Table> {
        table::find(self.text, self.is_whole, wanted, self.states)
    }

    fn unsigned(&self) -> Result<(Plan, Option<&'static str>)> {
        let samples = self.first_samples();
        if let Some(layout) = detect::header_in_prose(&samples) {
            return Ok((Plan::Lines(layout), None));
        }
        if let Some(layout) = detect::runs_of_states(&samples, self.states > 2) {
            return Ok((Plan::Lines(layout), None));
        }
        // The transitions in a rule file are rows of 0 and 1 too.
        let is_rule_file = samples.iter().any(|sample| sample.text.starts_with(b"@RULE"));
        // Comments that fill the whole head can look like rows of `#` and a letter.
        let is_all_tagged = samples.iter().all(|sample| sample.is_tagged() || sample.trimmed().is_empty());
        let is_no_table = is_rule_file || is_all_tagged || detect::has_blocks(&samples);
        let table = if is_no_table { None } else { self.table(Wanted::Either) };
        let layout = match (detect::by_cells(&samples), table) {
            // A size line over rows that all start with `#` looks like one position and some comments.
            (Some(_), Some(table)) if table.format() == Format::Text && explains_more(&table, &samples) => {
                return Ok(with_doubt(table));
            }
            (Some(list), table) if list.format == Format::Life106 => {
                let doubt = table.is_some_and(|table| table.is_ambiguous).then_some(READ_AS_COORDINATES);
                return Ok((Plan::Lines(list), doubt));
            }
            (Some(_), Some(table)) if explains_more(&table, &samples) => return Ok(with_doubt(table)),
            (Some(layout), _) => layout,
            (None, table) => match (detect::rle_in_prose(&samples), table) {
                (Some(layout), _) => layout,
                (None, Some(table)) => return Ok(with_doubt(table)),
                (None, None) => {
                    detect::without_cells(&samples, self.is_whole && samples.len() < MOST_SAMPLES)?
                }
            },
        };
        Ok((Plan::Lines(layout), None))
    }

    /// The plan for a format that the caller names. Where the file shows no sign of it, reading starts at
    /// the first line that is no comment, so that the format's own reader can say what is wrong.
    fn plan_for(&self, format: Format) -> Result<Plan> {
        let samples = self.first_samples();
        let is_picture = |format| matches!(format, Format::Plaintext | Format::Text);
        let has_same_reader = |found| {
            found == format
                || is_picture(found) && is_picture(format)
                || is_life10x(found) && is_life10x(format)
        };
        let layouts = [
            self.signed(),
            detect::header_in_prose(&samples),
            detect::by_cells(&samples),
            detect::rle_in_prose(&samples),
        ];
        let layout = layouts.into_iter().flatten().find(|layout| has_same_reader(layout.format));
        let table = match format {
            Format::Matrix => Some(self.table(Wanted::Matrix).ok_or_else(|| {
                Error::invalid("no matrix of two symbols, or of the states of the rule, was found")
            })?),
            Format::Life106 if layout.is_none() => self.table(Wanted::Coordinates),
            Format::Text => self.table(Wanted::Matrix).filter(|table| explains_more(table, &samples)),
            _ => None,
        };
        if let Some(table) = table {
            return Ok(Plan::Table(table));
        }
        let Some(first) = samples.iter().find(|sample| sample.has_content()) else {
            return layout
                .map(Plan::Lines)
                .ok_or_else(|| Error::invalid("this is not a pattern: it has no cells"));
        };
        let style = Style { blanks_are_cells: is_picture(format), ..Style::default() };
        Ok(Plan::Lines(layout.unwrap_or(Layout { style, ..Layout::at(first, format) })))
    }
}

/// Whether a table is a better reading than the picture or the runs that some of its lines resemble.
fn explains_more(table: &Table, samples: &[Sample]) -> bool {
    let has_cells =
        |line: &[u8]| plaintext::has_live_cells(line) || rle::is_body([line]) || detect::starts_pattern(line);
    let mut outside = samples.iter().filter(|sample| !table.lines.contains(&sample.number));
    let has_list_below = outside
        .clone()
        .any(|sample| sample.number > *table.lines.end() && detect::has_cells(sample.trimmed()));
    table.is_clear()
        && !table.is_picture
        && !has_list_below
        && !outside.any(|sample| has_cells(sample.trimmed()))
}
