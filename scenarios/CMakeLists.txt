fabricsim_layer()
target_link_libraries(
  fabricsim_scenarios
  PUBLIC fabricsim::sim
  PRIVATE Boost::headers CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog
          tomlplusplus::tomlplusplus)
target_compile_definitions(fabricsim_scenarios PRIVATE FABRICSIM_VERSION="${PROJECT_VERSION}")

add_executable(fabricsim main.cpp)
target_link_libraries(fabricsim PRIVATE fabricsim::scenarios)
set_target_properties(fabricsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
