//! Writing CSV and PBM.

use fastrand::Rng;
use life_core::files::{Format, ReadOptions, check_write, read, write};
use life_core::{ErrorKind, Pattern, Rule};

fn written(pattern: &Pattern, format: Format) -> String {
    let mut file = Vec::new();
    write(pattern, format, &mut file).unwrap();
    String::from_utf8(file).unwrap()
}

#[test]
fn a_number_stands_for_each_cell() {
    let glider = "bo$2bo$3o!".parse::<Pattern>().unwrap().translated(-70, 1u128 << 100);
    assert_eq!(written(&glider, Format::Matrix), "0,1,0\n0,0,1\n1,1,1\n");
    assert_eq!(written(&glider, Format::Pbm), "P1\n3 3\n0 1 0\n0 0 1\n1 1 1\n");
    let states = Pattern::from_states("/2/256:T3,2".parse().unwrap(), [(0, 0, 255), (1, -1, 2)]).unwrap();
    assert_eq!(written(&states, Format::Matrix), "0,0,2\n0,255,0\n");
    assert_eq!(check_write(&states, Format::Pbm).unwrap_err().kind(), ErrorKind::Unsupported);
    let wide: Pattern = "100o!".parse().unwrap();
    assert!(written(&wide, Format::Pbm).lines().all(|line| line.len() <= 70));
    let vast = glider.union(&glider.translated(1 << 20, 1 << 20)).unwrap();
    assert_eq!(check_write(&vast, Format::Matrix).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn what_is_written_reads_back() {
    let mut rng = Rng::with_seed(3);
    for round in 0..3000 {
        let (width, height) = if round % 50 == 0 { (130, 70) } else { (rng.usize(1..6), rng.usize(1..6)) };
        let (name, format) =
            [("B3/S23", Format::Pbm), ("B3/S23", Format::Matrix), ("/2/5", Format::Matrix)][round % 3];
        let grid = if rng.bool() { format!(":T{width},{height}") } else { String::new() };
        let rule: Rule = format!("{name}{grid}").parse().unwrap();
        let states = Vec::from_iter((0..width * height).map(|_| rng.u16(..rule.states()) as u8));
        let pattern = Pattern::from_rows(rule.clone(), width, &states).unwrap();
        let pattern = match pattern.bounds() {
            Some(bounds) if grid.is_empty() => pattern.translated(-bounds.x, -bounds.y),
            _ => pattern.translated(-(width as i64 / 2), -(height as i64 / 2)),
        };
        let (file, mut options) = (written(&pattern, format), ReadOptions::default());
        (options.rule, options.format) = (Some(rule), Some(format));
        let loaded = read(file.as_bytes(), &options).unwrap_or_else(|error| panic!("{file}: {error}"));
        assert!(loaded.pattern.same_cells(&pattern).unwrap(), "{file}");
        options.format = None;
        let is_told =
            read(file.as_bytes(), &options).is_ok_and(|loaded| loaded.pattern.same_cells(&pattern).unwrap());
        let warnings = check_write(&pattern, format).unwrap();
        assert!(
            is_told || warnings.iter().any(|warning| warning.to_string().contains("`format: matrix`")),
            "{file}"
        );
    }
}
