#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace oxide::llvm_emit {

/// Whether nothing but plain loads goes through the parameter, and no pointer derived from it escapes.
bool is_only_read(const llvm::Argument& parameter);

/// Tells LLVM that nothing changes behind the parameter.
void mark_read_only(llvm::Argument& parameter);

/// Marks a kernel's `&T` parameters `noalias readonly`, where it provably only reads through them.
void schedule_read_only_parameters(llvm::PassBuilder& builder);

}  // namespace oxide::llvm_emit
