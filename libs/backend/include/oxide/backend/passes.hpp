#pragma once

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Module.h>

#include <functional>
#include <oxide/arch.hpp>

namespace llvm {
class PassBuilder;
}

namespace oxide::backend {

/// Adds passes at the extension points of O3.
using Extension = std::function<void(llvm::PassBuilder&)>;

/// Runs a pipeline, written as for `opt -passes`, with NVPTX's cost model but none of its own passes.
/// Only its passes on the whole module touch the `finished` functions.
void run_passes(llvm::Module& module, const Arch& arch, llvm::StringRef pipeline,
                const llvm::StringSet<>& finished = {}, const Extension& extend = {});

/// The same for passes that move code. It keeps them from losing what atomics order, and from putting a
/// shared variable's address in an initializer.
void run_guarded(llvm::Module& module, const Arch& arch, llvm::StringRef pipeline,
                 const llvm::StringSet<>& finished, const Extension& extend);

/// O3 without vectorization if `fully`. Otherwise only forced inlining, and dropping what is dead.
void optimize(llvm::Module& module, const Arch& arch, bool fully, const llvm::StringSet<>& finished = {},
              const Extension& extend = {});

/// The first half of O3, which inlines and simplifies but leaves loops in a form that can be counted.
void simplify(llvm::Module& module, const Arch& arch, const llvm::StringSet<>& finished = {},
              const Extension& extend = {});

/// After O3: keeps libNVVM from inlining, by rules of its own, what O3 chose to leave as a call.
void keep_remaining_calls(llvm::Module& module);

/// For unoptimized code: inlines small functions, but folds nothing. Rust's libraries are made of these, and
/// ptxas's time grows faster than the number of functions.
void inline_thin_wrappers(llvm::Module& module);

/// For unoptimized code: optimizes, for size, the functions that run only once a panic is certain. They are
/// most of a small kernel, and ptxas compiles them again for each kernel.
void shrink_panic_paths(llvm::Module& module, const Arch& arch);

}  // namespace oxide::backend
