# Compiler flags, and the functions that declare libraries, plugins, programs and tests.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# With no build type: most of the time goes to LLVM, rustc and the GPU, so -O1 costs little and builds faster.
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O1)
endif()
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffunction-sections -fdata-sections
                    -fvisibility=hidden $<$<COMPILE_LANGUAGE:CXX>:-fvisibility-inlines-hidden>)
add_link_options(-Wl,--gc-sections)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Sanitizers.cmake)

add_library(oxide-api INTERFACE)
target_include_directories(oxide-api INTERFACE ${PROJECT_SOURCE_DIR}/core/include)

# Link these to use LLVM, or MLIR and LLVM.
add_library(oxide-llvm INTERFACE)
target_include_directories(oxide-llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(oxide-llvm INTERFACE LLVM)
add_library(oxide-mlir INTERFACE)
target_include_directories(oxide-mlir SYSTEM INTERFACE ${MLIR_INCLUDE_DIRS})
target_link_libraries(oxide-mlir INTERFACE MLIR oxide-llvm)

# One precompiled header for each family of heavy includes, shared by every target that asks for it.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
function(_oxide_precompile family)
  add_library(oxide-pch-${family} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
  target_precompile_headers(oxide-pch-${family} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/pch/${family}.hpp)
  target_link_libraries(oxide-pch-${family} PRIVATE ${ARGN})
  set_target_properties(oxide-pch-${family} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()
_oxide_precompile(base Boost::headers)
_oxide_precompile(llvm oxide-llvm)
_oxide_precompile(mlir oxide-mlir)
if(OXIDE_TESTS)
  _oxide_precompile(test Boost::headers GTest::gmock)
  add_custom_target(oxide-tests)
endif()

# Each function below takes:  NAME SOURCES file.. [LINK target..] [PCH base|llvm|mlir|test|none]
macro(_oxide_parse default_pch)
  cmake_parse_arguments(arg "" "PCH" "SOURCES;LINK" ${ARGN})
  if(NOT arg_PCH)
    set(arg_PCH ${default_pch})
  endif()
endmacro()

macro(_oxide_configure target)
  target_link_libraries(${target} PUBLIC oxide-api ${arg_LINK})
  if(NOT arg_PCH STREQUAL "none")
    target_precompile_headers(${target} REUSE_FROM oxide-pch-${arg_PCH})
  endif()
  if(arg_PCH MATCHES "^(llvm|mlir)$")
    target_link_libraries(${target} PUBLIC oxide-${arg_PCH})
  endif()
  # A program gets -fPIE otherwise, which a header precompiled with -fPIC does not fit.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${target} PRIVATE -fPIC)
endmacro()

# A static library. Its users see include/, or else src/.
function(oxide_add_library name)
  _oxide_parse(base ${ARGN})
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${arg_SOURCES})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(${name} PUBLIC include)
  endif()
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/src)
    target_include_directories(${name} PUBLIC src)
  endif()
  _oxide_configure(${name})
endfunction()

# lib/oxide-pipeline/plugins/NAME.so. One that needs no LLVM can go in a pack, so it carries its C++ runtime.
function(oxide_add_plugin name)
  _oxide_parse(base ${ARGN})
  add_library(${name} MODULE ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${OXIDE_PLUGIN_DIR})
  target_link_options(${name} PRIVATE -Wl,-z,defs -Wl,--exclude-libs,ALL)
  if(NOT arg_PCH MATCHES "^(llvm|mlir)$")
    target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc
                        -Wl,--version-script=${PROJECT_SOURCE_DIR}/cmake/plugin.map)
  endif()
  _oxide_configure(${name})
endfunction()

# bin/NAME
function(oxide_add_program name)
  _oxide_parse(base ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  _oxide_configure(${name})
endfunction()

# A GoogleTest program, built by the target oxide-tests.
function(oxide_add_test name)
  if(NOT OXIDE_TESTS)
    return()
  endif()
  _oxide_parse(test ${ARGN})
  add_executable(${name} EXCLUDE_FROM_ALL ${arg_SOURCES})
  _oxide_configure(${name})
  target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main)
  add_dependencies(oxide-tests ${name})
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1
           --gtest_output=xml:${PROJECT_BINARY_DIR}/test-results/${name}.xml)
endfunction()

# The lit tests in FOLDER, configured by tests/lit.cfg.py. Run some by hand with
#   lit -v build/lit/NAME [--filter PATTERN]
function(oxide_add_lit_suite name folder)
  if(NOT OXIDE_TESTS)
    return()
  endif()
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  configure_file(${PROJECT_SOURCE_DIR}/tests/lit.site.cfg.in ${PROJECT_BINARY_DIR}/lit/${name}/lit.site.cfg.py @ONLY)
  add_test(NAME ${name} COMMAND ${OXIDE_LIT} -sv --no-progress-bar --show-unsupported
           --xunit-xml-output ${PROJECT_BINARY_DIR}/test-results/${name}.xml ${PROJECT_BINARY_DIR}/lit/${name})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/test-results)
endfunction()

function(oxide_add_subdirectories parent)
  file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()
