# The gpu feature. Its real shaders run on Mesa's software Vulkan.
source .ci/lib.sh
install_feature_packages

test_with_all_features gpu step_length
