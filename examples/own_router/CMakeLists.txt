cmake_minimum_required(VERSION 3.25)
project(own_router LANGUAGES CXX)

if(NOT TARGET fabricsim::scenarios)
  set(FABRICSIM_SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/../.." CACHE PATH "A checkout of fabricsim")
  add_subdirectory("${FABRICSIM_SOURCE}" fabricsim EXCLUDE_FROM_ALL)
endif()

add_executable(own_router main.cpp)
target_link_libraries(own_router PRIVATE fabricsim::scenarios)
