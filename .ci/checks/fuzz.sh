# The fuzz targets are outside the workspace, so nothing else would notice if they stopped compiling.
cargo fmt --manifest-path fuzz/Cargo.toml --check
# The workspace's target folder already has most of the dependencies. Linting links nothing, so libFuzzer is not compiled.
CUSTOM_LIBFUZZER_PATH=$PWD/fuzz/Cargo.toml \
    cargo clippy --locked --manifest-path fuzz/Cargo.toml --target-dir "${CARGO_TARGET_DIR:-target}" -- -D warnings
