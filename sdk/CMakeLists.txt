file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/new-plugin ${OXIDE_SHARE_DIR}/new-plugin SYMBOLIC)
install(DIRECTORY new-plugin DESTINATION share/oxide-pipeline COMPONENT sdk)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples/plugins DESTINATION share/oxide-pipeline/examples COMPONENT sdk
        PATTERN build EXCLUDE PATTERN oxide-out EXCLUDE)

if(OXIDE_TESTS)
  oxide_add_lit_suite(sdk tests)

  # These belong to projects of their own. This target is never built: it gives clang-tidy their flags.
  file(GLOB sources CONFIGURE_DEPENDS new-plugin/*/stage.* ${PROJECT_SOURCE_DIR}/examples/plugins/*/*.c
       ${PROJECT_SOURCE_DIR}/examples/plugins/*/*.cpp)
  add_library(oxide-sdk-linted OBJECT EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(oxide-sdk-linted PRIVATE oxide-api oxide-mlir)
endif()
