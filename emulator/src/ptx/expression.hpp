// Literals and constant expressions.
#pragma once

#include "ptx/lexer.hpp"
#include "ptx/syntax.hpp"

namespace oxide::emulator::ptx {

/// An Operand of kind integer, f32 or f64.
Operand parse_constant(Lexer& lexer);
std::uint64_t parse_integer(Lexer& lexer);
/// What is added to a name, as in `+8` or `-4*2`; 0 if no sign follows.
std::uint64_t parse_offset(Lexer& lexer);
/// One integer literal, where a directive allows no expression.
std::uint32_t parse_u32(Lexer& lexer);

/// Whether it names something, which the constant `WARP_SZ` does not.
bool is_identifier(const Token& token);

}  // namespace oxide::emulator::ptx
