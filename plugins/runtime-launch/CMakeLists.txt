oxide_add_library(oxide-launch-data
  SOURCES src/data/bulk.cpp src/data/difference.cpp src/data/encode.cpp src/data/generators.cpp src/data/npy.cpp
          src/data/npy_file.cpp src/data/scalars.cpp src/data/types.cpp
  LINK oxide-manifest Threads::Threads)
if(NOT CMAKE_BUILD_TYPE)
  # These loop over every element of buffers that may hold gigabytes.
  set_source_files_properties(src/data/difference.cpp src/data/generators.cpp src/data/scalars.cpp
                              PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
endif()

oxide_add_plugin(runtime-launch
  SOURCES src/stage.cpp
          src/contest/judge.cpp src/contest/saving.cpp src/contest/timing.cpp src/contest/trial.cpp
          src/contest/upstream.cpp
          src/device/appended.cpp
          src/device/child.cpp src/device/code.cpp src/device/driver.cpp src/device/fault.cpp src/device/globals.cpp
          src/device/gpu.cpp src/device/held_output.cpp src/device/l2.cpp src/device/launch.cpp src/device/module.cpp
          src/device/panic.cpp src/device/results.cpp src/device/session.cpp src/device/stopwatch.cpp
          src/device/workspace.cpp
          src/plan/aliasing.cpp src/plan/buffer.cpp src/plan/contestants.cpp src/plan/contract.cpp src/plan/geometry.cpp src/plan/globals.cpp
          src/plan/options.cpp src/plan/plan.cpp src/plan/requirement.cpp src/plan/sampling.cpp src/plan/signature.cpp
          src/plan/tensor_map.cpp
  LINK oxide-launch-data oxide-history oxide-measurements oxide-compile-options ${CMAKE_DL_LIBS})

if(OXIDE_TESTS)
  oxide_add_test(launch-data-tests SOURCES tests/data_test.cpp LINK oxide-launch-data)

  # Tests put this folder on LD_LIBRARY_PATH.
  add_library(oxide-mock-driver MODULE EXCLUDE_FROM_ALL tests/mock/driver.cpp tests/mock/kernels.cpp)
  set_target_properties(oxide-mock-driver PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/mock-driver)
  add_dependencies(oxide-tests oxide-mock-driver)
  oxide_add_lit_suite(launch-lit tests)
  add_subdirectory(fuzz)
endif()
