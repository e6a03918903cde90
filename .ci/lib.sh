# Helpers for .ci/run and the scripts in .ci/checks.

# Installs those of the named Debian packages that are missing.
apt_install() {
    local package missing=() sudo=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" -eq 0 ] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

new_venv() {
    python3 -c 'import ensurepip' 2>/dev/null || apt_install python3 python3-venv
    python3 -m venv "$1"
}

# What the gpu and mpi features need.
install_feature_packages() {
    apt_install mesa-vulkan-drivers libvulkan1 libopenmpi-dev openmpi-bin libclang-dev pkg-config
}

install_browsers() {
    command -v chromium >/dev/null || apt_install chromium
    command -v firefox-esr >/dev/null || apt_install firefox-esr
    command -v npm >/dev/null || apt_install nodejs npm
}

# Leaves the Python package's wheel in target/wheel/dist.
build_wheel() {
    local folder=${CARGO_TARGET_DIR:-$PWD/target}/wheel
    [ -x "$folder/venv/bin/pip" ] || new_venv "$folder/venv"
    rm -rf "$folder/dist"
    # The tests need no more speed than this, and it builds far sooner.
    CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_TARGET_DIR=$folder PIP_CONSTRAINT=$PWD/.ci/constraints.txt \
        "$folder/venv/bin/pip" wheel --quiet --disable-pip-version-check --no-deps --wheel-dir "$folder/dist" .
}

# Runs the tests whose names contain any of the arguments, in one build that has both features.
test_with_all_features() {
    cargo_test_with_all_features --lib --test api --test cli -- "$@"
}

# The features reach no crate below the engines. These few tests take far less time than optimising the others again would.
cargo_test_with_all_features() {
    cargo test --locked --workspace --exclude=life-{python,picture,editor,analysis} --all-features \
        --config=profile.dev.package.life-{engines,analysis}.opt-level=1 "$@"
}
