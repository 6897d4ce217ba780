#include "tokens.hpp"

#include <algorithm>
#include <cctype>
#include <oxide/plugin.hpp>
#include <oxide/support/text.hpp>

namespace oxide::ptx_text {
namespace {

std::size_t word_end(std::string_view text, std::size_t from) {
  while (from < text.size() && is_name_character(text[from])) ++from;
  return from;
}

std::size_t string_end(std::string_view text, int line) {
  for (std::size_t i = 1; i < text.size() && text[i] != '\n'; ++i) {
    if (text[i] == '"') return i + 1;
    if (text[i] == '\\') ++i;
  }
  fail_at(line, "a string does not end");
}

Token first_token(std::string_view rest, int line) {
  const auto token = [&](Token::Kind kind, std::size_t size) {
    return Token{kind, rest.substr(0, size), line};
  };
  const bool word_follows = rest.size() > 1 && is_name_character(rest[1]);
  if (rest[0] == '"') return token(Token::Kind::string, string_end(rest, line));
  if (is_digit(rest[0])) {
    const std::size_t end = word_end(rest, 0);
    return token(Token::Kind::number, rest.substr(end).starts_with('.') ? word_end(rest, end + 1) : end);
  }
  if (rest[0] == '.' && word_follows) {
    std::size_t end = word_end(rest, 1);
    while (rest.substr(end).starts_with("::")) end = word_end(rest, end + 2);
    return token(Token::Kind::dotted, end);
  }
  if (is_name_character(rest[0]) || (rest[0] == '%' && word_follows))
    return token(Token::Kind::name, word_end(rest, 1));
  return token(Token::Kind::symbol, 1);
}

}  // namespace

std::vector<Token> tokenize(std::string_view ptx) {
  std::vector<Token> tokens;
  int line = 1;
  while (!ptx.empty()) {
    std::size_t size = 1;
    if (ptx.starts_with("//") || ptx.starts_with('#')) {
      size = std::min(ptx.find('\n'), ptx.size());
    } else if (ptx.starts_with("/*")) {
      const std::size_t end = ptx.find("*/", 2);
      if (end == std::string_view::npos) fail_at(line, "a comment does not end");
      size = end + 2;
    } else if (ptx[0] != '\0' && std::isspace(static_cast<unsigned char>(ptx[0])) == 0) {
      size = tokens.emplace_back(first_token(ptx, line)).text.size();
    }
    line += static_cast<int>(std::ranges::count(ptx.substr(0, size), '\n'));
    ptx.remove_prefix(size);
  }
  return tokens;
}

void fail_at(int line, const std::string& message) {
  throw Error(concat("line ", line, " of the PTX: ", message), "check that ptxas accepts it");
}

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_name_character(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$';
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

}  // namespace oxide::ptx_text
