#pragma once

#include "import/builder.hpp"

namespace oxide::mir {

/// `op` is spelled as in the MIR format. Each gives the result's scalars.
Values unary_operator(Builder& b, std::string_view op, const Operand& value);
Values binary_operator(Builder& b, std::string_view op, const Operand& left, const Operand& right);

/// Throws Unsupported for the one number type that can be moved but not computed with.
void refuse_f128(const Layout& layout);

}  // namespace oxide::mir
