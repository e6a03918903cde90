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
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
        -o DPkg::Lock::Timeout=600 "${missing[@]}"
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

# Runs a command with a Rust that has the WebAssembly target.
with_wasm_rust() {
    local wasm=wasm32-unknown-unknown rust=$PWD/target/wasm-rust
    if [ -d "$(rustc --print target-libdir --target $wasm)" ] || rustup target add $wasm 2>/dev/null; then
        "$@"
    else
        [ -x "$rust/bin/cargo" ] || micromamba create --quiet -y -p "$rust" -c conda-forge rust=1.96 rust-std-$wasm=1.96
        PATH=$rust/bin:$PATH "$@"
    fi
}

# Runs the tests whose names contain any of the arguments, in one build that has both features.
test_with_all_features() {
    cargo_test_with_all_features --lib --test api --test cli -- "$@"
}

# The features reach no crate below the engines. These few tests take far less time than optimising the others again would.
cargo_test_with_all_features() {
    cargo test --locked --package=life{,-core,-engines,-python} --features gpu,mpi \
        --config=profile.dev.package.life-{engines,analysis}.opt-level=1 "$@"
}
