fabricsim_layer(
  files/anynet.cpp
  files/edge_list.cpp
  files/edge_rows.cpp
  files/graphml.cpp
  files/ibnetdiscover.cpp
  files/network_file.cpp
  files/network_writers.cpp
  files/plan_builder.cpp
  generators.cpp
  graph.cpp
  grid.cpp
  names.cpp
  network.cpp
  topology.cpp
  topology_registry.cpp
  tree.cpp)
target_link_libraries(fabricsim_topologies PUBLIC fabricsim::base PRIVATE pugixml::pugixml)
