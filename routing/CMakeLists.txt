fabricsim_layer()
target_link_libraries(fabricsim_routing PUBLIC fabricsim::faults)
