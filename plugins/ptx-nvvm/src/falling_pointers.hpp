#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Function.h>

namespace oxide::ptx_nvvm {

// libNVVM may never finish if a loop walks a pointer down a local array by a constant, as `iter().rev()`
// does. These are the negative steps of pointers that are not known to point elsewhere.
llvm::SetVector<llvm::Use*> steps_of_falling_pointers(llvm::Function& function);

}  // namespace oxide::ptx_nvvm
