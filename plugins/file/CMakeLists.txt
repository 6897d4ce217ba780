oxide_add_plugin(file SOURCES src/file.cpp LINK oxide-support)
oxide_add_lit_suite(file-lit tests)
