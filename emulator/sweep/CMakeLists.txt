if(OXIDE_TESTS)
  add_test(NAME emulator-sweep COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/sweep.py check
           --emulator ${PROJECT_BINARY_DIR}/lib/liboxide-emulator.so)
endif()
