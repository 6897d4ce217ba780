// Kernels and functions: their headers and bodies.
#pragma once

#include "ptx/lexer.hpp"
#include "ptx/syntax.hpp"

namespace oxide::emulator::ptx {

/// From `.entry` or `.func`. A `.file` inside the body goes to `module`.
Function parse_function(Lexer& lexer, Module& module);

/// Takes a `.pragma`, if one is next. None changes what a program computes.
bool skip_pragma(Lexer& lexer);

}  // namespace oxide::emulator::ptx
