fabricsim_layer(fault_set.cpp named_faults.cpp random_faults.cpp reachability.cpp survivors.cpp)
target_link_libraries(fabricsim_faults PUBLIC fabricsim::topologies PRIVATE Boost::headers)
