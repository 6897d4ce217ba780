#pragma once

#include <llvm/ADT/StringRef.h>
#include <mlir/IR/TypeRange.h>

#include <cstdint>

namespace oxide::mir {

/// What `fn cuda_oxide_intrinsic_<item>` compiles to.
struct DeviceOperation {
  enum class Form : std::uint8_t {
    nvvm,       ///< `code` is an op of the nvvm dialect. Only for what both backends know.
    pure,       ///< `code` is PTX, as below, whose results depend on its operands and the thread alone.
    effectful,  ///< Runs where it is written, among the same threads.
    ordering,   ///< The same, and no memory access moves across it.
  };

  llvm::StringLiteral item;
  /// One register class for each value: h, r and l for 16, 32 and 64 bits, f and d for floats.
  llvm::StringLiteral results;
  llvm::StringLiteral operands;
  Form form;
  /// `$n` is the nth value, counting results first.
  llvm::StringLiteral code;

  bool accepts(mlir::TypeRange operand_types, mlir::TypeRange result_types) const;
};

const DeviceOperation* find_device_operation(llvm::StringRef item);

}  // namespace oxide::mir
