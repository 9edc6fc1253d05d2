cmake_minimum_required(VERSION 3.25)
project(own_study LANGUAGES CXX)

if(NOT TARGET fabricsim::cli)
  find_package(fabricsim REQUIRED)
endif()

add_executable(own_study main.cpp)
target_link_libraries(own_study PRIVATE fabricsim::cli)
