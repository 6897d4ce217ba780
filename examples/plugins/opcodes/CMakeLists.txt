cmake_minimum_required(VERSION 3.20)
project(opcodes LANGUAGES C)

find_package(OxidePipeline 0.1 REQUIRED)

oxide_pipeline_add_plugin(opcodes SOURCES opcodes.c)

enable_testing()
set(run OxidePipeline::oxide-pipeline run ${PROJECT_SOURCE_DIR}/test/pipeline.yaml --no-cache
        --plugin-dir $<TARGET_FILE_DIR:opcodes>)
add_test(NAME within-limits COMMAND ${run} --out out)
add_test(NAME counts COMMAND ${CMAKE_COMMAND} -E compare_files ${PROJECT_SOURCE_DIR}/test/expected.txt
                             out/counts/opcodes.txt)
set_tests_properties(within-limits PROPERTIES FIXTURES_SETUP ran)
set_tests_properties(counts PROPERTIES FIXTURES_REQUIRED ran)
add_test(NAME over-a-limit COMMAND ${run} --out over --set "limits.most={ld: 2}")
set_tests_properties(over-a-limit PROPERTIES PASS_REGULAR_EXPRESSION "3 ld instructions, and the limit is 2")
