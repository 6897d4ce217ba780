oxide_add_test(core-tests SOURCES config_test.cpp saved_test.cpp scheduler_test.cpp sweep_test.cpp LINK oxide-core)

# test-plugins/FOLDER/NAME.so, where the program finds it only when asked to.
function(_add_test_plugin folder name source)
  set(target test-plugin-${name})
  add_library(${target} MODULE EXCLUDE_FROM_ALL plugins/${source})
  target_link_libraries(${target} PRIVATE oxide-api)
  target_compile_definitions(${target} PRIVATE ${ARGN})
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-plugins/${folder})
  add_dependencies(core-test-plugins ${target})
endfunction()

add_custom_target(core-test-plugins)
add_dependencies(oxide-tests core-test-plugins)
_add_test_plugin(good greet greet.c)
_add_test_plugin(good probe probe.cpp)
_add_test_plugin(bad no-entry bad.c)
_add_test_plugin(bad null bad.c ENTRY=NULL)
_add_test_plugin(bad future bad.c ENTRY=&future)
_add_test_plugin(bad repeat greet.c)
_add_test_plugin(faulty faulty faulty.cpp)
_add_test_plugin(old first-release first_release.c)
_add_test_plugin(old version-1 version_1.c)
_add_test_plugin(cache cacheable cacheable.cpp)
add_library(test-word SHARED EXCLUDE_FROM_ALL plugins/word.c)
set_target_properties(test-word PROPERTIES OUTPUT_NAME word LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-plugins)
target_link_libraries(test-plugin-cacheable PRIVATE test-word)
# The tests copy both, and replace the library.
set_target_properties(test-plugin-cacheable PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/near:$ORIGIN/..")

oxide_add_lit_suite(core-lit commands)

add_subdirectory(fuzz)
if(OXIDE_SANITIZE)
  add_subdirectory(sanitizers)
endif()
