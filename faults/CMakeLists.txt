fabricsim_layer()
target_link_libraries(fabricsim_faults PUBLIC fabricsim::topologies)
