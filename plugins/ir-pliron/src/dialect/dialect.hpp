// The `mir` dialect. Its ops are declared in the .td files beside this one.
#pragma once

#include <mlir/Bytecode/BytecodeOpInterface.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/IR/Builders.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/Interfaces/FunctionInterfaces.h>
#include <mlir/Interfaces/MemorySlotInterfaces.h>

#include "dialect.h.inc"
#include "enums.h.inc"
#define GET_ATTRDEF_CLASSES
#include "attributes.h.inc"
#define GET_OP_CLASSES
#include "ops.h.inc"

namespace oxide::mir {

constexpr unsigned pointer_bytes = 8;

unsigned bits_of(mlir::Type scalar);

inline bool is_pointer(mlir::Type type) {
  return mlir::isa<mlir::LLVM::LLVMPointerType>(type);
}

}  // namespace oxide::mir
