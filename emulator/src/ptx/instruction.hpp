// The syntax that all instructions share.
#pragma once

#include "ptx/lexer.hpp"
#include "ptx/syntax.hpp"

namespace oxide::emulator::ptx {

/// From any guard to the semicolon. Leaves `source` empty.
Instruction parse_instruction(Lexer& lexer);

}  // namespace oxide::emulator::ptx
