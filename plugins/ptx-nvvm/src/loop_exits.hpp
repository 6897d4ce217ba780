#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Function.h>

namespace oxide::ptx_nvvm {

// libNVVM miscounts the turns of a loop that goes on while `a >= b`, if `a` rises or `b` falls, so that only
// wrapping around ends it. `checked_add` of a counter is such a test. Its own inlining and
// simplification make that test of many others, such as `max(a, b) == a`. These are the operands that change
// in the loop, of each test that is one or might become one.
llvm::SetVector<llvm::Use*> operands_of_wrapping_exits(llvm::Function& function);

}  // namespace oxide::ptx_nvvm
