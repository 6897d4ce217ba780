add_subdirectory(page)
oxide_add_library(oxide-contests SOURCES src/contests.cpp LINK oxide-report oxide-winners)
oxide_add_test(contests-tests SOURCES tests/contests_test.cpp LINK oxide-contests)
oxide_add_plugin(compare
  SOURCES src/anonymous.cpp src/baseline.cpp src/columns.cpp src/csv.cpp src/listings.cpp src/publish.cpp
          src/stage.cpp src/table.cpp src/why.cpp src/why_table.cpp
          src/diff/changes.cpp src/diff/print.cpp src/diff/stage.cpp src/merge/combine.cpp src/merge/stage.cpp
          src/report_files.cpp src/winners.cpp
  LINK oxide-contests oxide-ptx-text oxide-report oxide-report-page)
target_include_directories(compare PRIVATE src)
oxide_add_lit_suite(compare-lit tests)
