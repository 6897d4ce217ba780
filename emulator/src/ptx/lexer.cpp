#include "ptx/lexer.hpp"

#include <algorithm>

#include "ptx/syntax.hpp"

namespace oxide::emulator::ptx {
namespace {

constexpr unsigned max_depth = 100;

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
bool is_octal(char c) {
  return c >= '0' && c <= '7';
}
bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
bool is_word(char c) {
  return is_letter(c) || is_digit(c) || c == '_' || c == '$';
}

/// `rest` follows a backslash, and loses the escape. An unknown one stands for itself, as in a Windows path.
char unescape(std::string_view& rest) {
  if (rest.size() >= 3 && std::all_of(rest.begin(), rest.begin() + 3, is_octal)) {
    const int code = (rest[0] - '0') * 64 + (rest[1] - '0') * 8 + (rest[2] - '0');
    rest.remove_prefix(3);
    return static_cast<char>(code);
  }
  if (!rest.starts_with('"') && !rest.starts_with('\\')) return '\\';
  const char c = rest.front();
  rest.remove_prefix(1);
  return c;
}

}  // namespace

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 80;
  constexpr std::string_view hex = "0123456789abcdef";
  std::string quoted = "'";
  for (const unsigned char c : text.substr(0, longest)) {
    if (c >= ' ' && c <= '~') {
      quoted += static_cast<char>(c);
    } else {
      quoted += {'\\', 'x', hex[c / 16], hex[c % 16]};
    }
  }
  return quoted + (text.size() > longest ? "...'" : "'");
}

Lexer::Nesting::Nesting(Lexer& lexer) : lexer_(lexer) {
  if (lexer.depth_ == max_depth) lexer.fail("nested more than " + std::to_string(max_depth) + " deep");
  ++lexer.depth_;
}

Lexer::Lexer(std::string_view text) : text_(text) {
  scan();
}

Token Lexer::peek_second() const {
  Lexer copy = *this;
  copy.scan();
  return copy.token_;
}

Token Lexer::next() {
  const Token token = token_;
  scan();
  return token;
}

void Lexer::expect(std::string_view text) {
  if (!take(text)) expected(quote(text));
}

std::string_view Lexer::expect_name() {
  if (!at(Token::Kind::name)) expected("a name");
  return next().text;
}

std::string Lexer::expect_string() {
  if (!at(Token::Kind::string)) expected("a string");
  std::string_view rest = next().text;
  rest = rest.substr(1, rest.size() - 2);
  std::string contents;
  while (!rest.empty()) {
    const char c = rest.front();
    rest.remove_prefix(1);
    contents += c == '\\' ? unescape(rest) : c;
  }
  return contents;
}

void Lexer::fail(const std::string& message) const {
  throw Error(token_.line, message);
}

void Lexer::expected(std::string_view what) const {
  fail("expected " + std::string(what) + ", found " +
       (at(Token::Kind::end) ? "the end of the text" : quote(token_.text)));
}

void Lexer::scan() {
  skip_blanks();
  const std::size_t start = position_;
  token_.line = line_;
  token_.kind = scan_kind();
  token_.text = text_.substr(start, position_ - start);
}

Token::Kind Lexer::scan_kind() {
  if (position_ == text_.size()) return Token::Kind::end;
  const char c = ahead(0);
  if (is_letter(c) || ((c == '%' || c == '$' || c == '_') && is_word(ahead(1)))) {
    skip_word();
    return Token::Kind::name;
  }
  if (is_digit(c) || (c == '.' && at_bare_fraction())) {
    skip_number();
    return Token::Kind::number;
  }
  if (c == '.' && is_word(ahead(1))) {
    skip_word();
    while (ahead(0) == ':' && ahead(1) == ':' && is_word(ahead(2))) {
      ++position_;
      skip_word();
    }
    return Token::Kind::dotted;
  }
  if (c == '"') {
    skip_string();
    return Token::Kind::string;
  }
  skip_symbol();
  return Token::Kind::symbol;
}

void Lexer::skip_blanks() {
  for (;;) {
    const char c = ahead(0);
    if (c == ' ' || (c >= '\t' && c <= '\r')) {
      line_ += c == '\n';
      ++position_;
    } else if (c == '/' && ahead(1) == '*') {
      skip_block_comment();
    } else if ((c == '/' && ahead(1) == '/') ||
               (c == '@' && text_.substr(position_).starts_with("@@DWARF")) ||
               (c == '#' &&
                ((ahead(1) == ' ' && is_digit(ahead(2))) || text_.substr(position_).starts_with("#line")))) {
      skip_line();
    } else {
      return;
    }
  }
}

void Lexer::skip_line() {
  position_ = std::min(text_.find('\n', position_), text_.size());
}

void Lexer::skip_block_comment() {
  const std::size_t end = text_.find("*/", position_ + 2);
  if (end == std::string_view::npos) throw Error(line_, "the comment has no end");
  line_ += std::count(text_.begin() + position_, text_.begin() + end, '\n');
  position_ = end + 2;
}

/// The first character may be any.
void Lexer::skip_word() {
  ++position_;
  while (is_word(ahead(0))) ++position_;
}

/// `.5` and `.5e3` are numbers; `.2d` and `.16x64b` are modifiers.
bool Lexer::at_bare_fraction() const {
  std::size_t end = 1;
  while (is_digit(ahead(end))) ++end;
  return end > 1 && (!is_word(ahead(end)) || ahead(end) == 'e' || ahead(end) == 'E');
}

void Lexer::skip_number() {
  const auto skip_digits = [this] {
    while (is_digit(ahead(0))) ++position_;
  };
  skip_digits();
  if (ahead(0) == '.') {
    ++position_;
    skip_digits();
  }
  if ((ahead(0) == 'e' || ahead(0) == 'E') && (ahead(1) == '+' || ahead(1) == '-')) position_ += 2;
  while (is_word(ahead(0))) ++position_;
}

void Lexer::skip_string() {
  ++position_;
  while (ahead(0) != '"') {
    if (ahead(0) == '\n' || position_ == text_.size()) fail("the string has no end");
    position_ += ahead(0) == '\\' && (ahead(1) == '"' || ahead(1) == '\\') ? 2 : 1;
  }
  ++position_;
}

void Lexer::skip_symbol() {
  const char second = ahead(1);
  switch (const char c = ahead(0)) {
    case '<':
    case '>': position_ += second == c || second == '=' ? 2 : 1; return;
    case '&':
    case '|': position_ += second == c ? 2 : 1; return;
    case '=':
    case '!': position_ += second == '=' ? 2 : 1; return;
    case '#': fail("the text needs the C preprocessor");
    default:
      if (std::string_view(",;[]{}()+-*/%^~?:@_").find(c) == std::string_view::npos) {
        fail("unexpected character " + quote(text_.substr(position_, 1)));
      }
      ++position_;
  }
}

}  // namespace oxide::emulator::ptx
