oxide_add_library(oxide-measurements SOURCES src/measurements.cpp src/statistics.cpp LINK oxide-support)
