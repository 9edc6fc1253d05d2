fabricsim_layer()
target_link_libraries(fabricsim_topologies PUBLIC fabricsim::base
                      PRIVATE pugixml::pugixml METIS::metis PkgConfig::Cgraph yaml-cpp::yaml-cpp)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # g++ takes the optional inside Boost.Graph's edge iterator for uninitialised.
  set_source_files_properties(structure/connectivity.cpp PROPERTIES COMPILE_OPTIONS
                                                                    -Wno-maybe-uninitialized)
endif()
