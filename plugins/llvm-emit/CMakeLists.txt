oxide_add_plugin(llvm-emit PCH mlir SOURCES src/annotate.cpp src/stack.cpp src/stage.cpp src/translate.cpp
                 LINK oxide-backend)
oxide_add_lit_suite(llvm-emit-lit tests)
