# Any compiler compiles the targets, so that they keep up with the code. Only clang links them.
file(GLOB target_sources CONFIGURE_DEPENDS *_fuzz.cpp)
if(NOT FABRICSIM_FUZZ)
  add_library(fabricsim_fuzz_check OBJECT fuzz_target.cpp network_checks.cpp ${target_sources})
  target_include_directories(fabricsim_fuzz_check PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(fabricsim_fuzz_check PRIVATE fabricsim::scenarios spdlog::spdlog)
  target_compile_options(fabricsim_fuzz_check PRIVATE -O0)
  set_target_properties(fabricsim_fuzz_check PROPERTIES UNITY_BUILD OFF)
  return()
endif()

# The parsers of the top layer are taken by themselves, which spares building all of it.
set(parsers platform/quantities report/csv inputs/results_file inputs/row_file inputs/schedule_file
            report/table inputs/trace_file)
list(TRANSFORM parsers REPLACE ".+" "${PROJECT_SOURCE_DIR}/scenarios/\\0.cpp")
add_library(fabricsim_fuzz_support STATIC fuzz_target.cpp network_checks.cpp ${parsers})
target_include_directories(
  fabricsim_fuzz_support PUBLIC "${PROJECT_SOURCE_DIR}"
                                $<TARGET_PROPERTY:fabricsim_scenarios,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(fabricsim_fuzz_support PUBLIC fabricsim::faults spdlog::spdlog)

add_custom_target(fuzzers)
foreach(source IN LISTS target_sources)
  cmake_path(GET source STEM name)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE fabricsim_fuzz_support)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name})
endforeach()
