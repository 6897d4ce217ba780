// Operators and casts on single numbers and pointers.
#pragma once

#include "import/importer.hpp"

namespace oxide::mir {

/// `op` is spelled as in the MIR format. Each gives the result's scalars.
Values unary_operator(Builder& b, std::string_view op, const Operand& value);
Values binary_operator(Importer& importer, Builder& b, std::string_view op, const Operand& left,
                       const Operand& right);

/// Rust's `as`.
mlir::Value convert_number(Importer& importer, Builder& b, const Operand& source, const Layout& result);

/// `name` is a float intrinsic's without its type, as in `sqrt`. Null if there is no such function.
mlir::Value float_function(Importer& importer, Builder& b, llvm::StringRef name,
                           llvm::ArrayRef<Operand> arguments);

}  // namespace oxide::mir
