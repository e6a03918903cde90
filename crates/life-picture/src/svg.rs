//! SVG, with one path for each colour in each band.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;

use crate::error::Result;
use crate::ink::Rgb;
use crate::palette::{BACKGROUND, Palette};
use crate::projection::{Projection, Tiles};

/// The runs of one colour: the column, row and length of each.
type Runs = Vec<[u16; 3]>;

pub fn write_svg(sink: &mut dyn Write, projection: &Projection, palette: &Palette, tiles: Tiles) -> Result {
    let ((width, height), (columns, rows)) = (projection.pixels(), projection.tiles());
    let hex = |colour: Rgb| colour.map(|channel| format!("{channel:02x}")).concat();
    let colour = |index: u8| hex(palette.colours[usize::from(index)]);
    writeln!(
        sink,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {columns} {rows}" shape-rendering="crispEdges">"#
    )?;
    writeln!(sink, r##"<rect width="{columns}" height="{rows}" fill="#{}"/>"##, colour(BACKGROUND))?;
    let paths = |band: Range<usize>| runs_by_colour(&tiles(band.clone()), columns, band.start);
    for (index, runs) in projection.bands().flat_map(paths) {
        write!(sink, r##"<path fill="#{}" d=""##, colour(index))?;
        runs.iter().try_for_each(|[x, y, length]| write!(sink, "M{x} {y}h{length}v1h-{length}z"))?;
        writeln!(sink, r#""/>"#)?;
    }
    if projection.grid_lines {
        let thickness = 1.0 / projection.tile_pixels as f64;
        write!(sink, r##"<path stroke="#{}" stroke-width="{thickness:.4}" d=""##, hex(palette.line))?;
        (0..=columns).try_for_each(|x| write!(sink, "M{x} 0v{rows}"))?;
        (0..=rows).try_for_each(|y| write!(sink, "M0 {y}h{columns}"))?;
        writeln!(sink, r#""/>"#)?;
    }
    Ok(writeln!(sink, "</svg>")?)
}

fn runs_by_colour(tiles: &[u8], columns: usize, top: usize) -> BTreeMap<u8, Runs> {
    let mut colours = BTreeMap::<u8, Runs>::new();
    for (y, row) in (top as u16..).zip(tiles.chunks(columns)) {
        let mut x = 0;
        for run in row.chunk_by(u8::eq) {
            if run[0] != BACKGROUND {
                colours.entry(run[0]).or_default().push([x, y, run.len() as u16]);
            }
            x += run.len() as u16;
        }
    }
    colours
}
