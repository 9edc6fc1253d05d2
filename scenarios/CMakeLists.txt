fabricsim_layer(RUNS_BRIEFLY)
target_link_libraries(
  fabricsim_scenarios
  PUBLIC fabricsim::sim fabricsim::reports
  PRIVATE tomlplusplus::tomlplusplus)

file(GLOB shipped CONFIGURE_DEPENDS shipped/*.toml)
fabricsim_embed(fabricsim_scenarios shipped_scenarios.inc ${shipped})
