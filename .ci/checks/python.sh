# Lints and type-checks all the Python, and checks that imports in the Rust code point one way.
source .ci/lib.sh
tools=target/python-tools
[ -x "$tools/bin/pip" ] || new_venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check --constraint .ci/constraints.txt ruff mypy numpy maturin

package=crates/life-python
"$tools/bin/ruff" check --no-cache bench tools tools/build-page examples "$package"
"$tools/bin/ruff" format --no-cache --check bench tools tools/build-page examples "$package"
"$tools/bin/mypy" --strict --cache-dir "$tools/cache" bench tools "$package/build" "$package/python/life_core"
"$tools/bin/mypy" --strict --cache-dir "$tools/cache" tools/build-page
"$tools/bin/python" tools/check_imports.py
