file(GLOB optimizations CONFIGURE_DEPENDS src/optimizations/*.cpp)
oxide_add_library(oxide-optimizations PCH llvm SOURCES ${optimizations} LINK oxide-backend)

oxide_add_plugin(llvm-emit PCH mlir SOURCES src/annotate.cpp src/dry_run.cpp src/dynamic_shared.cpp src/marked_loops.cpp
                 src/stack.cpp src/stage.cpp src/translate.cpp src/unroll.cpp
                 src/user_passes/facts.cpp src/user_passes/interfaces.cpp src/user_passes/pipelines.cpp
                 LINK oxide-optimizations oxide-user-passes)

if(OXIDE_TESTS)
  oxide_add_plugin(oxide-passes PCH llvm SOURCES tests/opt_plugin.cpp LINK oxide-optimizations)
  set_target_properties(oxide-passes PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
oxide_add_lit_suite(llvm-emit-lit tests)
