#include "source_marks.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

#include <oxide/support/excerpt.hpp>
#include <oxide/support/text.hpp>

namespace oxide::backend {
namespace {

using llvm::StringRef;

std::string percent_decoded(StringRef text) {
  std::string plain;
  while (!text.empty()) {
    const bool escaped =
        text.size() >= 3 && text[0] == '%' && llvm::all_of(text.substr(1, 2), llvm::isHexDigit);
    plain += escaped ? static_cast<char>(llvm::hexFromNibbles(text[1], text[2])) : text[0];
    text = text.drop_front(escaped ? 3 : 1);
  }
  return plain;
}

std::string excerpt_at(StringRef position) {
  const auto [rest, column_text] = position.rsplit(':');
  const auto [path, line_text] = rest.rsplit(':');
  unsigned line = 0;
  unsigned column = 0;
  if (!llvm::to_integer(line_text, line) || !llvm::to_integer(column_text, column)) return "";
  return source_excerpt(percent_decoded(path), line, column);
}

}  // namespace

SourceMarks::SourceMarks(const std::string& marked_ptx) {
  llvm::SmallVector<StringRef> lines;
  StringRef position;
  for (const StringRef line : llvm::split(marked_ptx, '\n')) {
    if (StringRef rest = line.ltrim(); rest.consume_front("// oxide-source")) {
      position = rest.trim();
    } else {
      lines.push_back(line);
      positions_.push_back(position.str());
    }
  }
  ptx_ = llvm::join(lines, "\n");
}

// A complaint reads `ptxas FILE, line 12; error   : MESSAGE`.
std::string SourceMarks::explain(const std::string& complaints) const {
  std::string text;
  llvm::StringSet<> seen;
  for (const StringRef complaint : llvm::split(complaints, '\n')) {
    StringRef rest = complaint.split(", line ").second;
    std::size_t line = 0;
    if (rest.consumeInteger(10, line) || line - 1 >= positions_.size() || rest.starts_with("; warning"))
      continue;
    const std::string& position = positions_[line - 1];
    if (position.empty() || !seen.insert(position).second) continue;
    text += concat("error: invalid PTX in `asm!`: ", rest.split(':').second.trim().str(), '\n',
                   excerpt_at(position), '\n');
  }
  return text;
}

}  // namespace oxide::backend
