#include "oxide/ptx_text/line_tables.hpp"

#include <algorithm>

#include "tokens.hpp"

namespace oxide::ptx_text {

std::uint64_t last_file(const Module& module) {
  std::uint64_t last = 0;
  for (const Item& item : module.items) {
    if (item.kind == Item::Kind::file)
      last = std::max<std::uint64_t>(last, std::stoull(std::string(tokenize(item.text).at(1).text)));
  }
  return last;
}

bool holds_function_names(const Item& item) {
  return item.kind == Item::Kind::section && tokenize(item.text).at(1).text == ".debug_str";
}

std::string shift_line_tables(const Item& item, std::uint64_t earlier_files, std::string_view suffix) {
  const std::string_view text = item.text;
  std::string shifted;
  auto copied = text.begin();
  std::string_view previous;
  int loc_line = -1;
  for (const Token& token : tokenize(text)) {
    if (token.text == ".loc") loc_line = token.line;
    const auto follows = [&](std::string_view word) { return token.line == loc_line && previous == word; };
    std::string changed;
    if (token.kind == Token::Kind::number &&
        (previous == ".file" || follows(".loc") || follows("inlined_at"))) {
      changed = std::to_string(std::stoull(std::string(token.text)) + earlier_files);
    } else if (token.kind == Token::Kind::name &&
               (item.kind == Item::Kind::section || follows("function_name"))) {
      changed = std::string(token.text).append(suffix);
    }
    previous = token.text;
    if (changed.empty()) continue;
    shifted.append(copied, token.text.begin()).append(changed);
    copied = token.text.end();
  }
  return shifted.append(copied, text.end());
}

}  // namespace oxide::ptx_text
