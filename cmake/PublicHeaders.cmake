# Reads public_headers.txt. It writes the headers that stand at release 1's paths to forwarders_dir,
# and lists in public_headers the source tree's headers that are to be installed.

set(table "${CMAKE_CURRENT_LIST_DIR}/public_headers.txt")
set(forwarders_dir "${PROJECT_BINARY_DIR}/forwarders")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${table}")

function(fabricsim_write_forwarder path targets declarations)
  string(REGEX REPLACE " ([^ ]+)" "#include \"fabricsim/\\1\"\n" includes "${targets}")
  file(CONFIGURE OUTPUT "${forwarders_dir}/fabricsim/${path}" @ONLY CONTENT [[
#pragma once

// Generated, for programs that include @path@ as release 1 had it.

@includes@
namespace fabricsim {@declarations@
}
]])
endfunction()

file(READ "${table}" text)
string(REPLACE ";" "<semicolon>" text "${text}")
string(REGEX MATCHALL "\n[a-z][^\n]*(\n  [^\n]*)*" entries "${text}")
set(pending "")
foreach(entry IN LISTS entries)
  if(entry MATCHES "^\n([^ ]+) ->([^\n]*)(.*)")
    string(REPLACE " " ";" targets "${CMAKE_MATCH_2}")
    string(REPLACE "<semicolon>" ";" declarations "${CMAKE_MATCH_3}")
    fabricsim_write_forwarder("${CMAKE_MATCH_1}" "${CMAKE_MATCH_2}" "${declarations}")
  else()
    string(STRIP "${entry}" targets)
  endif()
  list(APPEND pending ${targets})
endforeach()

set(public_headers "")
while(pending)
  list(POP_FRONT pending header)
  if(NOT header IN_LIST public_headers AND EXISTS "${PROJECT_SOURCE_DIR}/${header}")
    list(APPEND public_headers "${header}")
    file(STRINGS "${PROJECT_SOURCE_DIR}/${header}" includes REGEX "^#include \"fabricsim/")
    list(TRANSFORM includes REPLACE "^#include \"fabricsim/(.*)\"" "\\1")
    list(APPEND pending ${includes})
  endif()
endwhile()
