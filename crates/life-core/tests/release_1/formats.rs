//! Reading and writing, and their errors.

use std::io;

use life_core::{
    Error, ErrorKind, Format, ReadOptions, check_write, default_memory_limit, read, write, write_within,
};

use crate::support::{GLIDER, R_PENTOMINO, cells, failure, moved, pattern, rule};

#[test]
fn formats_keep_their_names() {
    for (format, name, title, extensions) in [
        (Format::Rle, "rle", "RLE", &["rle", "RLE"][..]),
        (Format::Macrocell, "mc", "macrocell", &["mc"]),
        (Format::Plaintext, "cells", "plaintext", &["cells"]),
        (Format::Life105, "life105", "Life 1.05", &[]),
        (Format::Life106, "life106", "Life 1.06", &["lif", "life"]),
        (Format::Text, "text", "text", &["txt"]),
        (Format::Apgcode, "apgcode", "apgcode", &[]),
        (Format::MCell, "mcell", "MCell", &["mcl"]),
    ] {
        assert_eq!((format.to_string().as_str(), format.title()), (name, title));
        assert!([name, title].iter().chain(extensions).all(|text| text.parse() == Ok(format)), "{name}");
        assert!(extensions.iter().all(|text| Format::from_extension(text) == Some(format)), "{name}");
    }
    assert_eq!(Format::from_extension("nonsense"), None);
    assert_eq!(failure("nonsense".parse::<Format>()), ErrorKind::Invalid);
}

#[test]
fn what_is_written_reads_back() {
    for format in
        [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life105, Format::Life106, Format::Text]
    {
        let (mut file, mut limited) = (Vec::new(), Vec::new());
        write(&pattern(GLIDER), format, &mut file).unwrap();
        write_within(&pattern(GLIDER), format, &mut limited, 1 << 26).unwrap();
        assert_eq!((Format::detect(&file), &limited), (Some(format), &file));
        let loaded = read(&file[..], &ReadOptions::default()).unwrap();
        assert_eq!((loaded.format, cells(&loaded.pattern)), (format, GLIDER.into()));
    }
    assert_eq!(pattern(GLIDER).to_rle().unwrap(), "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
}

#[test]
fn an_apgcode_is_written_only_for_what_recurs() {
    let mut code = Vec::new();
    write(&pattern(GLIDER), Format::Apgcode, &mut code).unwrap();
    assert_eq!(code, b"xq4_153\n");
    assert_eq!(failure(write(&pattern(R_PENTOMINO), Format::Apgcode, io::sink())), ErrorKind::Unsupported);
}

#[test]
fn mcell_is_read() {
    let loaded =
        read(&b"#MCell 4.20\n#GAME Life\n#RULE 23/36\n#L .A$..A$3A\n"[..], &ReadOptions::default()).unwrap();
    assert_eq!((loaded.format, loaded.pattern.rule()), (Format::MCell, &rule("B36/S23")));
    assert_eq!(cells(&loaded.pattern.centred()), moved(GLIDER, -1, -1));
}

#[test]
fn losses_bring_warnings() {
    let high_life = pattern(GLIDER).with_rule(rule("B36/S23"));
    assert!(check_write(&high_life, Format::Rle).unwrap().is_empty());
    assert!(!check_write(&high_life, Format::Life106).unwrap().is_empty());

    let overfull = read(&b"x = 9, y = 1, rule = B3/S23:P4,4\n9o!\n"[..], &ReadOptions::default()).unwrap();
    assert_eq!(overfull.pattern.population(), 4);
    assert!(!overfull.warnings.is_empty());
}

#[test]
fn reading_obeys_its_options() {
    let mut options = ReadOptions::default();
    assert_eq!((&options.rule, options.max_memory), (&None, default_memory_limit()));
    options.rule = Some(rule("B2/S"));
    assert_eq!(read(&b"3o!"[..], &options).unwrap().pattern.rule(), &rule("B2/S"));

    let scattered = format!("x = 0, y = 0\n{}!", "o99bo99$\n".repeat(20_000));
    options.max_memory = 1 << 16;
    assert_eq!(failure(read(scattered.as_bytes(), &options)), ErrorKind::OutOfMemory);
    options.max_memory = default_memory_limit();
    options.monitor.cancel();
    assert_eq!(failure(read(scattered.as_bytes(), &options)), ErrorKind::Cancelled);
}

#[test]
fn errors_give_their_cause_and_line() {
    let error = read(&b"#Life 1.06\n0 0\n1 x\n2 0\n"[..], &ReadOptions::default()).unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::Invalid, Some(3)));

    let error = Error::from(io::Error::other("unplugged"));
    assert_eq!((error.kind(), error.line()), (ErrorKind::Io, None));
    assert!(error.to_string().contains("unplugged"));
    assert_eq!(failure(write(&pattern(GLIDER), Format::Rle, &mut [0; 4][..])), ErrorKind::Io);
}
