oxide_add_plugin(compare SOURCES src/report.cpp src/stage.cpp src/table.cpp LINK oxide-measurements)
oxide_add_lit_suite(compare-lit tests)
