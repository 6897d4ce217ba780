# Static, because a pack runs where it is not installed.
find_library(OXIDE_CRYPTO_LIBRARY libcrypto.a REQUIRED)

oxide_add_library(oxide-support
  SOURCES src/dependencies.cpp src/digest.cpp src/excerpt.cpp src/failures.cpp src/files.cpp src/json.cpp
          src/loader.cpp src/make_rules.cpp src/process.cpp src/text.cpp src/tool_facts.cpp src/tool_roots.cpp
          src/toolchain.cpp
  LINK Boost::headers ${OXIDE_CRYPTO_LIBRARY} ${CMAKE_DL_LIBS})
oxide_add_test(support-tests SOURCES tests/support_test.cpp LINK oxide-support)
