#pragma once

#include <llvm/IR/Module.h>

#include <oxide/arch.hpp>
#include <oxide/backend/passes.hpp>
#include <string>
#include <vector>

namespace oxide::llvm_emit {

/// The loops under `#[unroll]`. `cuda_oxide_unroll(count)` is called before each, and its body passes the
/// result to `cuda_oxide_unroll_body`. Unlike metadata, these calls survive whatever is done to the loop.
class Unrolling {
 public:
  struct Request {
    unsigned count;     ///< 0 unrolls fully.
    std::string place;  ///< The attribute's file, line and column.
  };

  /// Needs the module's debug information.
  explicit Unrolling(llvm::Module& module);

  /// Inlines and simplifies until trip counts are known, and unrolls. Returns warnings.
  std::vector<std::string> apply(const Arch& arch, const backend::Extension& extend) const;

  void remove_markers() const;

 private:
  llvm::Module& module_;
  std::vector<Request> requests_;
};

}  // namespace oxide::llvm_emit
