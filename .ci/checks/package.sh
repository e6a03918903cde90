# Both crates package, and compile from their packages alone.
#
# Cargo's own verification would replace the program in target/debug, which other checks run. Checking the
# unpacked crates finds the same missing files, and is quicker.
cargo package --workspace --locked --allow-dirty --no-verify

export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
version=$(cargo pkgid --package life | sed 's/.*[#@]//')
cd "$CARGO_TARGET_DIR/package"
rm -rf unpacked
mkdir unpacked
for crate in life life-core; do
    tar -xmzf "$crate-$version.crate" -C unpacked
done
cd "unpacked/life-$version"
cargo check --config "patch.crates-io.life-core.path='../life-core-$version'"
