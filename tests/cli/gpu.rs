//! `--engine gpu`. With the feature, these need an adapter; a software one will do.

use crate::support::life;

#[cfg(not(feature = "gpu"))]
#[test]
fn a_build_without_it_says_how_to_get_it() {
    life("run glider -r B3/S23:T20,20 -g 1 --engine gpu").ends_with(1, &["--features gpu"]);
}

#[cfg(feature = "gpu")]
#[test]
fn it_writes_what_dense_writes() {
    for rule in ["B3/S23:T700,300", "B36/S23:P700,300"] {
        let run = |engine| life(&format!("run soup:700x300 -r {rule} -g 200 --engine {engine} -o -"));
        let gpu = run("gpu").ends_with(0, &["engine      gpu"]);
        assert_eq!(gpu.stdout, run("dense").ok());
    }
}

#[cfg(feature = "gpu")]
#[test]
fn a_missing_adapter_is_a_clear_error() {
    let folder = crate::support::Folder::new();
    let mut command = folder.command("run glider -r B3/S23:T20,20 -g 1 --engine gpu");
    let child = command.env("WGPU_ADAPTER_NAME", "abacus").spawn().unwrap();
    crate::support::Done::from(child).ends_with(1, &["no graphics adapter", "abacus", "dense"]);
}
