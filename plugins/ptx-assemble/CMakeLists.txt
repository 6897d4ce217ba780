oxide_add_plugin(ptx-assemble SOURCES src/resources.cpp src/stage.cpp LINK oxide-compile-options)
oxide_add_lit_suite(ptx-assemble-lit tests)
