cmake_minimum_required(VERSION 3.25)
project(jacobi LANGUAGES CXX)

if(NOT TARGET fabricsim::sim)
  set(FABRICSIM_SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/../.." CACHE PATH "A checkout of fabricsim")
  add_subdirectory("${FABRICSIM_SOURCE}" fabricsim EXCLUDE_FROM_ALL)
endif()

add_executable(jacobi main.cpp)
target_link_libraries(jacobi PRIVATE fabricsim::sim)
