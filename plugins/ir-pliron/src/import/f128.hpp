// A GPU has no 128-bit floats. One is held as its bits, and `compiler_builtins` computes with it.
#pragma once

#include "import/importer.hpp"

namespace oxide::mir {

inline bool is_f128(const Layout& layout) {
  return layout.kind == Layout::Kind::floating && layout.size == 16;
}

mlir::Value negate_f128(Builder& b, mlir::Value x);

class F128 {
 public:
  F128(Importer& importer, Builder& b) : importer_(importer), b_(b) {}

  mlir::Value binary(Operator op, mlir::Value x, mlir::Value y) const;
  mlir::Value compare(Relation relation, mlir::Value x, mlir::Value y) const;
  /// To or from an `f128`.
  mlir::Value convert(const Operand& source, const Layout& result) const;
  /// `name` is LLVM's. Throws Unsupported if Rust's library has no such function.
  mlir::Value function(llvm::StringRef name, mlir::ValueRange args) const;

 private:
  mlir::Value call(const llvm::Twine& symbol, mlir::ValueRange args) const;
  mlir::Value to_integer(mlir::Value x, const Layout& result) const;

  Importer& importer_;
  Builder& b_;
};

}  // namespace oxide::mir
