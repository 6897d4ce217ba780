// A host launches a kernel by its manifest, so a pass may change a kernel's parameters only in ways that get
// there.
#pragma once

#include <llvm/IR/Module.h>

#include <map>
#include <oxide/manifest.hpp>
#include <string>
#include <vector>

namespace oxide::llvm_emit {

/// The signatures of a module's kernels and exported functions, without appended buffers.
class Interfaces {
 public:
  explicit Interfaces(const llvm::Module& module);

  /// Throws, blaming `culprit`, if one is gone or has changed.
  void require_kept(const llvm::Module& module, const std::string& culprit) const;

 private:
  struct Signature {
    llvm::FunctionType* type;
    bool is_kernel;
  };

  std::map<std::string, Signature> signatures_;
};

/// Lists in `described` the buffers that the kernels' attributes declare.
void record_appended_buffers(const llvm::Module& module, manifest::Manifest& described);

}  // namespace oxide::llvm_emit
