// C-variadic calls. The extra arguments lie in the caller's frame, each at its own alignment, as `vprintf`
// wants them. The callee's last argument is a `VaList`, whose first word points to the next one.
#pragma once

#include "import/builtins.hpp"

namespace oxide::mir {

/// A `VaList`, whose layout is `list`, of the `extra` arguments.
Operand pack_variadic(Builder& b, const Layout& list, llvm::ArrayRef<Operand> extra);

/// `va_arg`; false for another intrinsic.
bool call_variadic_intrinsic(const Builtin& call);

void call_printf(const Builtin& call);

}  // namespace oxide::mir
