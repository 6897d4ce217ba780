// The pipelines and pass plugins that a config names. docs/passes.md describes the options.
#pragma once

#include <mlir/IR/BuiltinOps.h>

#include <oxide/plugin.hpp>
#include <vector>

namespace oxide::mir {

std::vector<Option> user_pass_options();

/// For `check`. With plugins it does nothing, since they could not be unloaded before the next check.
void check_user_passes(const Context& context);

/// Each function does nothing, at no cost, if its options are not set.
class UserPasses {
 public:
  /// Loads the plugins and parses the pipelines. Throws ConfigError.
  explicit UserPasses(const Context& context);

  void run_before_lowering(mlir::ModuleOp module) const;
  void run_after_lowering(mlir::ModuleOp module) const;

 private:
  void run(mlir::ModuleOp module, Value option) const;

  const Context& context_;
};

}  // namespace oxide::mir
