// The optimizations as a plugin for `opt`, so that a test can run one pass on a few lines of IR.
#include <llvm/Plugins/PassPlugin.h>

#include "optimizations/optimizations.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): LLVM looks for this name.
extern "C" __attribute__((visibility("default"))) llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "oxide", "1", [](llvm::PassBuilder& builder) {
            for (const auto& optimization : oxide::llvm_emit::optimizations()) optimization.schedule(builder);
          }};
}
