# Drives the one-file page and `life serve` in headless Chromium, with a mouse and with touch, and in Firefox. It needs what
# page.sh has built and installed.

# Drives the face $1 in both browsers at once, since each spends half of its time waiting. Each of the other two arguments
# names the files for one of them. Puppeteer cannot give Firefox a touch screen.
drive() {
    export WEB_FACE=$1
    run_in chromium $2 &
    run_in firefox $3
    wait $!
}

run_in() {
    WEB_BROWSER=$1 node --test --test-concurrency=1 $(printf 'tests/web/%s.test.js ' "${@:2}")
}

# This leaves the program in target/debug without building its dependencies a second time.
cargo test --locked --workspace --test cli --no-run
# Another build may replace it meanwhile.
export LIFE="${CARGO_TARGET_DIR:-target}/debug/life-for-browsers"
cp "${CARGO_TARGET_DIR:-target}/debug/life" "$LIFE"
# The faces share all but their connection, so each browser tries the rest only once.
drive server "keeping page phone rules" keeping
drive file "embed engines keeping links rules storage" "page storage"
