oxide_add_plugin(exec SOURCES src/exec.cpp LINK oxide-support)
oxide_add_lit_suite(exec-lit tests)
