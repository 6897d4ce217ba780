// Standard output carries results only.
#pragma once

#include <string_view>

namespace oxide::core {

/// From now on only print() reaches standard output. What plugins write there goes to standard error.
void reserve_standard_output();
/// Undoes that, for a program that is about to replace this one.
void release_standard_output();

/// For a worker, whose plugin must not reach it.
void close_standard_output();

void print(std::string_view text);
void print_diagnostic(std::string_view text);

/// Whether standard error is a terminal that can redraw a line.
bool can_show_status();

/// Keeps this line below all diagnostics, cut to the terminal's width. An empty one removes it.
void show_status(std::string_view line);

/// Returns false, with errno set, if not all of it could be written.
bool write_all(int descriptor, std::string_view bytes);

}  // namespace oxide::core
