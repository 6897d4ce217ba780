oxide_add_test(emulator-float-test SOURCES rounding_test.cpp LINK emulator-isa)
