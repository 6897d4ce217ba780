oxide_add_plugin(ptx-pick PCH llvm SOURCES src/build.cpp src/choice.cpp src/join.cpp src/sharing.cpp src/stage.cpp
                 LINK oxide-backend oxide-ptx-text oxide-winners)
oxide_add_lit_suite(ptx-pick-lit tests)
configure_file(${PROJECT_SOURCE_DIR}/configs/builtin/compile-winners.yaml ${OXIDE_SHARE_DIR}/compile-winners.yaml COPYONLY)
