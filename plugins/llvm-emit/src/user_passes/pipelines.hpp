// The pipelines and pass plugins that a config names. docs/passes.md describes the options.
#pragma once

#include <llvm/IR/Module.h>

#include <oxide/arch.hpp>
#include <oxide/backend/passes.hpp>
#include <oxide/plugin.hpp>
#include <vector>

namespace oxide::llvm_emit {

std::vector<Option> user_pass_options();

/// For `check`. With plugins it does nothing, since they could not be unloaded before the next check.
void check_user_passes(const Context& context);

/// Each function does nothing, at no cost, if its options are not set.
class UserPasses {
 public:
  /// Loads the plugins and parses the pipelines. `own` adds our optimizations. Throws ConfigError.
  UserPasses(const Context& context, const Arch& arch, backend::Extension own);

  void run_before(llvm::Module& module) const;
  void run_after(llvm::Module& module) const;

  /// Whether the usual O3 runs: the build is optimized, and `llvm_passes` does not ask for something else.
  bool keeps_o3() const;
  /// backend::optimize, with the plugins' extension points and with `llvm_passes`.
  void optimize(llvm::Module& module) const;

 private:
  using Runner = llvm::function_ref<void(const backend::Extension&)>;

  void run_option(llvm::Module& module, const char* option) const;
  /// Calls `run` with what adds `own` and the plugins to its passes, and checks what those leave.
  void supervise(llvm::Module& module, const char* option, const backend::Extension& own, Runner run) const;

  const Context& context_;
  Arch arch_;
  backend::Extension own_;
  std::vector<backend::Extension> plugins_;
};

}  // namespace oxide::llvm_emit
