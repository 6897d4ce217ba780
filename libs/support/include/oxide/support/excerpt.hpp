#pragma once

#include <string>

namespace oxide {

/// What rustc prints under an error's first line: the position, and if the file can be read, its line with a
/// caret. Lines and columns count from 1.
std::string source_excerpt(const std::string& path, unsigned line, unsigned column);

}  // namespace oxide
