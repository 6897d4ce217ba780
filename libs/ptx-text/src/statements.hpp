// PTX tokens as a flat list of statements.
#pragma once

#include <span>

#include "tokens.hpp"

namespace oxide::ptx_text {

struct Statement {
  enum class Kind {
    directive,
    signature,  ///< A function's, up to its body or through its `;`.
    instruction,
    label,
    open,  ///< The `{` of a body or a block.
    close,
  };

  Kind kind;
  std::span<const Token> tokens;  ///< Never empty.

  std::string_view first() const { return tokens.front().text; }
  /// An instruction's opcode and modifiers.
  std::span<const Token> opcode() const;
  /// The names that are neither an opcode nor a keyword.
  std::vector<const Token*> symbols() const;
};

/// They point into `tokens`.
std::vector<Statement> statements_of(const std::vector<Token>& tokens);

}  // namespace oxide::ptx_text
