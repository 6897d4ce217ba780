oxide_add_library(oxide-support
  SOURCES src/excerpt.cpp src/files.cpp src/json.cpp src/process.cpp src/text.cpp src/toolchain.cpp
  LINK Boost::headers)
oxide_add_test(support-tests SOURCES tests/support_test.cpp LINK oxide-support)
