// Text for a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace oxide::compare {

using Lines = std::vector<std::string>;

constexpr std::size_t terminal_width = 110;

/// With U+FFFD for each byte that is not UTF-8.
std::string valid_utf8(std::string_view text);

/// With an escape such as `\x1b` for whatever would move the cursor or reorder the line.
std::string printable(std::string_view text);

/// In columns.
std::size_t width_of(std::string_view text);

/// Printable and at most `width` characters, with an ellipsis for its middle.
std::string shortened(std::string_view text, std::size_t width);

std::string fixed(double value, int decimals);

/// Breaks at spaces, and indents the lines after the first.
std::string wrapped(const std::string& text);

struct Column {
  std::string heading;
  bool numeric = false;  ///< Aligned to the right.
  Lines cells;           ///< Printable.
};

/// Columns under one title.
struct Group {
  std::string title;
  std::vector<Column> columns;
};

/// Titles if there are any, headings, a rule, then the cells. Columns with only empty cells are left out.
Lines draw(std::vector<Group> groups);

}  // namespace oxide::compare
