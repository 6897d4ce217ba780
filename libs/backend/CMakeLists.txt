oxide_add_library(oxide-backend PCH llvm
  SOURCES src/accumulators.cpp src/atomics.cpp src/branches.cpp src/divisions.cpp
          src/integer_pipes.cpp src/magnitudes.cpp src/spare_registers.cpp
          src/cycles.cpp src/ptxas_faults.cpp src/expand.cpp src/expand_float.cpp src/expand_integer.cpp src/expand_memory.cpp
          src/initializers.cpp src/inlining.cpp src/module.cpp src/passes.cpp src/prepare.cpp src/ptx.cpp
          src/rejoin_traps.cpp src/sign_bits.cpp src/source_marks.cpp src/split_warps.cpp src/stage.cpp src/symbols.cpp
  LINK oxide-compile-options)
oxide_add_lit_suite(backend-lit tests)
