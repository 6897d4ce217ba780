oxide_add_library(oxide-measurements SOURCES src/measurements.cpp src/statistics.cpp LINK oxide-support)
oxide_add_test(measurements-tests SOURCES tests/measurements_test.cpp tests/statistics_test.cpp LINK oxide-measurements)
