# A user's project, which run.sh builds against the installed package.
cmake_minimum_required(VERSION 3.25)
project(against_package LANGUAGES CXX)

add_subdirectory("${EXAMPLES}/jacobi" jacobi)
add_subdirectory("${EXAMPLES}/own_study" own_study)

find_package(fabricsim REQUIRED)
add_executable(snippets snippets.cpp)
target_compile_definitions(snippets PRIVATE SNIPPETS="${SNIPPETS}")
target_include_directories(snippets PRIVATE "${EXAMPLES}/own_router")
target_link_libraries(snippets PRIVATE fabricsim::cli)
