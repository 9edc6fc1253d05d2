fabricsim_layer()

# METIS comes with neither a CMake package nor a pkg-config file.
find_path(METIS_INCLUDE_DIR metis.h REQUIRED)
find_library(METIS_LIBRARY metis REQUIRED)
target_include_directories(fabricsim_topologies SYSTEM PRIVATE "${METIS_INCLUDE_DIR}")

target_link_libraries(fabricsim_topologies PUBLIC fabricsim::base
                      PRIVATE Boost::headers pugixml::pugixml "${METIS_LIBRARY}")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # g++ takes the optional inside Boost.Graph's edge iterator for uninitialised.
  set_source_files_properties(structure/connectivity.cpp PROPERTIES COMPILE_OPTIONS
                                                                    -Wno-maybe-uninitialized)
endif()
