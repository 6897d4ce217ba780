cmake_minimum_required(VERSION 3.20)
project(@NAME@ LANGUAGES @LANGUAGE@)

find_package(OxidePipeline @VERSION@ REQUIRED)

oxide_pipeline_add_plugin(@NAME@-stage SOURCES @SOURCE@)

# The first test runs a config that uses the stage, and the second checks the file that the stage wrote.
enable_testing()
add_test(NAME run
         COMMAND OxidePipeline::oxide-pipeline run ${PROJECT_SOURCE_DIR}/test/pipeline.yaml --no-cache
                 --plugin-dir $<TARGET_FILE_DIR:@NAME@-stage> --out ${PROJECT_BINARY_DIR}/out)
add_test(NAME output
         COMMAND ${CMAKE_COMMAND} -E compare_files ${PROJECT_SOURCE_DIR}/test/expected.txt
                 ${PROJECT_BINARY_DIR}/out/count/count.txt)
# A copy that was installed into the engine's tree would be tested in place of this build.
set_tests_properties(run PROPERTIES FIXTURES_SETUP ran ENVIRONMENT OXIDE_PLUGIN_PATH=
                     FAIL_REGULAR_EXPRESSION "ignoring the stage '@NAME@'")
set_tests_properties(output PROPERTIES FIXTURES_REQUIRED ran)
