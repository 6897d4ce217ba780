oxide_add_fuzzer(config SOURCES config_fuzzer.cpp COVER oxide-core)
target_compile_definitions(config-harness PRIVATE OXIDE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
