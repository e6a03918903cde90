# The mpi feature, on 1, 2 and 3 ranks that talk through shared memory.
source .ci/lib.sh
install_feature_packages

test_with_all_features mpi:: launcher:: cluster::
cargo_test_with_all_features --doc Cluster
