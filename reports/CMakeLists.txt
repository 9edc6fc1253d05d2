fabricsim_layer(RUNS_BRIEFLY)
target_link_libraries(
  fabricsim_reports
  PUBLIC fabricsim::faults fabricsim::runner
  PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)

# A single header, which comes with no CMake package.
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
target_include_directories(fabricsim_reports SYSTEM PRIVATE "${MUSTACHE_INCLUDE_DIR}")
file(GLOB templates CONFIGURE_DEPENDS page/*.mustache)
fabricsim_embed(fabricsim_reports page_templates.inc ${templates})
fabricsim_embed(fabricsim_reports columns.inc "${CMAKE_CURRENT_SOURCE_DIR}/tables/columns.toml")
