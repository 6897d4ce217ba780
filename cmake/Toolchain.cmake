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

file(CONFIGURE OUTPUT ${OXIDE_SHARE_DIR}/toolchain.json CONTENT [[
{
  "version": 1,
  "rust": "@OXIDE_RUST_ROOT@",
  "cuda": "@OXIDE_CUDA_ROOT@",
  "llvm": "@OXIDE_LLVM_ROOT@"
}
]] @ONLY)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/crates ${OXIDE_SHARE_DIR}/crates SYMBOLIC)
