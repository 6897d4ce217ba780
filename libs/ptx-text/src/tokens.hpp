// PTX text as tokens, and any text as lines.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace oxide::ptx_text {

struct Token {
  enum class Kind {
    name,    ///< `ld`, `%r1`, `$L__BB0_1`
    dotted,  ///< `.reg`, `.shared::cta`
    number,
    string,  ///< With its quotes.
    symbol,  ///< One character.
  };

  Kind kind;
  std::string_view text;  ///< A part of the text that was read.
  int line;
};

/// Skips comments and the preprocessor's lines.
std::vector<Token> tokenize(std::string_view ptx);

[[noreturn]] void fail_at(int line, const std::string& message);

bool is_name_character(char c);
bool is_digit(char c);
std::vector<std::string_view> lines_of(std::string_view text);

}  // namespace oxide::ptx_text
