# Lists in public_headers what is installed: the headers that the manual and the examples build on,
# with all that they include. Any other header is internal.

set(pending
    base/value_kinds.hpp
    cli/command_line.hpp
    reports/figures/curve_sorter.hpp
    reports/tables/report.hpp
    routing/paths/disjoint_paths.hpp
    routing/router_registry.hpp
    routing/rules/vc_classes.hpp
    routing/stateful_router.hpp
    scenarios/options/network_options.hpp
    scenarios/studies/simulation_study.hpp
    sim/fabric/fabric_model.hpp
    sim/programs/lattice/lattice_node.hpp
    sim/programs/process.hpp
    sim/traffic/fixed_patterns.hpp
    sim/traffic/traffic_registry.hpp
    topologies/families/grid_algebra.hpp
    topologies/families/grid_paths.hpp
    topologies/families/topology_registry.hpp
    topologies/families/tree.hpp
    topologies/graph/graph.hpp
    topologies/structure/closed_forms.hpp
    topologies/structure/structure_search.hpp)

set(public_headers "")
while(pending)
  list(POP_FRONT pending header)
  if(NOT header IN_LIST public_headers)
    list(APPEND public_headers "${header}")
    file(STRINGS "${PROJECT_SOURCE_DIR}/${header}" includes REGEX "^#include \"fabricsim/")
    list(TRANSFORM includes REPLACE "^#include \"fabricsim/([^\"]*)\".*" "\\1")
    list(APPEND pending ${includes})
  endif()
endwhile()
