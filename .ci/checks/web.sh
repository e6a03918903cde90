# Lints and type-checks the browser editor's page, then drives it in headless Chromium, with a mouse and
# with touch, and in Firefox.
source .ci/lib.sh
command -v chromium >/dev/null || apt_install chromium
command -v firefox-esr >/dev/null || apt_install firefox-esr
command -v npm >/dev/null || apt_install nodejs npm

# This leaves the program in target/debug without building its dependencies a second time.
cargo test --locked --workspace --test cli --no-run
npm ci --prefix tests/web --ignore-scripts --no-audit --no-fund --loglevel=error
tests/web/node_modules/.bin/eslint --config tests/web/eslint.config.js page tests/web/*.js bench/*.mjs
tests/web/node_modules/.bin/tsc --checkJs --project tests/web
export LIFE="${CARGO_TARGET_DIR:-target}/debug/life"
node --test --test-concurrency=1 tests/web/*.test.js
WEB_BROWSER=firefox node --test --test-concurrency=1 tests/web/{page,keeping,rules}.test.js
