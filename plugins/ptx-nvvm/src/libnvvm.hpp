#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "module_writer.hpp"

namespace oxide::ptx_nvvm {

/// libNVVM, loaded at run time and never unloaded. Every function throws oxide::Error on failure.
class LibNvvm {
 public:
  struct Compiled {
    std::string ptx;
    std::string log;
  };

  explicit LibNvvm(const std::filesystem::path& path);

  IrVersion ir_version() const;
  /// Verifies first, since libNVVM may crash or hang on a module that it does not understand.
  Compiled compile(const std::string& module, const std::string& libdevice,
                   const std::vector<std::string>& options) const;

 private:
  template <class... Arguments>
  int call(const char* function, Arguments... arguments) const;
  template <class... Arguments>
  void require(const char* function, Arguments... arguments) const;
  void* find(const char* function) const;
  std::string fetch(void* program, const std::string& getter) const;

  void* library_;
};

}  // namespace oxide::ptx_nvvm
