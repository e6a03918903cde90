# Builds the Python package's wheel, installs it in a fresh environment outside the checkout, and tests it there.
source .ci/lib.sh
root=$PWD
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
new_venv "$outside/venv"
source "$outside/venv/bin/activate"
export PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_CONSTRAINT=$root/.ci/constraints.txt

# In this profile, the workspace's tests have compiled the library and the program already.
MATURIN_PEP517_ARGS="--profile dev" pip wheel --no-deps --wheel-dir "$outside" .

cd "$outside"
pip install ./life_core-*-abi3-*.whl pytest pandas mypy matplotlib nbclient ipykernel
pytest --quiet -p no:cacheprovider "$root/crates/life-python/tests"
python -m mypy.stubtest life_core
cp "$root/examples/density.ipynb" .
jupyter execute density.ipynb
