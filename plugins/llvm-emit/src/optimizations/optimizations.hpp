// What llvm-emit adds to O3 to make Rust fast on a GPU. docs/optimizations.md describes each.
#pragma once

#include <llvm/Passes/PassBuilder.h>

#include <vector>

namespace oxide::llvm_emit {

struct Optimization {
  const char* name;  ///< Of the option that switches it.
  const char* help;
  /// Gives its passes their places in O3, and their names in a pipeline's text.
  void (*schedule)(llvm::PassBuilder&);
  bool helps_to_count = false;  ///< If so, it also runs before the loops with `#[unroll]` are counted.
  int least_arch = 0;           ///< Below this `sm_` level it is off, unless its own option is set.
};

/// Passes that share a place in O3 run in this order.
const std::vector<Optimization>& optimizations();

/// Lets `opt -passes=NAME` run a function pass, as the tests do.
template <class Pass>
void name_pass(llvm::PassBuilder& builder, llvm::StringRef name) {
  builder.registerPipelineParsingCallback([name](llvm::StringRef asked, llvm::FunctionPassManager& passes,
                                                 llvm::ArrayRef<llvm::PassBuilder::PipelineElement>) {
    if (asked == name) passes.addPass(Pass());
    return asked == name;
  });
}

}  // namespace oxide::llvm_emit
