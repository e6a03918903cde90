# Lints and type-checks the browser editor's page, and builds it as one file. Then it drives that file and `life serve` in
# headless Chromium, with a mouse and with touch, and in Firefox.
source .ci/lib.sh
install_browsers

npm ci --prefix tests/web --ignore-scripts --no-audit --no-fund --loglevel=error
tests/web/node_modules/.bin/eslint --config tests/web/eslint.config.js page tests/web/*.js bench/*.mjs
tests/web/node_modules/.bin/tsc --checkJs --project tests/web

with_wasm_rust tools/build-page
RUSTFLAGS=-Ctarget-feature=+simd128 with_wasm_rust \
    cargo clippy --locked --package life-wasm --target wasm32-unknown-unknown --target-dir target/page/build -- -D warnings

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
# The faces share all but their connection, so Firefox tries the rest only once.
drive server tests/web/keeping.test.js
drive file tests/web/{page,keeping,rules,links,storage}.test.js
