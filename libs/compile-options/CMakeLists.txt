oxide_add_library(oxide-compile-options SOURCES src/arch.cpp src/compile_options.cpp LINK oxide-manifest)
oxide_add_test(arch-tests SOURCES tests/arch_test.cpp LINK oxide-compile-options)
