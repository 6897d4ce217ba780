# The install component `sdk`: the plugin headers and the CMake package. They are laid out in the build tree too,
# so -DCMAKE_PREFIX_PATH takes either.

include(CMakePackageConfigHelpers)

function(_oxide_ship source destination)
  configure_file(${source} ${PROJECT_BINARY_DIR}/${destination} COPYONLY)
  cmake_path(GET destination PARENT_PATH folder)
  install(FILES ${PROJECT_BINARY_DIR}/${destination} DESTINATION ${folder} COMPONENT sdk)
endfunction()

foreach(header plugin.h plugin.hpp)
  _oxide_ship(${PROJECT_SOURCE_DIR}/core/include/oxide/${header} include/oxide/${header})
endforeach()

set(package lib/cmake/OxidePipeline)
_oxide_ship(${PROJECT_SOURCE_DIR}/sdk/cmake/OxidePipelineConfig.cmake ${package}/OxidePipelineConfig.cmake)
_oxide_ship(${PROJECT_SOURCE_DIR}/cmake/plugin.map ${package}/plugin.map)
# The ABI only grows, so a later release of the same major version serves too.
write_basic_package_version_file(${package}/OxidePipelineConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/${package}/OxidePipelineConfigVersion.cmake DESTINATION ${package} COMPONENT sdk)
