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

# What the gpu and mpi features need. Their checks share one build that has both.
install_feature_packages() {
    apt_install mesa-vulkan-drivers libvulkan1 libopenmpi-dev openmpi-bin libclang-dev pkg-config
}

# Runs the tests whose names contain any of the arguments.
test_with_all_features() {
    cargo_test_with_all_features --lib --test api --test cli -- "$@"
}

# These few tests take far less time than optimising life-core again would.
cargo_test_with_all_features() {
    cargo test --locked --workspace --exclude life-python --all-features \
        --config profile.dev.package.life-core.opt-level=1 "$@"
}
