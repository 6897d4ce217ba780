#pragma once

#include <llvm/IR/DebugInfoMetadata.h>

#include <map>
#include <string>
#include <vector>

namespace oxide::ptx_nvvm {

/// A module's metadata in LLVM 7's syntax. Each function that adds a node returns its reference, such as
/// `!3`.
class Metadata {
 public:
  std::string add(const std::string& node);
  /// Makes `node` a member of the list `!name`.
  void add_to(const std::string& name, const std::string& node);

  std::string location(const llvm::DILocation& location);
  std::string scope(const llvm::DILocalScope& scope);
  /// A loop identifier with only the unrolling hints of `loop`, or "" if it has none.
  std::string loop(const llvm::MDNode& loop);

  bool has_line_tables() const { return !unit_.empty(); }
  std::string text() const;

 private:
  std::string file(const llvm::DIFile* file);
  std::string subprogram(const llvm::DISubprogram& subprogram);
  std::string once(const llvm::Metadata* original, llvm::function_ref<std::string()> write);

  std::vector<std::string> nodes_;
  std::map<std::string, std::vector<std::string>> lists_;
  llvm::DenseMap<const llvm::Metadata*, std::string> references_;
  std::string unit_;
  std::string subroutine_type_;
};

}  // namespace oxide::ptx_nvvm
