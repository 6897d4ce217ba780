cmake_minimum_required(VERSION 3.20)
project(backend LANGUAGES C CXX) # LLVM's package needs C.

find_package(OxidePipeline 0.1 REQUIRED)
# It must read the engine's IR. If CMake does not find it, pass -DLLVM_DIR=ROOT/lib/cmake/llvm.
find_package(LLVM 22.1 CONFIG REQUIRED)

oxide_pipeline_add_plugin(ptx-lean SHARED_RUNTIME SOURCES lean.cpp)
target_include_directories(ptx-lean SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(ptx-lean PRIVATE LLVM)

# Each backend's results are checked against the references, on the emulator.
enable_testing()
add_test(NAME three-backends
         COMMAND OxidePipeline::oxide-pipeline run ${PROJECT_SOURCE_DIR}/three-backends.yaml --device cpu
                 --plugin-dir $<TARGET_FILE_DIR:ptx-lean> --out out)
