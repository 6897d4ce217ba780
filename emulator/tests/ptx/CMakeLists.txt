oxide_add_test(emulator-ptx-test SOURCES parse_test.cpp LINK emulator-ptx)
if(OXIDE_TESTS)
  set_property(SOURCE parse_test.cpp PROPERTY COMPILE_DEFINITIONS INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/inputs")
endif()
