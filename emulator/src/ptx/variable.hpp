// Declarations of variables and parameters, and initializers.
#pragma once

#include "ptx/lexer.hpp"
#include "ptx/syntax.hpp"

namespace oxide::emulator::ptx {

/// Whether a linkage or a state space is next.
bool at_declaration(const Lexer& lexer);
/// Takes any linkage, and says whether it is `.extern`.
bool parse_linkage(Lexer& lexer);
/// Takes any `.attribute(..)`. Managed and unified variables need nothing here: all memory is the host's.
bool skip_attributes(Lexer& lexer);

/// From the state space to the semicolon.
std::vector<Variable> parse_variables(Lexer& lexer, bool external);
/// A list in parentheses, if one is next.
std::vector<Variable> parse_parameters(Lexer& lexer);

}  // namespace oxide::emulator::ptx
