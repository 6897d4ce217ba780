oxide_add_fuzzer(npy SOURCES npy_fuzzer.cpp COVER oxide-launch-data)
