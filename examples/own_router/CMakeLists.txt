cmake_minimum_required(VERSION 3.25)
project(own_router LANGUAGES CXX)

set(FABRICSIM_GIT "" CACHE STRING "A git repository of fabricsim; else the installed one is used")
if(FABRICSIM_GIT)
  include(FetchContent)
  FetchContent_Declare(fabricsim GIT_REPOSITORY "${FABRICSIM_GIT}" GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(fabricsim)
elseif(NOT TARGET fabricsim::cli)
  find_package(fabricsim REQUIRED)
endif()

add_executable(own_router main.cpp)
target_link_libraries(own_router PRIVATE fabricsim::cli)
