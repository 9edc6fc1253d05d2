# fabricsim_unity(TARGET) lets CMAKE_UNITY_BUILD compile each folder's sources as one. That is three
# times sooner, and asks only that private names be unique within a folder.
function(fabricsim_unity target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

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
  target_include_directories(
    fabricsim_${layer} PUBLIC "$<BUILD_INTERFACE:${include_dir}>"
                              "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  set_target_properties(fabricsim_${layer} PROPERTIES EXPORT_NAME ${layer})
  set_property(GLOBAL APPEND PROPERTY fabricsim_layers ${layer})
  fabricsim_unity(fabricsim_${layer})
endfunction()
