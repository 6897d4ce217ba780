// Unrolling that nobody asked for. unroll.hpp has `#[unroll]`.
#pragma once

#include <llvm/Passes/PassBuilder.h>

namespace oxide::llvm_emit {

/// Unrolls the loops that index a local array, if the array can then live in registers.
void schedule_register_arrays(llvm::PassBuilder& builder);

/// Unrolls small loops that read memory, so that the loads of several turns are in flight together.
void schedule_batched_turns(llvm::PassBuilder& builder);

}  // namespace oxide::llvm_emit
