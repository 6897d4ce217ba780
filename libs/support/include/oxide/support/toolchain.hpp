#pragma once

#include <filesystem>
#include <map>
#include <oxide/support/dependencies.hpp>
#include <string>
#include <vector>

namespace oxide {

/// Where the outside tools are: OXIDE_RUST_ROOT, OXIDE_CUDA_ROOT and OXIDE_LLVM_ROOT if set, else what the
/// build recorded under the engine's home. A root may be empty or missing. The functions that return one file
/// throw oxide::Error, with the fix, if it is not there. Whatever a stage asks for becomes its dependency.
class Toolchain {
 public:
  explicit Toolchain(const Context& context);

  const std::filesystem::path& rust_root() const { return use(rust_); }
  const std::filesystem::path& cuda_root() const { return use(cuda_); }
  const std::filesystem::path& llvm_root() const { return use(llvm_); }

  std::filesystem::path rust_program(const std::string& name) const;
  std::filesystem::path cuda_program(const std::string& name) const;
  std::filesystem::path llvm_program(const std::string& name) const;
  std::filesystem::path libnvvm() const;
  std::filesystem::path nvjitlink() const;
  std::filesystem::path libdevice() const;

  /// What `Dependencies::program` gave for a program that one of the above returned.
  const std::vector<std::filesystem::path>& files_of(const std::filesystem::path& program) const {
    return programs_.at(program);
  }

 private:
  struct Root {
    const char* variable;
    std::filesystem::path folder;
    bool is_relative = false;
  };

  const std::filesystem::path& use(const Root& root) const;
  std::filesystem::path find(const Root& root, const std::vector<std::filesystem::path>& places) const;
  std::filesystem::path program(const Root& root, const std::string& name) const;
  std::filesystem::path library(const std::vector<std::filesystem::path>& places) const;

  Dependencies dependencies_;
  Root rust_{"OXIDE_RUST_ROOT"};
  Root cuda_{"OXIDE_CUDA_ROOT"};
  Root llvm_{"OXIDE_LLVM_ROOT"};
  mutable std::map<std::filesystem::path, std::vector<std::filesystem::path>> programs_;
};

}  // namespace oxide
