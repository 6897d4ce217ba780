oxide_add_lit_suite(emulator-cuda .)
