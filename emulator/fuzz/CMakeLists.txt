oxide_add_fuzzer(ptx SOURCES parse_fuzzer.cpp COVER emulator-ptx PCH none)
