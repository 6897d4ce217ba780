cmake_minimum_required(VERSION 3.20)
project(memory-traffic C CXX)

find_package(OxidePipeline 0.1 REQUIRED)
# A pass must be built against the LLVM that llvm-emit uses.
find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

# An ordinary LLVM pass plugin, which `opt` loads too. Whatever loads it supplies LLVM.
add_library(count-traffic MODULE count_traffic.cpp)
set_target_properties(count-traffic PROPERTIES PREFIX "")
target_include_directories(count-traffic SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_compile_features(count-traffic PRIVATE cxx_std_20)

# The stage needs no LLVM, so it can go in a pack.
oxide_pipeline_add_plugin(traffic-report SOURCES traffic_report.cpp)

enable_testing()
add_test(NAME counts
         COMMAND OxidePipeline::oxide-pipeline run ${PROJECT_SOURCE_DIR}/traffic.yaml --out ${PROJECT_BINARY_DIR}/out
                 --plugin-dir ${PROJECT_BINARY_DIR}/plugins --set counted.llvm_plugins=[$<TARGET_FILE:count-traffic>])
set_tests_properties(counts PROPERTIES PASS_REGULAR_EXPRESSION " 28000 +0 [^\n]*row_sums.rs:9\n"
                                       FAIL_REGULAR_EXPRESSION "error")
