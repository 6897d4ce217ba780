// A kernel's slice parameters.
#pragma once

#include <llvm/IR/Argument.h>

#include <optional>

namespace oxide::llvm_emit {

struct Slice {
  llvm::Argument* length;
  std::uint64_t element_size;
};

/// The slice that starts at `address`, if that is a kernel's parameter.
std::optional<Slice> slice_at(const llvm::Value* address);

}  // namespace oxide::llvm_emit
