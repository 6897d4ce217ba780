#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Function.h>

namespace oxide::ptx_nvvm {

// libNVVM's alias analysis takes a multiple of a non-negative index to be non-negative, though it may wrap.
// Its own simplifier makes such indices from negative ones, by clearing the bits that a left shift drops. A
// load then passes a store to the same place. These are the indices that it must not see through. The flags
// that rule out wrapping must still be there. It may also take `sext(i + 1)` for `sext(i) + 1`, so a sum that
// is sign-extended and may wrap is among them.
llvm::SetVector<llvm::Use*> indices_that_may_wrap(llvm::Function& function);

}  // namespace oxide::ptx_nvvm
