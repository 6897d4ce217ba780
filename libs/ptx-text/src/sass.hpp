#pragma once

#include <string_view>

namespace oxide::ptx_text {

/// `LDG.E.128` of a line of nvdisasm's text, or "" if it holds no instruction.
std::string_view sass_opcode(std::string_view line);

}  // namespace oxide::ptx_text
