#include "optimizations/slices.hpp"

#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/Function.h>

#include <oxide/backend/module.hpp>

namespace oxide::llvm_emit {

// The import bounds a slice's length, which follows its address, by `isize::MAX / size`.
std::optional<Slice> slice_at(const llvm::Value* address) {
  const auto* parameter = llvm::dyn_cast<llvm::Argument>(address);
  if (parameter == nullptr || parameter->hasByValAttr()) return std::nullopt;
  const llvm::Function& kernel = *parameter->getParent();
  if (!backend::is_kernel(kernel) || parameter->getArgNo() + 1 == kernel.arg_size()) return std::nullopt;
  llvm::Argument* length = kernel.getArg(parameter->getArgNo() + 1);
  const std::optional<llvm::ConstantRange> range = length->getRange();
  if (!range || range->getBitWidth() != 64 || !range->getLower().isZero()) return std::nullopt;
  const std::uint64_t most = range->getUnsignedMax().getZExtValue();
  if (most <= UINT32_MAX || most > INT64_MAX) return std::nullopt;
  const std::uint64_t size = INT64_MAX / most;
  if (INT64_MAX / size != most) return std::nullopt;
  return Slice{length, size};
}

}  // namespace oxide::llvm_emit
