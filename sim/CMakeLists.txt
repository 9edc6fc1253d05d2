fabricsim_layer()
target_link_libraries(fabricsim_sim PUBLIC fabricsim::routing PRIVATE PkgConfig::SimGrid)
