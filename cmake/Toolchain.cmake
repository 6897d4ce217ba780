# Finds the libraries and tools, and records where the stages will find theirs at run time.

if(NOT OXIDE_RUST_ROOT)
  execute_process(COMMAND rustc --print sysroot OUTPUT_VARIABLE OXIDE_RUST_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()

find_package(Boost 1.81 CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(LLVM CONFIG REQUIRED PATHS ${OXIDE_LLVM_ROOT}/lib/cmake/llvm NO_DEFAULT_PATH)
find_package(MLIR CONFIG REQUIRED PATHS ${OXIDE_LLVM_ROOT}/lib/cmake/mlir NO_DEFAULT_PATH)
if(OXIDE_TESTS)
  find_package(GTest REQUIRED)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  find_program(OXIDE_LIT lit HINTS ${OXIDE_LLVM_ROOT}/bin REQUIRED)
  enable_testing()
endif()

# The build tree has the layout of an installed one.
set(OXIDE_SHARE_DIR ${PROJECT_BINARY_DIR}/share/oxide-pipeline)
set(OXIDE_PLUGIN_DIR ${PROJECT_BINARY_DIR}/lib/oxide-pipeline/plugins)
set(OXIDE_LIBEXEC_DIR ${PROJECT_BINARY_DIR}/libexec/oxide-pipeline)

# PATH as another user may have it: relative to the cache, where set-up names each folder after its pins and stamps
# it, or to the home folder.
function(_oxide_portable result path)
  set(${result} "${path}" PARENT_SCOPE)
  set(folder "${path}")
  while(folder MATCHES "^(/.+)/[^/]*$")
    set(parent "${CMAKE_MATCH_1}")
    if(EXISTS "${folder}/.complete")
      file(RELATIVE_PATH relative "${parent}" "${path}")
      set(${result} "${relative}" PARENT_SCOPE)
      return()
    elseif(parent STREQUAL "$ENV{HOME}")
      file(RELATIVE_PATH relative "${parent}" "${path}")
      set(${result} "~/${relative}" PARENT_SCOPE)
      return()
    endif()
    set(folder "${parent}")
  endwhile()
endfunction()

# toolchain.json, for the build tree and for an installed one. libs/support/src/tool_roots.cpp reads it.
block(PROPAGATE OXIDE_PORTABLE_LLVM_ROOT)
  set(template [[
{
  "format": "oxide-toolchain",
  "version": 2,
  "id": "@id@",
  "rust-route": "@route@",
  "rust": "@OXIDE_RUST_ROOT@",
  "rustc-dev": "@OXIDE_RUSTC_DEV_DIR@",
  "cuda": "@OXIDE_CUDA_ROOT@",
  "llvm": "@OXIDE_LLVM_ROOT@"
}
]])
  set(route rustup)
  if(OXIDE_RUSTC_DEV_DIR)
    set(route source)
  endif()
  set(roots OXIDE_RUST_ROOT OXIDE_RUSTC_DEV_DIR OXIDE_CUDA_ROOT OXIDE_LLVM_ROOT)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/toolchain.toml)
  file(READ ${PROJECT_SOURCE_DIR}/toolchain.toml wanted)
  foreach(root IN LISTS roots)
    _oxide_portable(portable_${root} "${${root}}")
    string(APPEND wanted "\n${portable_${root}}")
  endforeach()
  string(SHA256 id "${wanted}")
  string(SUBSTRING ${id} 0 12 id)
  file(CONFIGURE OUTPUT ${OXIDE_SHARE_DIR}/toolchain.json CONTENT "${template}" @ONLY ESCAPE_QUOTES)

  foreach(root IN LISTS roots)
    set(${root} "${portable_${root}}")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/install/toolchain.json CONTENT "${template}" @ONLY ESCAPE_QUOTES)
  set(OXIDE_PORTABLE_LLVM_ROOT "${OXIDE_LLVM_ROOT}")
endblock()

# Panics and assertions name their files. In what we ship, those names leave out the builder's folders.
set(cargo_home "$ENV{HOME}/.cargo")
if(NOT "$ENV{CARGO_HOME}" STREQUAL "")
  set(cargo_home "$ENV{CARGO_HOME}")
endif()
string(ASCII 31 separator)
string(JOIN ${separator} OXIDE_ENCODED_RUSTFLAGS "--remap-path-prefix=${cargo_home}=cargo"
       "--remap-path-prefix=${OXIDE_RUST_ROOT}=rust")
if(NOT OXIDE_PORTABLE_LLVM_ROOT STREQUAL OXIDE_LLVM_ROOT)
  string(REGEX REPLACE "/usr/lib/llvm-[0-9]+$" "" unpacked "${OXIDE_LLVM_ROOT}")
  add_compile_options("-fmacro-prefix-map=${unpacked}=")
endif()
# The launcher of ./dev makes them relative.
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
  add_compile_options("-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=" "-fmacro-prefix-map=${PROJECT_BINARY_DIR}/=")
endif()

file(CREATE_LINK ${PROJECT_SOURCE_DIR}/crates ${OXIDE_SHARE_DIR}/crates SYMBOLIC)
