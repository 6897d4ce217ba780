#pragma once

#include <filesystem>
#include <map>
#include <oxide/support/dependencies.hpp>
#include <oxide/support/tool_roots.hpp>
#include <string>
#include <vector>

namespace oxide {

/// The outside tools, under their ToolRoots. A root may be empty or missing. The functions that return one
/// file throw oxide::Error, with the fix, if it is not there. Whatever a stage asks for becomes its
/// dependency.
class Toolchain {
 public:
  explicit Toolchain(const Context& context);

  const std::filesystem::path& rust_root() const { return use(roots_.rust); }
  const std::filesystem::path& cuda_root() const { return use(roots_.cuda); }
  const std::filesystem::path& llvm_root() const { return use(roots_.llvm); }

  std::filesystem::path rust_program(const std::string& name) const;
  std::filesystem::path cuda_program(const std::string& name) const;
  std::filesystem::path llvm_program(const std::string& name) const;
  std::filesystem::path libnvvm() const;
  std::filesystem::path nvjitlink() const;
  std::filesystem::path libdevice() const;
  /// Where the libraries are that a program built on rustc's own crates loads.
  std::vector<std::filesystem::path> rust_library_folders() const;

  /// What `Dependencies::program` gave for a program that one of the above returned.
  const std::vector<std::filesystem::path>& files_of(const std::filesystem::path& program) const {
    return programs_.at(program);
  }

 private:
  const std::filesystem::path& use(const ToolRoot& root) const;
  std::filesystem::path find(const ToolRoot& root, const std::vector<std::filesystem::path>& places) const;
  std::filesystem::path program(const ToolRoot& root, const std::string& name) const;
  std::filesystem::path library(const std::vector<std::filesystem::path>& places) const;

  Dependencies dependencies_;
  ToolRoots roots_;
  mutable std::map<std::filesystem::path, std::vector<std::filesystem::path>> programs_;
};

}  // namespace oxide
