//! What commands share: ways to name a pattern, its options, the spellings of values, and saving.

use serde_json::{Value, json};

use crate::support::{Folder, GLIDER, assert_holds, expect, status, text};

#[test]
fn a_pattern_has_many_sources() {
    let folder = Folder::new();
    folder.expect("info Gosper_Gun", json!({"format": "built-in", "population": "36"}));
    folder.expect("info xq4_153", json!({"format": "apgcode", "population": "5"}));
    for size in ["6x4", "6X4", "6×4"] {
        folder
            .expect(&format!("info soup:{size} --density 1"), json!({"format": "soup", "population": "24"}));
    }
    let piped: Value = serde_json::from_slice(&folder.bytes("info - --json", GLIDER)).unwrap();
    assert_holds(&piped, json!({"format": "rle", "population": "5"}));

    std::fs::write(folder.path("block"), GLIDER).unwrap();
    folder.expect("info block", json!({"format": "rle", "population": "5"}));
}

#[test]
fn every_command_that_loads_a_pattern_takes_its_options() {
    for command in [
        "run soup:8x8 -g 1 -o -",
        "info soup:8x8",
        "convert soup:8x8 -",
        "soup 8x8",
        "identify soup:8x8 --json --max-time 1h",
        "census soup:8x8 --json --max-time 1h",
        "render soup:8x8 -g 1 -o - --to svg",
    ] {
        let with = |options: &str| text(&format!("{command} {options}"));
        let plain = with("");
        assert_eq!(with("--rule B3/S23 --seed 0 --density 0.5 --max-memory 1G"), plain, "{command}");
        for option in ["-r B/S", "--seed 7", "--density 0.3"] {
            assert_ne!(with(option), plain, "{command} {option}");
        }
        assert_eq!(
            status(&format!("{} --max-memory 1K", command.replace("8x8", "999x999"))),
            Some(1),
            "{command}"
        );
    }
}

#[test]
fn a_built_in_pattern_is_centred_on_a_grid() {
    expect(
        "info glider --rule HighLife:T8",
        json!({"rule": "B36/S23:T8,8", "bounds": {"x": "-1", "y": "-1"}}),
    );
}

#[test]
fn counts_sizes_and_times_keep_their_spellings() {
    for count in ["1000", "1,000", "1_000", "1e3", "10^3"] {
        expect(&format!("run glider -g {count}"), json!({"generation": "1000"}));
    }
    for size in [
        "99000000",
        "99000000B",
        "99000k",
        "99000KB",
        "99000KiB",
        "99M",
        "99mb",
        "99MiB",
        "8G",
        "1.5GB",
        "8GiB",
        "1T",
        "1TB",
        "1TiB",
    ] {
        expect(
            &format!("info soup:999x999 --density 1 --max-memory {size}"),
            json!({"population": "998001"}),
        );
    }
    for time in ["900", "900.5s", "900000ms", "10m", "10min", "2h"] {
        expect(&format!("identify block --max-time {time}"), json!({"kind": "still-life"}));
    }
}

#[test]
fn an_extension_picks_the_format() {
    let folder = Folder::new();
    for (name, format) in [
        ("a", "rle"),
        ("a.rle", "rle"),
        ("b.RLE", "rle"),
        ("a.mc", "mc"),
        ("a.cells", "cells"),
        ("a.lif", "life106"),
        ("a.life", "life106"),
        ("a.txt", "text"),
    ] {
        for name in [name.to_owned(), format!("{name}.gz")] {
            folder.text(&format!("convert glider {name}"));
            assert_eq!(folder.read(&name).starts_with(&[0x1f, 0x8b]), name.ends_with(".gz"), "{name}");
            folder.expect(&format!("info {name}"), json!({"format": format, "population": "5"}));
        }
    }
}

#[test]
fn to_overrides_the_extension() {
    let folder = Folder::new();
    for format in ["rle", "mc", "cells", "life105", "life106", "text", "apgcode", "MC"] {
        for command in ["convert block", "run block -g 1 --output", "soup 2x2 --density 1 --output"] {
            folder.text(&format!("{command} a.txt --to {format}"));
            folder.expect("info a.txt", json!({"format": format.to_lowercase(), "population": "4"}));
            std::fs::remove_file(folder.path("a.txt")).unwrap();
        }
    }
}

#[test]
fn under_a_launcher_rank_0_speaks_and_so_do_all_that_are_told_to_work_alone() {
    let folder = Folder::new();
    for (rank, ranks) in [
        ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
        ("PMI_RANK", "PMI_SIZE"),
        ("MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"),
        ("PMIX_RANK", "SLURM_STEP_NUM_TASKS"),
    ] {
        for (number, opt_out) in [("0", ""), ("1", "1")] {
            let variables = [(rank, number), (ranks, "2"), ("LIFE_NO_MPI", opt_out)];
            let output = folder.command("info glider").envs(variables).output().unwrap();
            assert_eq!((output.status.code(), !output.stdout.is_empty()), (Some(0), true), "{variables:?}");
        }
    }
}
