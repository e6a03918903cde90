# Compares every engine and file format with Golly.
source .ci/lib.sh
apt_install golly
cargo test --locked --workspace --test api -- --ignored golly
