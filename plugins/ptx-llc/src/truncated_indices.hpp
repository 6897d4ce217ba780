#pragma once

#include <llvm/IR/Module.h>

namespace oxide::ptx_llc {

/// LLVM 22's SeparateConstOffsetFromGEP takes `zext(trunc(i + 1))` for `zext(trunc(i)) + 1` in an index, if
/// the wide sum cannot wrap. This hides such sums from it.
void hide_truncated_sums(llvm::Module& module);

}  // namespace oxide::ptx_llc
