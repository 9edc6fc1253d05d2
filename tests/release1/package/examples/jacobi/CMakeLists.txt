cmake_minimum_required(VERSION 3.25)
project(jacobi LANGUAGES CXX)

if(NOT TARGET fabricsim::sim)
  find_package(fabricsim REQUIRED)
endif()

add_executable(jacobi main.cpp)
target_link_libraries(jacobi PRIVATE fabricsim::sim)
