# share/oxide-pipeline/config.schema.json: what `oxide-pipeline schema` prints with the built-in plugins.

get_directory_property(folders SUBDIRECTORIES)
set(plugins)
foreach(folder IN LISTS folders)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(output ${target} LIBRARY_OUTPUT_DIRECTORY)
    if(output STREQUAL OXIDE_PLUGIN_DIR)
      list(APPEND plugins ${target})
    endif()
  endforeach()
endforeach()

add_custom_command(
  OUTPUT ${OXIDE_SHARE_DIR}/config.schema.json
  COMMAND ${CMAKE_COMMAND} -E env --unset=OXIDE_PLUGIN_PATH --unset=OXIDE_DEVICE OXIDE_STAGE_CACHE=off
          $<TARGET_FILE:oxide-pipeline> schema > config.schema.json
  COMMAND ${CMAKE_COMMAND} -E rename config.schema.json ${OXIDE_SHARE_DIR}/config.schema.json
  DEPENDS oxide-pipeline ${plugins}
  VERBATIM)
add_custom_target(oxide-schema ALL DEPENDS ${OXIDE_SHARE_DIR}/config.schema.json)
