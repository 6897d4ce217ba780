# Fuzzes the PTX parser on one core, with ASan and UBSan, for ten minutes:
#   cmake --build build --target fuzz-ptx
# It needs Clang's sanitizer runtimes. What it learns and any failing input stay in build/emulator/fuzz;
# `ptx-fuzzer FILE` there repeats one input.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  return()
endif()

set(emulator ${CMAKE_CURRENT_SOURCE_DIR}/..)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
file(GLOB parser_sources CONFIGURE_DEPENDS ${emulator}/src/ptx/*.cpp)
add_executable(ptx-fuzzer EXCLUDE_FROM_ALL parse_fuzzer.cpp ${parser_sources})
target_include_directories(ptx-fuzzer PRIVATE ${emulator}/src)
target_compile_definitions(ptx-fuzzer PRIVATE _GLIBCXX_ASSERTIONS)
target_compile_options(ptx-fuzzer PRIVATE ${sanitizers} -gline-tables-only)
target_link_options(ptx-fuzzer PRIVATE ${sanitizers})

add_custom_target(fuzz-ptx
  COMMAND ${CMAKE_COMMAND} -E make_directory corpus
  COMMAND ptx-fuzzer -max_total_time=600 -timeout=5 -malloc_limit_mb=64 -max_len=4096 -print_final_stats=1
          -dict=${CMAKE_CURRENT_SOURCE_DIR}/ptx.dict corpus ${emulator}/tests/ptx/inputs
  USES_TERMINAL VERBATIM)
