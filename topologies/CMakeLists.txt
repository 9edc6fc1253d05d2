fabricsim_layer()
target_link_libraries(fabricsim_topologies PUBLIC fabricsim::base PRIVATE pugixml::pugixml)
