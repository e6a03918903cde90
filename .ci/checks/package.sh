# Every crate packages with its licences, and the program compiles from the packages alone.
#
# Cargo's own verification would replace the program in target/debug, which other checks run. Checking the
# unpacked crates finds the same missing files, and is quicker.
cargo package --workspace --exclude life-python --exclude life-wasm --locked --allow-dirty --no-verify

export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
version=$(cargo pkgid --package life | sed 's/.*[#@]//')
cd "$CARGO_TARGET_DIR/package"
rm -rf unpacked
mkdir unpacked
patches=()
for crate in life life-{model,kernel,engines,patterns,analysis,solve,core,editor,picture}; do
    tar -xmzf "$crate-$version.crate" -C unpacked
    test -s "unpacked/$crate-$version/LICENSE-MIT"
    test -s "unpacked/$crate-$version/LICENSE-APACHE"
    [ "$crate" = life ] || patches+=(--config "patch.crates-io.$crate.path='../$crate-$version'")
done
cd "unpacked/life-$version"
cargo check "${patches[@]}"
