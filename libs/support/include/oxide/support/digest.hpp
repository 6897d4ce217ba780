// SHA-256, as 64 hexadecimal digits: what `sha256sum` prints.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace oxide {

std::string sha256(std::string_view bytes);

/// Throws oxide::Error, naming the file and the cause.
std::string sha256_of_file(const std::filesystem::path& path);

}  // namespace oxide
