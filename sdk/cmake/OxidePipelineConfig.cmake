# What find_package(OxidePipeline) gives. Every path follows from this file's own, so the tree may be moved.
#
#   OxidePipeline::plugin           the headers <oxide/plugin.h> (C99) and <oxide/plugin.hpp> (C++20)
#   OxidePipeline::oxide-pipeline   the program, for add_test
#   OxidePipeline_HOME              the engine's tree: bin/, include/, lib/, share/
#   oxide_pipeline_add_plugin       see below

cmake_policy(PUSH)
cmake_policy(VERSION 3.20...3.25)

file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" OxidePipeline_HOME)
get_filename_component(OxidePipeline_HOME "${OxidePipeline_HOME}/../../.." ABSOLUTE)

if(NOT TARGET OxidePipeline::plugin)
  add_library(OxidePipeline::plugin INTERFACE IMPORTED)
  set_target_properties(OxidePipeline::plugin PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${OxidePipeline_HOME}/include")
  # CMake refuses a feature of a language that the project has not enabled.
  if(CMAKE_CXX_COMPILER_LOADED)
    set_target_properties(OxidePipeline::plugin PROPERTIES INTERFACE_COMPILE_FEATURES cxx_std_20)
  endif()
  add_executable(OxidePipeline::oxide-pipeline IMPORTED)
  set_target_properties(OxidePipeline::oxide-pipeline PROPERTIES
                        IMPORTED_LOCATION "${OxidePipeline_HOME}/bin/oxide-pipeline")
endif()

# oxide_pipeline_add_plugin(NAME [SHARED_RUNTIME] SOURCES file..)
#
# Adds the target NAME, which builds plugins/NAME.so in the project's build folder and installs it to
# lib/oxide-pipeline/plugins. It exports only the entry point, and carries its own C++ runtime, so that it runs
# wherever a pack does. Say SHARED_RUNTIME if it links a shared C++ library, such as libLLVM: the two must then
# use one runtime.
function(oxide_pipeline_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SHARED_RUNTIME" "" "SOURCES")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT DEFINED arg_SOURCES)
    message(FATAL_ERROR "usage: oxide_pipeline_add_plugin(NAME [SHARED_RUNTIME] SOURCES file..)")
  endif()
  add_library(${name} MODULE ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/plugins"
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # With two run paths, CMake pads the build's with an empty entry, which means the user's current folder.
  set_target_properties(${name} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
  target_link_libraries(${name} PRIVATE OxidePipeline::plugin)
  # A missing symbol is then an error of the build, not of the user's run.
  target_link_options(${name} PRIVATE LINKER:-z,defs LINKER:--exclude-libs,ALL)
  if(NOT arg_SHARED_RUNTIME)
    target_link_options(${name} PRIVATE -static-libgcc $<$<LINK_LANGUAGE:CXX>:-static-libstdc++>
                        "-Wl,--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map")
  endif()
  install(TARGETS ${name} LIBRARY DESTINATION lib/oxide-pipeline/plugins)
endfunction()

cmake_policy(POP)
