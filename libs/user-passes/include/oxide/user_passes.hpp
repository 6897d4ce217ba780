// What ir-pliron and llvm-emit share to take a user's passes. docs/passes.md describes the options.
#pragma once

#include <cstdint>
#include <oxide/plugin.hpp>
#include <string>
#include <vector>

namespace oxide {

/// Starts the name of the function attribute by which a pass declares a buffer that it appended to a kernel.
constexpr const char* buffer_attribute_prefix = "oxide-buffer.";

enum class Framework : std::uint8_t { llvm, mlir };

/// `llvm_plugins` or `mlir_plugins`.
Option pass_plugins_option(Framework framework);

/// Whether an option has a pipeline. Blank text has none, so that a sweep's axis can leave passes out.
bool has_pipeline(Value option);

struct PassPluginFile {
  Value file;
  void* entry = nullptr;  ///< Its llvmGetPassPluginInfo or mlirGetPassPluginInfo.
};

/// Loads the files of that option, each once and for good, and names them as dependencies. It runs their
/// code, so it is not for `check`. Throws ConfigError.
std::vector<PassPluginFile> load_pass_plugins(const Context& context, Framework framework);

/// Throws ConfigError unless the versions are equal.
void require_api_version(const PassPluginFile& plugin, std::uint32_t found, std::uint32_t wanted);

}  // namespace oxide
