//! Writing Life 1.05 and 1.06.

use std::io::Write;

use life_model::cells::shadows;
use life_model::error::Result;
use life_model::rule::Rule;

use crate::format::output::{comment_lines, framed};
use crate::pattern::Pattern;

/// The rule as survival and birth digits, which is all that Life 1.05 defines, if it can be.
pub(in crate::format) fn rule_as_digits(rule: &Rule) -> Option<String> {
    let (birth, survival) = rule.name().strip_prefix('B')?.split_once("/S")?;
    let is_digits = birth.bytes().chain(survival.bytes()).all(|byte| byte.is_ascii_digit());
    (is_digits && rule.grid().is_unbounded()).then(|| format!("{survival}/{birth}"))
}

/// Life 1.05. Blocks of 64 columns keep within its limit of 80.
pub(in crate::format) fn write_blocks(pattern: &Pattern, out: &mut impl Write) -> Result<()> {
    writeln!(out, "#Life 1.05")?;
    let (name, comments) = comment_lines(pattern);
    name.iter().try_for_each(|name| writeln!(out, "#D Name: {name}"))?;
    comments.iter().try_for_each(|comment| writeln!(out, "{}", format!("#D {comment}").trim_end()))?;
    match pattern.rule() {
        rule if *rule == Rule::default() => writeln!(out, "#N")?,
        rule => writeln!(out, "#R {}", rule_as_digits(rule).unwrap_or_else(|| rule.to_string()))?,
    }
    let Some(bounds) = pattern.bounds() else { return Ok(()) };
    for band in framed(&pattern.cells, &bounds)?.bands(&bounds.x, &bounds.y)? {
        for (x, block) in band.blocks {
            let [columns, rows] = shadows(block.iter().copied());
            let (left, top) = (columns.trailing_zeros(), rows.trailing_zeros());
            writeln!(out, "#P {} {}", &bounds.x + x + left, &bounds.y + band.y + top)?;
            for row in block[top as usize..=rows.ilog2() as usize].iter().map(|row| row >> left) {
                let marks: [u8; 64] =
                    std::array::from_fn(|bit| if row >> bit & 1 == 1 { b'*' } else { b'.' });
                out.write_all(&marks[..=(row | 1).ilog2() as usize])?;
                out.write_all(b"\n")?;
            }
        }
    }
    Ok(())
}

/// Life 1.06. It has no comments, because other programs take every line for a cell.
pub(in crate::format) fn write_list(pattern: &Pattern, out: &mut impl Write) -> Result<()> {
    writeln!(out, "#Life 1.06")?;
    let Some(bounds) = pattern.bounds() else { return Ok(()) };
    let corner = bounds.x.to_i64().zip(bounds.y.to_i64());
    for band in framed(&pattern.cells, &bounds)?.bands(&bounds.x, &bounds.y)? {
        for (x, y) in band.into_cells() {
            match corner {
                Some((left, top)) => writeln!(out, "{} {}", x + i128::from(left), y + i128::from(top))?,
                None => writeln!(out, "{} {}", &bounds.x + x, &bounds.y + y)?,
            }
        }
    }
    Ok(())
}
