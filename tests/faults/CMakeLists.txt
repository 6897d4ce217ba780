if(OXIDE_TESTS)
  add_library(test-bad-disk MODULE EXCLUDE_FROM_ALL bad_disk.c)
  target_link_libraries(test-bad-disk PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(test-bad-disk PROPERTIES PREFIX "" OUTPUT_NAME bad-disk C_VISIBILITY_PRESET default
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-plugins)
  add_dependencies(oxide-tests test-bad-disk)
endif()
oxide_add_lit_suite(faults .)
