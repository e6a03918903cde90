# Lints and type-checks the browser editor's page, and builds it as one file. Then it drives that file and `life serve` in
# headless Chromium, with a mouse and with touch, and in Firefox.
source .ci/lib.sh
install_browsers

npm ci --prefix tests/web --ignore-scripts --no-audit --no-fund --loglevel=error
tests/web/node_modules/.bin/eslint --config tests/web/eslint.config.js page tests/web/*.js bench/*.mjs
tests/web/node_modules/.bin/tsc --checkJs --project tests/web

wasm=wasm32-unknown-unknown
wasm_path=$PATH
if [ ! -d "$(rustc --print target-libdir --target $wasm)" ] && ! rustup target add $wasm 2>/dev/null; then
    rust=$PWD/target/wasm-rust
    [ -x "$rust/bin/cargo" ] || micromamba create --quiet -y -p "$rust" -c conda-forge rust=1.96 rust-std-$wasm=1.96
    wasm_path=$rust/bin:$PATH
fi

build_page() {
    PATH=$wasm_path tools/build-page
    PATH=$wasm_path RUSTFLAGS=-Ctarget-feature=+simd128 \
        cargo clippy --locked --package life-wasm --target $wasm --target-dir target/page/build -- -D warnings
}

# Drives the face $1 in both browsers at once, since each spends half of its time waiting. Firefox runs the other arguments.
drive() {
    export WEB_FACE=$1
    node --test --test-concurrency=1 tests/web/*.test.js &
    # Puppeteer cannot give Firefox a touch screen.
    WEB_BROWSER=firefox node --test --test-concurrency=1 "${@:2}"
    wait $!
}

# This leaves the program in target/debug without building its dependencies a second time.
cargo test --locked --workspace --test cli --no-run
export LIFE="${CARGO_TARGET_DIR:-target}/debug/life"
# Most of the page's build takes one core.
build_page &
building=$!
# The faces share all but their connection, so Firefox tries the rest only once.
drive server tests/web/keeping.test.js
wait $building
drive file tests/web/{page,keeping,rules,links,storage}.test.js
