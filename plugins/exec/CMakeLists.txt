oxide_add_plugin(exec SOURCES src/compilers.cpp src/exec.cpp LINK oxide-support)
oxide_add_lit_suite(exec-lit tests)
