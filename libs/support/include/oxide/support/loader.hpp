// Asks the dynamic loader which libraries a program or library needs, as `ldd` does.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace oxide {

struct Libraries {
  std::vector<std::filesystem::path> loaded;
  /// The list holds while none of these appears or changes. They include the binary and `loaded`.
  std::vector<std::filesystem::path> consulted;
  /// Those of `loaded` that only a fallback folder has, each after the ones that it needs.
  std::vector<std::filesystem::path> supplied;
  /// The names of those that are nowhere.
  std::vector<std::string> missing;
};

bool is_elf(const std::filesystem::path& file);

/// In our own environment. `binary` is an ELF file's real path, and does not run. Throws oxide::Error if the
/// loader cannot be asked. A library that the loader does not find is sought in the `fallback` folders.
Libraries trace_loader(const std::filesystem::path& binary,
                       const std::vector<std::filesystem::path>& fallback = {});

}  // namespace oxide
