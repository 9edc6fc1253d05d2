fabricsim_layer(grid.cpp network.cpp topology.cpp topology_registry.cpp tree.cpp)
target_link_libraries(fabricsim_topologies PUBLIC fabricsim::base)
