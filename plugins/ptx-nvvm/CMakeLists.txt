oxide_add_library(oxide-nvvm-dialect PCH llvm
  SOURCES src/bfloat.cpp src/falling_pointers.cpp src/function_writer.cpp src/inline_ptx.cpp src/intrinsic_table.cpp
          src/loop_exits.cpp src/module_writer.cpp src/rewrite.cpp src/scaled_indices.cpp src/signatures.cpp
          src/metadata.cpp src/syntax.cpp src/vectors.cpp
  LINK oxide-backend)
oxide_add_plugin(ptx-nvvm PCH llvm SOURCES src/libnvvm.cpp src/stage.cpp LINK oxide-nvvm-dialect ${CMAKE_DL_LIBS})
oxide_add_lit_suite(ptx-nvvm-lit tests)
oxide_add_test(execution-tests PCH llvm SOURCES tests/execution_test.cpp tests/host.cpp LINK oxide-nvvm-dialect)
if(OXIDE_TESTS)
  oxide_add_program(intrinsic-kernels PCH llvm SOURCES tests/intrinsic_kernels.cpp LINK oxide-nvvm-dialect)
  set_target_properties(intrinsic-kernels PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endif()
