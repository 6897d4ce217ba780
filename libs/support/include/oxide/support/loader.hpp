// Asks the dynamic loader which libraries a program or library needs, as `ldd` does.
#pragma once

#include <filesystem>
#include <vector>

namespace oxide {

struct Libraries {
  std::vector<std::filesystem::path> loaded;
  /// The list holds while none of these appears or changes. They include the binary and `loaded`.
  std::vector<std::filesystem::path> consulted;
};

bool is_elf(const std::filesystem::path& file);

/// In our own environment. `binary` is an ELF file's real path, and does not run. Throws oxide::Error if the
/// loader cannot be asked.
Libraries trace_loader(const std::filesystem::path& binary);

}  // namespace oxide
