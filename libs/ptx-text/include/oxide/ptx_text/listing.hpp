// One kernel's code, to read and to compare.
#pragma once

#include <string>
#include <string_view>

#include "oxide/ptx_text/module.hpp"

namespace oxide::ptx_text {

/// The kernel, then the functions that it reaches, as written. "" if the module does not define it.
std::string ptx_listing(const Module& module, std::string_view kernel);

/// The same from nvdisasm's text: labels and instructions, without the padding that ends a function.
std::string sass_listing(std::string_view disassembly, std::string_view kernel);

/// A listing with one statement a line, and without comments, addresses, line information, register
/// declarations or the numbers of registers and labels. So two that differ only in which register an
/// instruction reads come out equal. In PTX, a type that only sizes a move is spelled `.bN`.
std::string normalize_ptx(std::string_view listing);
std::string normalize_sass(std::string_view listing);

}  // namespace oxide::ptx_text
