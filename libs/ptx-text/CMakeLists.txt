find_path(OXIDE_DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)
oxide_add_library(oxide-ptx-text
  SOURCES src/diff.cpp src/line_tables.cpp src/listing.cpp src/mix.cpp src/module.cpp src/sass.cpp src/statements.cpp src/tokens.cpp
  LINK oxide-support)
target_include_directories(oxide-ptx-text SYSTEM PRIVATE ${OXIDE_DTL_INCLUDE_DIR})
# dtl 1.20 has a member, which we never call, that Clang rejects as soon as it reads it.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set_source_files_properties(src/diff.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS "-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20")
endif()
oxide_add_test(ptx-text-tests SOURCES tests/listing_test.cpp tests/module_test.cpp LINK oxide-ptx-text)
