# Compares every engine and file format with Golly, and the built-in patterns with its Life Lexicon.
source .ci/lib.sh
apt_install golly
cargo test --locked --workspace --test api -- --ignored golly
cargo test --locked --workspace --test cli --no-run
tools/check-lexicon --life "${CARGO_TARGET_DIR:-target}/debug/life"
