#include "oxide/support/excerpt.hpp"

#include <fstream>

#include "oxide/support/text.hpp"

namespace oxide {

std::string source_excerpt(const std::string& path, unsigned line, unsigned column) {
  std::ifstream file(path);
  std::string text;
  for (unsigned i = 0; i < line && file; ++i) std::getline(file, text);
  const std::string number = std::to_string(line);
  const std::string gutter(number.size(), ' ');
  std::string heading = concat(gutter, "--> ", path, ':', line, ':', column, '\n');
  if (!file) return heading;

  // Columns count characters, and a tab above the caret must stay a tab.
  std::string indent;
  for (const char c : text) {
    if (indent.size() + 1 >= column) break;
    if ((c & 0xC0) != 0x80) indent += c == '\t' ? '\t' : ' ';
  }
  return concat(heading, gutter, " |\n", number, " | ", text, '\n', gutter, " | ", indent, "^\n");
}

}  // namespace oxide
