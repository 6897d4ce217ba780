#include "columns.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <oxide/support/text.hpp>

namespace oxide::compare {
namespace {

constexpr char32_t replacement = 0xfffd;

struct Character {
  char32_t code;
  std::string_view bytes;
};

/// Removes the first character from `text`, which is not empty.
Character take(std::string_view& text) {
  constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t size = lead < 0x80 ? 1 : std::countl_one(lead);
  bool valid = lead < 0x80 || (size >= 2 && size <= 4 && size <= text.size());
  char32_t code = lead < 0x80 ? lead : lead & (0x7fU >> size);
  for (std::size_t i = 1; valid && i < size; ++i) {
    valid = (text[i] & 0xc0) == 0x80;
    code = code << 6 | (text[i] & 0x3f);
  }
  valid = valid && code >= smallest.at(size) && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  const Character taken = valid ? Character{code, text.substr(0, size)} : Character{replacement, "\uFFFD"};
  text.remove_prefix(valid ? size : 1);
  return taken;
}

bool is_in(char32_t code, std::initializer_list<std::pair<char32_t, char32_t>> ranges) {
  return std::ranges::any_of(ranges, [&](auto range) { return code >= range.first && code <= range.second; });
}

std::string padded(const std::string& text, std::size_t width, bool to_the_right) {
  const std::string padding(width - width_of(text), ' ');
  return to_the_right ? padding + text : text + padding;
}

/// The title, the headings, a rule, then the cells, all of one width.
Lines lines_of(const Group& group) {
  Lines all(group.columns[0].cells.size() + 1);
  for (const Column& column : group.columns) {
    Lines cells = column.cells;
    cells.insert(cells.begin(), column.heading);
    const std::size_t width = width_of(std::ranges::max(cells, {}, width_of));
    for (std::size_t i = 0; i < all.size(); ++i)
      all[i] += (&column == group.columns.data() ? "" : "  ") + padded(cells[i], width, column.numeric);
  }
  all.insert(all.begin(), group.title);
  const std::size_t width = std::max(width_of(all[0]), width_of(all[1]));
  for (std::string& line : all) line = padded(line, width, false);
  all.insert(all.begin() + 2, std::string(width, '-'));
  return all;
}

}  // namespace

std::string valid_utf8(std::string_view text) {
  std::string valid;
  while (!text.empty()) valid += take(text).bytes;
  return valid;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto [code, bytes] = take(text);
    if (is_in(code, {{0, 0x1f}, {0x7f, 0x9f}, {0x200e, 0x200f}, {0x2028, 0x202e}, {0x2066, 0x2069}})) {
      shown += concat(code < 0x80 ? "\\x" : "\\u", std::hex, std::setfill('0'),
                      std::setw(code < 0x80 ? 2 : 4), static_cast<unsigned>(code));
    } else {
      shown += bytes;
    }
  }
  return shown;
}

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const char32_t code = take(text).code;
    // Combining marks, then East Asian scripts and emoji. `wcwidth` would need a locale.
    if (is_in(code, {{0x300, 0x36f}, {0x200b, 0x200d}, {0xfe00, 0xfe0f}})) continue;
    width += is_in(code, {{0x2e80, 0xa4cf}, {0xac00, 0xd7a3}, {0xff01, 0xff60}, {0x1f300, 0x1faff}}) ? 2 : 1;
  }
  return width;
}

std::string shortened(std::string_view text, std::size_t width) {
  std::string whole = printable(text);
  Lines characters;
  for (std::string_view rest = whole; !rest.empty();) characters.emplace_back(take(rest).bytes);
  if (characters.size() <= width) return whole;
  const auto kept = static_cast<std::ptrdiff_t>((width - 1) / 2);
  *characters.erase(characters.begin() + kept, characters.end() - kept - 1) = "…";
  return join(characters, "");
}

std::string fixed(double value, int decimals) {
  return concat(std::fixed, std::setprecision(decimals), value);
}

std::string wrapped(const std::string& text) {
  Lines lines;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (!lines.empty() && width_of(lines.back()) + width_of(word) < terminal_width) {
      lines.back() += " " + word;
    } else {
      lines.push_back(lines.empty() ? word : "  " + word);
    }
  }
  return join(lines, "\n");
}

Lines draw(std::vector<Group> groups) {
  for (Group& group : groups) {
    std::erase_if(group.columns, [](const Column& column) {
      return std::ranges::all_of(column.cells, &std::string::empty);
    });
  }
  std::erase_if(groups, [](const Group& group) { return group.columns.empty(); });
  if (groups.empty()) return {};

  Lines lines = lines_of(groups[0]);
  for (std::size_t next = 1; next < groups.size(); ++next) {
    const Lines more = lines_of(groups[next]);
    for (std::size_t i = 0; i < lines.size(); ++i) lines[i] += (i == 2 ? "-+-" : " | ") + more[i];
  }
  if (std::ranges::all_of(groups, &std::string::empty, &Group::title)) lines.erase(lines.begin());
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return lines;
}

}  // namespace oxide::compare
