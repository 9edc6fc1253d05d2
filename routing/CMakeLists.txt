fabricsim_layer(
  channel_dependencies.cpp
  dependency_graph.cpp
  exact_curves.cpp
  navigator.cpp
  path_search.cpp
  router_registry.cpp
  routers/graph_router.cpp
  routers/grid_router.cpp
  routers/optimal_router.cpp
  routers/tree_go_back_router.cpp
  routers/tree_router.cpp
  routers/up_down_router.cpp
  switch_set.cpp
  vc_classes.cpp)
target_link_libraries(fabricsim_routing PUBLIC fabricsim::faults PRIVATE Boost::headers)
