if(NOT OXIDE_TESTS)
  return()
endif()

# They reach the library through dlopen, and are written against NVIDIA's header.
oxide_add_test(emulator-driver-tests SOURCES header_test.cpp driver_test.cpp LINK ${CMAKE_DL_LIBS} Threads::Threads)
target_include_directories(emulator-driver-tests PRIVATE ../../src)
target_include_directories(emulator-driver-tests SYSTEM PRIVATE ${OXIDE_CUDA_ROOT}/include)
target_compile_definitions(emulator-driver-tests PRIVATE EMULATOR_LIBRARY="$<TARGET_FILE:oxide-emulator>")
add_dependencies(emulator-driver-tests oxide-emulator)
