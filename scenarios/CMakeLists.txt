fabricsim_layer()
target_link_libraries(
  fabricsim_scenarios
  PUBLIC fabricsim::sim cereal::cereal
  PRIVATE Boost::headers CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog
          tomlplusplus::tomlplusplus)
target_compile_definitions(fabricsim_scenarios PRIVATE FABRICSIM_VERSION="${PROJECT_VERSION}")

# The shipped scenarios are built into the program.
file(GLOB shipped CONFIGURE_DEPENDS *.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shipped})
set(entries "")
foreach(path IN LISTS shipped)
  cmake_path(GET path STEM name)
  file(READ "${path}" text)
  string(APPEND entries "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/shipped_scenarios.inc CONTENT "@entries@" @ONLY)
target_include_directories(fabricsim_scenarios PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

add_executable(fabricsim main.cpp)
target_link_libraries(fabricsim PRIVATE fabricsim::scenarios)
set_target_properties(fabricsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
