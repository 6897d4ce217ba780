// PTX text as tokens, one at a time.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace oxide::emulator::ptx {

struct Token {
  enum class Kind : std::uint8_t {
    end,
    name,    ///< `ld`, `%r1`, `$L__BB0_1`
    dotted,  ///< `.reg`, `.shared::cta`, `.2d`
    number,  ///< Not yet checked.
    string,  ///< With its quotes.
    symbol,  ///< Punctuation, an operator, or `_`.
  };

  Kind kind = Kind::end;
  std::string_view text;
  std::uint32_t line = 1;
};

/// Every failure is a ptx::Error.
class Lexer {
 public:
  explicit Lexer(std::string_view text);

  const Token& peek() const { return token_; }
  Token peek_second() const;
  Token next();

  bool at(Token::Kind kind) const { return token_.kind == kind; }
  bool at(std::string_view text) const { return token_.text == text; }
  bool take(std::string_view text) {
    if (!at(text)) return false;
    scan();
    return true;
  }

  void expect(std::string_view text);
  std::string_view expect_name();
  /// Its contents, with escapes replaced.
  std::string expect_string();

  [[noreturn]] void fail(const std::string& message) const;
  [[noreturn]] void expected(std::string_view what) const;

  /// Held for each level of anything that nests, so that no text can exhaust the stack.
  class Nesting {
   public:
    explicit Nesting(Lexer& lexer);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --lexer_.depth_; }

   private:
    Lexer& lexer_;
  };

 private:
  char ahead(std::size_t distance) const {
    return position_ + distance < text_.size() ? text_[position_ + distance] : '\0';
  }
  void scan();
  Token::Kind scan_kind();
  void skip_blanks();
  void skip_line();
  void skip_block_comment();
  void skip_word();
  void skip_number();
  void skip_string();
  void skip_symbol();
  bool at_bare_fraction() const;

  std::string_view text_;
  std::size_t position_ = 0;
  std::uint32_t line_ = 1;
  unsigned depth_ = 0;
  Token token_;
};

/// For a message: in quotes, cut short, and printable.
std::string quote(std::string_view text);

}  // namespace oxide::emulator::ptx
