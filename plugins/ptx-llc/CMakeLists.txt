oxide_add_plugin(ptx-llc PCH llvm
  SOURCES src/comparisons.cpp src/fixed_addresses.cpp src/libdevice.cpp src/other_backends.cpp src/prepare.cpp
          src/stage.cpp src/truncated_indices.cpp
  LINK oxide-backend)
oxide_add_lit_suite(ptx-llc-lit tests)
