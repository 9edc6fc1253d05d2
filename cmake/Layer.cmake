# fabricsim_layer() makes the sources under the current folder the library fabricsim::<folder>.
#
# Its headers are reached as "fabricsim/<folder>/..." through an include directory that holds
# this folder alone, so a layer cannot include one that it does not link.
function(fabricsim_layer)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME layer)
  set(include_dir "${CMAKE_CURRENT_BINARY_DIR}/include")
  file(MAKE_DIRECTORY "${include_dir}/fabricsim")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${include_dir}/fabricsim/${layer}" SYMBOLIC)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/main.cpp")
  add_library(fabricsim_${layer} STATIC ${sources})
  add_library(fabricsim::${layer} ALIAS fabricsim_${layer})
  target_compile_features(fabricsim_${layer} PUBLIC cxx_std_20)
  target_include_directories(fabricsim_${layer} PUBLIC "$<BUILD_INTERFACE:${include_dir}>")
endfunction()
