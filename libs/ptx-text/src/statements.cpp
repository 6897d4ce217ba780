#include "statements.hpp"

#include <algorithm>

namespace oxide::ptx_text {
namespace {

using Kind = Statement::Kind;

class Splitter {
 public:
  explicit Splitter(std::span<const Token> tokens) : tokens_(tokens) {}

  std::vector<Statement> split() {
    std::vector<Statement> statements;
    while (next_ < tokens_.size()) {
      start_ = next_;
      if (take(";")) continue;
      const Kind kind = scan();
      statements.push_back({kind, tokens_.subspan(start_, next_ - start_)});
    }
    return statements;
  }

 private:
  bool at(std::string_view text) const { return next_ < tokens_.size() && tokens_[next_].text == text; }
  bool take(std::string_view text) {
    if (!at(text)) return false;
    ++next_;
    return true;
  }
  bool take(Token::Kind kind) {
    if (next_ == tokens_.size() || tokens_[next_].kind != kind) return false;
    ++next_;
    return true;
  }
  void advance() {
    if (next_ == tokens_.size())
      fail_at(tokens_[start_].line, "`" + std::string(tokens_[start_].text) + "` does not end");
    ++next_;
  }
  void skip_through(std::string_view end) {
    while (!take(end)) advance();
  }

  Kind scan() {
    if (take("{")) return Kind::open;
    if (take("}")) return Kind::close;
    if (take(Token::Kind::name) && take(":")) return Kind::label;
    if (tokens_[start_].kind != Token::Kind::dotted) {
      skip_through(";");
      return Kind::instruction;
    }
    if (scan_without_semicolon()) return Kind::directive;
    while (!take(";")) {
      if (at(".entry") || at(".func")) return scan_signature();
      advance();
    }
    return Kind::directive;
  }

  Kind scan_signature() {
    while (!at("{") && !take(";")) {
      if (at(".pragma"))
        skip_through(";");
      else
        advance();
    }
    return Kind::signature;
  }

  bool scan_without_semicolon() {
    if (take(".version") || take(".address_size")) {
      advance();
    } else if (take(".target")) {
      advance();
      while (take(",")) advance();
    } else if (take(".file") || take(".loc")) {
      skip_location();
    } else if (take(".section")) {
      skip_through("}");
    } else {
      return false;
    }
    return true;
  }

  // `1 "a.rs", 0, 0` or `1 2 3, function_name $L__info_string0+4, inlined_at 1 5 6`
  void skip_location() {
    while (next_ < tokens_.size()) {
      if (take(",")) {
        take("function_name");
        advance();
      } else if (!take(Token::Kind::number) && !take(Token::Kind::string) && !take("+")) {
        return;
      }
    }
  }

  std::span<const Token> tokens_;
  std::size_t start_ = 0;
  std::size_t next_ = 0;
};

}  // namespace

std::span<const Token> Statement::opcode() const {
  if (kind != Kind::instruction) return {};
  std::size_t start = 0;
  if (first() == "@") start = std::min<std::size_t>(tokens[1].text == "!" ? 3 : 2, tokens.size() - 1);
  std::size_t end = start + 1;
  while (end < tokens.size() && tokens[end].kind == Token::Kind::dotted) ++end;
  return tokens.subspan(start, end - start);
}

std::vector<const Token*> Statement::symbols() const {
  std::vector<const Token*> found;
  if (first() == ".target") return found;
  const Token* const operation = opcode().data();
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (token.kind != Token::Kind::name || &token == operation) continue;
    if (first() == ".loc" && tokens[i - 1].text == ",") continue;
    const bool applied = i + 1 < tokens.size() && tokens[i + 1].text == "(";
    if (kind == Kind::directive && applied && token.text == "generic") continue;
    found.push_back(&token);
  }
  return found;
}

std::vector<Statement> statements_of(const std::vector<Token>& tokens) {
  return Splitter(tokens).split();
}

}  // namespace oxide::ptx_text
