// Keeping the line tables of several modules apart, so that they can stand in one.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "oxide/ptx_text/module.hpp"

namespace oxide::ptx_text {

/// The highest number of a `.file`, or 0.
std::uint64_t last_file(const Module& module);

/// Whether it is the section in which line tables name inlined functions.
bool holds_function_names(const Item& item);

/// The item's text, with `earlier_files` added to each file's number and `suffix` to each label of that
/// section.
std::string shift_line_tables(const Item& item, std::uint64_t earlier_files, std::string_view suffix);

}  // namespace oxide::ptx_text
