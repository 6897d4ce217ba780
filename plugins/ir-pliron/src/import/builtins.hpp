// Calls to functions that have no Rust body. Those that return bool give false for a name that is not theirs.
#pragma once

#include "import/body.hpp"

namespace oxide::mir {

struct Builtin {
  Importer& importer;
  Builder& b;
  Node function;
  const Call& call;

  llvm::StringRef item() const { return function["item"].text(); }
  const Operand& argument(std::size_t i) const { return call.arguments.at(i); }
  mlir::Value scalar(std::size_t i) const { return argument(i).first(); }
  const Layout& result() const { return *call.destination.layout; }
  const Layout& type_argument(std::size_t i) const {
    return importer.program().layout(function["type_args"].at(i));
  }
  void give(Values scalars) const { b.write(call.destination, std::move(scalars)); }

  /// The scalars of all arguments, in order.
  Values scalars() const;
  Values call_external(llvm::StringRef symbol, mlir::ValueRange args, mlir::TypeRange results) const;
};

bool call_intrinsic(const Builtin& call);
bool call_float_intrinsic(const Builtin& call);
bool call_atomic_intrinsic(const Builtin& call);
bool call_atomic_device_operation(const Builtin& call);
/// `name` is a function of C's math library. False too if the call has another signature than C's.
bool call_libm(const Builtin& call, llvm::StringRef name);
/// A foreign function whose `symbol` is that of an intrinsic of LLVM.
bool call_llvm_intrinsic(const Builtin& call, llvm::StringRef symbol);
void call_device(const Builtin& call);
void call_foreign(const Builtin& call);

}  // namespace oxide::mir
