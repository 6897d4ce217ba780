# What ./dev sanitize needs beside the tests themselves.
add_library(sanitizer-runtime OBJECT EXCLUDE_FROM_ALL runtime.cpp)
target_compile_definitions(sanitizer-runtime PRIVATE OXIDE_REPORTS="${PROJECT_BINARY_DIR}/reports")
target_link_options(sanitizer-runtime INTERFACE -Wl,--wrap=_exit)
foreach(program oxide-pipeline core-tests support-tests)
  target_link_libraries(${program} PRIVATE sanitizer-runtime)
endforeach()

add_library(test-plugin-planted MODULE EXCLUDE_FROM_ALL planted.c)
target_link_libraries(test-plugin-planted PRIVATE oxide-api Threads::Threads)
set_target_properties(test-plugin-planted PROPERTIES PREFIX "" OUTPUT_NAME planted
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-plugins/planted)

add_custom_target(sanitized-tests)
add_dependencies(sanitized-tests oxide-pipeline core-tests support-tests core-test-plugins test-plugin-planted exec file)
