# Builds the one-file page, and lints and type-checks the browser editor.
source .ci/lib.sh
with_wasm_rust tools/build-page
RUSTFLAGS=-Ctarget-feature=+simd128 with_wasm_rust \
    cargo clippy --locked --package life-wasm --target wasm32-unknown-unknown --target-dir target/page/build -- -D warnings

install_browsers
npm ci --prefix tests/web --ignore-scripts --no-audit --no-fund --loglevel=error
tests/web/node_modules/.bin/eslint --config tests/web/eslint.config.js page tests/web/*.js bench/*.mjs
tests/web/node_modules/.bin/tsc --checkJs --project tests/web
