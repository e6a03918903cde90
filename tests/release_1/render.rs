//! `life render`. The pictures' kinds, sizes and frames are fixed here, and not their looks.

use std::collections::BTreeSet;

use crate::support::Folder;

fn render(arguments: &str) -> Vec<u8> {
    Folder::new().bytes(&format!("render {arguments} -o -"), "")
}

fn png_size(png: &[u8]) -> [u32; 2] {
    assert!(png.starts_with(b"\x89PNG"));
    [16, 20].map(|start| u32::from_be_bytes(png[start..start + 4].try_into().unwrap()))
}

/// Each frame's delay, in hundredths of a second.
fn gif_delays(gif: &[u8]) -> Vec<u16> {
    assert!(gif.starts_with(b"GIF89a"));
    let palette_bytes = |flags: u8| if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };
    let (mut at, mut delays) = (13 + palette_bytes(gif[10]), Vec::new());
    while gif[at] != b';' {
        if gif[at..].starts_with(b"!\xf9") {
            delays.push(u16::from_le_bytes([gif[at + 4], gif[at + 5]]));
        }
        // After its header, an extension or an image is a chain of blocks that each start with their length.
        at += if gif[at] == b'!' { 2 } else { 11 + palette_bytes(gif[at + 9]) };
        while gif[at] != 0 {
            at += 1 + usize::from(gif[at]);
        }
        at += 1;
    }
    delays
}

#[test]
fn the_extension_or_to_picks_the_kind() {
    let folder = Folder::new();
    for (kind, mark) in [("png", "PNG"), ("svg", "<svg"), ("gif", "GIF89a")] {
        folder.text(&format!("render blinker --output a.{kind}"));
        let picture = folder.read(&format!("a.{kind}"));
        assert!(String::from_utf8_lossy(&picture).contains(mark), "{kind}");
        assert_eq!(render(&format!("blinker --to {}", kind.to_uppercase())), picture, "{kind}");
    }
}

#[test]
fn the_region_and_the_sizes_frame_the_picture() {
    assert_eq!(png_size(&render("glider --region -2,-2,10,6 --cell-size 4")), [40, 24]);
    assert_eq!(png_size(&render("glider --region -2,-2,10,6 --size 50x50 --no-grid")), [50, 30]);
}

#[test]
fn generations_pass_first() {
    let start = render("glider --region 0,0,5,5");
    assert_eq!(render("glider -g 4 --region 1,1,5,5"), start);
    assert_ne!(render("glider --generations 4 --region 0,0,5,5"), start);
}

#[test]
fn an_animation_has_frames_a_step_and_a_rate() {
    assert_eq!(gif_delays(&render("pentadecathlon --to gif --cell-size 2")).len(), 15);
    assert_eq!(gif_delays(&render("pentadecathlon --to gif --cell-size 2 --step 3")).len(), 5);
    assert_eq!(gif_delays(&render("glider --cell-size 2 --frames 4 --fps 20")), [5; 4]);
}

#[test]
fn themes_and_grid_lines_change_the_picture() {
    let with = |options: &str| render(&format!("glider --to svg {options}"));
    let themes = ["dark", "light", "green", "amber", "PRINT"].map(|theme| with(&format!("--theme {theme}")));
    assert_eq!(BTreeSet::from(themes).len(), 5);
    assert_ne!(with("--grid"), with("--no-grid"));
    assert_eq!(with("--grid --no-grid"), with("--no-grid"));
}
