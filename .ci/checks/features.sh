# Lints the code of the gpu and mpi features, the bindings for Python, and the tests.
source .ci/lib.sh
install_feature_packages

cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
