# Lints the code of the gpu and mpi features, and the bindings for Python.
source .ci/lib.sh
install_feature_packages

cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
