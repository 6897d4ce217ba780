oxide_add_test(emulator-machine-test
  SOURCES arithmetic_test.cpp memory_test.cpp threads_test.cpp checker_test.cpp
  LINK emulator-machine)
