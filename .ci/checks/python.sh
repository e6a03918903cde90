# Lints and type-checks all the Python.
source .ci/lib.sh
tools=target/python-tools
[ -x "$tools/bin/pip" ] || new_venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check --constraint .ci/constraints.txt ruff mypy numpy maturin

package=crates/life-python
"$tools/bin/ruff" check --no-cache bench tools/* examples "$package"
"$tools/bin/ruff" format --no-cache --check bench tools/* examples "$package"
"$tools/bin/mypy" --strict --cache-dir "$tools/cache" bench "$package/build" "$package/python/life_core"
"$tools/bin/mypy" --strict --cache-dir "$tools/cache" --scripts-are-modules tools/*
