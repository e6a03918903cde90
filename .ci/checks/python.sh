# Lints and type-checks the scripts, and checks that imports in the Rust code point one way.
source .ci/lib.sh
tools=target/python-tools
if [ ! -x "$tools/bin/mypy" ]; then
    python3 -c 'import ensurepip' 2>/dev/null || apt_install python3 python3-venv
    python3 -m venv "$tools"
    "$tools/bin/pip" install --quiet --disable-pip-version-check ruff==0.14.0 mypy==1.18.2
fi
"$tools/bin/ruff" check --no-cache bench tools
"$tools/bin/ruff" format --no-cache --check bench tools
"$tools/bin/mypy" --strict --cache-dir "$tools/cache" bench tools
"$tools/bin/python" tools/check_imports.py
