# Programs written against release 1, built against whichever fabricsim is installed.
cmake_minimum_required(VERSION 3.25)
project(release1_programs LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)

find_package(fabricsim REQUIRED)
add_subdirectory(examples/jacobi)
add_subdirectory(examples/own_router)

# Reading the standard library anew for each of 203 headers would take minutes.
file(CONFIGURE OUTPUT main.cpp CONTENT "int main() {}\n")
add_library(common OBJECT main.cpp)
target_link_libraries(common PRIVATE fabricsim::base)
target_precompile_headers(common PRIVATE checks.hpp <algorithm> <deque> <filesystem> <fstream>
                          <functional> <map> <memory> <queue> <unordered_map> <fmt/format.h>)

# Each header is included alone. It must still bring the names of all those that it included.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS declarations.txt)
file(READ declarations.txt text)
string(REPLACE ";" "<semicolon>" text "${text}")
string(REPLACE "\n== " ";" sections "${text}")
list(POP_FRONT sections)
foreach(section IN LISTS sections)
  string(REGEX MATCH "^(([a-z]+)/[^\n]+)\nincludes:([^\n]*)\nnames:([^\n]*)\n(.*)" _ "${section}")
  set(header "${CMAKE_MATCH_1}")
  set(layer "${CMAKE_MATCH_2}")
  set(names "${CMAKE_MATCH_4}")
  string(REPLACE "<semicolon>" ";" uses "${CMAKE_MATCH_5}")
  string(REGEX REPLACE " ([^ ]+)" "#include \"names/\\1\"\n" includes "${CMAKE_MATCH_3}")
  string(REGEX REPLACE " ([^ ]+)" "using fabricsim::\\1;\n" names "${names}")
  string(MAKE_C_IDENTIFIER "${header}" function)
  file(CONFIGURE OUTPUT "names/${header}" @ONLY CONTENT "#pragma once // @header@\n@includes@@names@")
  file(CONFIGURE OUTPUT "${function}.cpp" @ONLY CONTENT [[
#include "fabricsim/@header@"
namespace @function@ {
#include "names/@header@"
using namespace fabricsim;
void use() {
@uses@
}
}
]])
  list(APPEND sources_of_${layer} "${function}.cpp")
endforeach()

foreach(layer base topologies faults routing sim scenarios)
  add_executable(uses_${layer} main.cpp ${sources_of_${layer}})
  target_include_directories(uses_${layer} PRIVATE "${PROJECT_BINARY_DIR}")
  target_link_libraries(uses_${layer} PRIVATE fabricsim::${layer})
  target_precompile_headers(uses_${layer} REUSE_FROM common)
endforeach()
