// How device functions pass values. A value that is one or two scalars travels as those, and a zero-sized one
// not at all. Any other argument is a pointer to memory that the callee may change, with its metadata if it
// is unsized; any other result is written through a pointer that comes first. A caller's location comes last.
#pragma once

#include "import/builder.hpp"
#include "program/program.hpp"

namespace oxide::mir {

struct Signature {
  const Layout* result;
  std::vector<const Layout*> arguments;  ///< With a spread tuple replaced by its fields.
  bool tracks_caller;

  mlir::FunctionType type(mlir::MLIRContext* context) const;
  /// Tells LLVM what is known about each pointer parameter.
  void describe_parameters(FuncOp function) const;
};

Signature signature_of(const Program& program, Node function);

llvm::SmallVector<mlir::Type> scalar_types(const Layout& layout, mlir::MLIRContext* context);

/// Appends what a call passes for one argument.
void pass_argument(Builder& b, const Operand& argument, Values& passed);

/// The argument that the front of `parameters` carries, which it then drops.
Operand take_argument(const Layout& layout, mlir::ValueRange& parameters);

}  // namespace oxide::mir
