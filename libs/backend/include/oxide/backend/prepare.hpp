// What both backends need done to a module.
#pragma once

#include <llvm/IR/Module.h>

namespace oxide::backend {

/// Throws, naming the caller, if the module uses a symbol that neither it, libdevice nor the driver defines.
void check_symbols(const llvm::Module& module, const llvm::Module& libdevice);

/// Gives every symbol a name, and every variable a place and a size, that PTX allows.
void legalize_symbols(llvm::Module& module);

/// Restates an initial value as at least one byte, between any addresses. llc misplaces the elements of an
/// array such as `[3 x i24]`, which the optimizer makes from a `match`. legalize_symbols() calls this.
void flatten_initializer(llvm::GlobalVariable& variable);

/// Leaves no operation but `llvm.fma` that a backend would fuse whatever its options say.
void forbid_contraction(llvm::Module& module);

/// PTX's `neg` and `abs` may give any NaN for a NaN, where LLVM's change one bit. The optimizer also makes
/// them out of logic on a float's bits. They become logic, unless their result is only computed with.
void keep_sign_changes_exact(llvm::Module& module);

/// PTX has no `unreachable`: without a trap, control would fall into the next block.
void trap_at_unreachable(llvm::Module& module);

/// ptxas 13.0 crashes when it finds that no call to a recursive function can happen, unless the function's
/// address is taken. legalize_symbols() calls this.
void take_addresses_of_recursive_functions(llvm::Module& module);

/// Reduces debug information to `.loc` directives. Any more makes ptxas stop optimizing.
void keep_only_line_directives(llvm::Module& module);

}  // namespace oxide::backend
