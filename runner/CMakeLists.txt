fabricsim_layer(RUNS_BRIEFLY)
target_link_libraries(fabricsim_runner PUBLIC fabricsim::base cereal::cereal)
