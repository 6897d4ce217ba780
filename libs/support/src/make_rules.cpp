#include "oxide/support/make_rules.hpp"

#include <algorithm>

namespace oxide {
namespace {

bool is_blank(char c) {
  return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

// Removes one rule, with its continuation lines, from the start of `text`.
void take_rule(std::string_view& text, std::set<std::string>& files) {
  bool past_targets = false;
  std::string word;
  const auto end_word = [&] {
    if (past_targets && !word.empty()) files.insert(word);
    word.clear();
  };
  while (!text.empty() && text[0] != '\n') {
    const char c = text[0];
    const char next = text.size() > 1 ? text[1] : '\n';
    std::size_t length = 1;
    if (c == '\\' && (next == '\n' || next == '\r')) {
      end_word();
      length = next == '\r' ? 3 : 2;
    } else if ((c == '\\' && (next == ' ' || next == '#')) || (c == '$' && next == '$')) {
      word += next;
      length = 2;
    } else if (is_blank(c)) {
      end_word();
    } else if (c == ':' && !past_targets && is_blank(next)) {
      word.clear();
      past_targets = true;
    } else {
      word += c;
    }
    text.remove_prefix(std::min(length, text.size()));
  }
  end_word();
}

}  // namespace

MakeInputs parse_make_rules(std::string_view text) {
  constexpr std::string_view variable = "# env-dep:";
  MakeInputs inputs;
  while (!text.empty()) {
    if (text[0] == '\n') {
      text.remove_prefix(1);
    } else if (text[0] == '#') {
      const std::string_view line = text.substr(0, text.find('\n'));
      if (line.starts_with(variable))
        inputs.variables.emplace(line.substr(0, line.find('=')).substr(variable.size()));
      text.remove_prefix(line.size());
    } else {
      take_rule(text, inputs.files);
    }
  }
  return inputs;
}

}  // namespace oxide
