oxide_add_library(oxide-report SOURCES src/json.cpp src/ranking.cpp src/report.cpp
                  LINK oxide-history oxide-measurements)
oxide_add_test(report-test SOURCES tests/report_test.cpp LINK oxide-report)
