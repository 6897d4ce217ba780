oxide_add_library(oxide-measurements SOURCES src/measurements.cpp LINK oxide-support)
