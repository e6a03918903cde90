# Both crates package, and build from their packages alone.
cargo package --workspace --locked --allow-dirty
