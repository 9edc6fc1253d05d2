fabricsim_layer(channels.cpp fabric.cpp fabric_config.cpp journeys.cpp simgrid_clock.cpp)
target_link_libraries(fabricsim_sim PUBLIC fabricsim::routing PRIVATE PkgConfig::SimGrid)
