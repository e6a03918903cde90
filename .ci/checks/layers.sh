# What Cargo would allow and the layers do not.

# The editor and the pictures stay free of what only a native program has, so that any face can use them.
faces='tokio|axum|crossterm|ratatui|clap|indicatif|signal-hook|tempfile'

# Fails if the crate $1 depends on a package that matches $2. Further arguments go to cargo tree.
forbid() {
    local packages
    packages=$(cargo tree --locked --package "$1" --target all --edges normal,build --prefix none "${@:3}")
    if grep -E "^($2) " <<<"$packages"; then
        echo "$1 must not depend on those" >&2
        return 1
    fi
}

for crate in life-editor life-picture; do
    forbid "$crate" "$faces"
    # life-core makes its own system calls, and answers for them.
    forbid "$crate" 'rustix|libc|getrandom|rayon|web-time' --prune life-core
done
forbid life-picture life-editor

# An edit to a reader recompiles no kernel or engine, and the other way round.
forbid life-engines life-patterns
forbid life-patterns 'life-kernel|life-engines'

# The README's commands need no Python.
forbid life-python pyo3
