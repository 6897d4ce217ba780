oxide_add_plugin(ptx-link SOURCES src/jit_link.cpp src/merge.cpp src/module.cpp src/program.cpp src/stage.cpp
                 LINK oxide-compile-options oxide-ptx-text ${CMAKE_DL_LIBS})
oxide_add_lit_suite(ptx-link-lit tests)
