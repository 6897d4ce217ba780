"""Programs that Clang and stock rustc compile to LLVM IR, for both backends to take from there."""
