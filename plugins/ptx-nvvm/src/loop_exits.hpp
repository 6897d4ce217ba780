#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Function.h>

namespace oxide::ptx_nvvm {

// libNVVM miscounts the turns of a loop that goes on while `a >= b`, if `a` rises or `b` falls, so that only
// wrapping around ends it. `checked_add` of a counter is such a test. These are the operands that change in
// the loop, of each such test that is not known to move toward its bound.
llvm::SetVector<llvm::Use*> operands_of_wrapping_exits(llvm::Function& function);

}  // namespace oxide::ptx_nvvm
