//! PBM and PNG.

use life_core::ErrorKind;
use life_core::files::check_write;
use png::{BitDepth, ColorType};

use super::*;

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const WITH_MARGIN: [&str; 5] = ["......", "..O...", "...O..", ".OOO..", "......"];

/// A PNG whose pixels are `inks[0]` for `.`, `inks[1]` for `O` and `inks[2]` for anything else.
fn image(rows: &[&str], kind: ColorType, depth: BitDepth, inks: &[&[u8]]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, rows[0].len() as u32, rows.len() as u32);
    encoder.set_color(kind);
    encoder.set_depth(depth);
    if kind == ColorType::Indexed {
        encoder.set_palette(&[0, 0, 90, 255, 255, 200][..]);
    }
    let bits = depth as usize;
    let row = |row: &&str| {
        let samples: Vec<u8> =
            row.chars().flat_map(|mark| inks[".O".find(mark).unwrap_or(2)]).copied().collect();
        let pack =
            |samples: &[u8]| (1..).zip(samples).map(|(place, sample)| sample << (8 - place * bits)).sum();
        if bits < 8 { samples.chunks(8 / bits).map(pack).collect() } else { samples }
    };
    encoder.write_header().unwrap().write_image_data(&rows.iter().flat_map(row).collect::<Vec<_>>()).unwrap();
    file
}

fn grey(rows: &[&str], dead: u8, alive: u8) -> Vec<u8> {
    image(rows, ColorType::Grayscale, BitDepth::Eight, &[&[dead], &[alive], &[128]])
}

#[test]
fn pbm_in_both_forms() {
    for file in [
        &b"P1\n3 3\n0 1 0\n0 0 1\n1 1 1\n"[..],
        b"\xef\xbb\xbfP1\r\n# A glider\r\n3 # wide\r\n3\r\n0100\r\n01111",
        b"P4\n# A glider\n3 3\n\x40\x3f\xe0",
        b"P4\r\n3 3\r\n\x40\x20\xe0\r\n",
        b"P4 9 3 \x40\x00\x20\x00\xe0\x7f",
    ] {
        for loaded in [load(file), load(gzipped(file))] {
            assert_eq!(
                (cells(&loaded.pattern), loaded.format, loaded.warnings),
                (GLIDER.into(), Format::Pbm, vec![])
            );
        }
    }
    // Pixels may look like line ends.
    assert_eq!(cells(&load(b"P4\n8 2\n\n\r").pattern), [(4, 0), (6, 0), (4, 1), (5, 1), (7, 1)]);
    assert_eq!(load("P4\nx = 1, y = 1\no!").format, Format::Rle);
    assert_warns(&load("P1 1 1 1\nP1 1 1 0\n"), "another image");
}

#[test]
fn damaged_pbm() {
    assert_refused("P1\n3 3\n010 001 11", None, "cut short in row 3");
    assert_refused("P4\n4000000000 4000000000\nUU", None, "cut short in row 1");
    assert_refused("P1\n2 2\n010 001 111", None, "more pixels");
    assert_refused("P1\n2 1\n0 2", None, "'2'");
    assert_refused("P2\n3 2\n255\n0 255 0\n0 0 255\n", None, "PGM");
}

#[test]
fn png_of_any_colour_type_and_depth() {
    use BitDepth::*;
    use ColorType::*;
    let kinds: [(_, _, [&[u8]; 2]); 11] = [
        (Grayscale, One, [&[1], &[0]]),
        (Grayscale, Two, [&[3], &[1]]),
        (Grayscale, Four, [&[9], &[8]]),
        (Grayscale, Eight, [&[255], &[0]]),
        (Grayscale, Sixteen, [&[0, 1], &[0, 0]]),
        (Indexed, One, [&[1], &[0]]),
        (Indexed, Eight, [&[1], &[0]]),
        (GrayscaleAlpha, Eight, [&[0, 0], &[255, 255]]),
        (Rgb, Eight, [&[255, 255, 0], &[0, 0, 255]]),
        (Rgba, Eight, [&[0, 0, 0, 0], &[0, 0, 0, 255]]),
        (Rgba, Sixteen, [&[255; 8], &[200, 0, 0, 0, 0, 0, 255, 255]]),
    ];
    for (kind, depth, inks) in kinds {
        let loaded = load(image(&WITH_MARGIN, kind, depth, &inks));
        let expected = GLIDER.map(|(x, y)| (x + 1, y + 1)).into();
        assert_eq!(
            (cells(&loaded.pattern), loaded.format, loaded.warnings),
            (expected, Format::Png, vec![]),
            "{kind:?} {depth:?}"
        );
    }
}

#[test]
fn under_a_rule_with_more_states_the_indices_of_a_png_are_its_states() {
    let options = ReadOptions { rule: Some("/2/3".parse().unwrap()), ..Default::default() };
    for depth in [BitDepth::Two, BitDepth::Four, BitDepth::Eight] {
        let file = |third| image(&[".O?..", "?...O"], ColorType::Indexed, depth, &[&[0], &[1], &[third]]);
        let pattern = read(&*file(2), &options).unwrap().pattern;
        assert_eq!(states(&pattern), [(1, 0, 1), (2, 0, 2), (0, 1, 2), (4, 1, 1)]);
        assert!(read(&*file(3), &options).unwrap_err().to_string().starts_with("a cell is in state 3"));
    }
}

#[test]
fn an_interlaced_png() {
    // The glider's pixels, in Adam7's passes 1, 4, 5, 6, 6 and 7, each after a byte that says "no filter".
    let passes = [0, 255, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 0];
    let mut packed = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    packed.write_all(&passes).unwrap();
    let (mut info, mut file) = (png::Info::with_size(3, 3), Vec::new());
    info.interlaced = true;
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &packed.finish().unwrap()).unwrap();
    drop(writer);
    assert_eq!(cells(&load(file).pattern), GLIDER);
}

#[test]
fn the_live_colour_is_said_unless_it_is_ink_on_paper() {
    let on_black = load(grey(&WITH_MARGIN, 0, 255));
    assert_eq!(on_black.pattern.population(), 5);
    assert_warns(&on_black, "white pixels were read as alive");
    let tight = load(grey(&[".O.", "..O", "OOO"], 255, 0));
    assert_eq!(cells(&tight.pattern), GLIDER);
    assert_warns(&tight, "black pixels were read as alive");
    let blank = load(grey(&["..", ".."], 255, 0));
    assert!(blank.pattern.is_empty());
    assert_warns(&blank, "every pixel is white");
    assert_refused(grey(&["...OOO..."; 3], 255, 0), None, "squares of 3 pixels");
}

#[test]
fn damaged_or_vast_png() {
    assert_refused(grey(&[".O?"], 255, 0), None, "more than two colours (white, black and #808080)");
    let whole = grey(&WITH_MARGIN, 255, 0);
    assert_refused(&whole[..whole.len() - 20], None, "cut short");
    let mut flipped = whole.clone();
    flipped[20] ^= 1;
    assert_refused(flipped, None, "damaged");

    let header_alone = |side| {
        let mut file = Vec::new();
        png::Encoder::new(&mut file, side, side).write_header().unwrap();
        file
    };
    assert_refused(header_alone(1 << 30), None, "limit of 2^32 pixels");
    let mut options = ReadOptions::default();
    options.limits.max_memory = 10 << 20;
    assert_eq!(read(&*header_alone(20_000), &options).unwrap_err().kind(), ErrorKind::OutOfMemory);
    options.limits.monitor.cancel();
    for file in [&whole[..], b"P1 1 1 1"] {
        assert_eq!(read(file, &options).unwrap_err().kind(), ErrorKind::Cancelled);
    }
}

#[test]
fn formats_that_are_only_read_are_not_written() {
    let pattern = load("o!").pattern;
    for format in [Format::MCell, Format::Png] {
        let error = write(&pattern, format, Vec::new()).unwrap_err();
        assert!(!format.is_writable() && error.to_string().contains("read but not written"), "{error}");
        assert_eq!(check_write(&pattern, format), Err(error));
    }
}
