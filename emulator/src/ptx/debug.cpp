#include "ptx/debug.hpp"

#include "ptx/expression.hpp"

namespace oxide::emulator::ptx {
namespace {

/// Every instruction has a copy of its chain, so a longer one loses its middle.
constexpr std::size_t longest_chain = 64;

SourceLine parse_place(Lexer& lexer) {
  return {parse_u32(lexer), parse_u32(lexer), parse_u32(lexer)};
}

auto key_of(SourceLine place) {
  return std::tuple(place.file, place.line, place.column);
}

}  // namespace

void parse_file(Lexer& lexer, Module& module) {
  const std::uint32_t index = parse_u32(lexer);
  std::string path = lexer.expect_string();
  // LLVM may write the folder apart.
  if (lexer.at(Token::Kind::string)) {
    const std::string name = lexer.expect_string();
    path = path.empty() || name.starts_with('/') ? name : path + "/" + name;
  }
  // The time and the size.
  for (int i = 0; i < 2 && lexer.take(","); ++i) parse_integer(lexer);
  module.files[index] = std::move(path);
}

void skip_section(Lexer& lexer) {
  if (!lexer.at(Token::Kind::dotted) && !lexer.at(Token::Kind::name)) lexer.expected("a section's name");
  lexer.next();
  lexer.expect("{");
  while (!lexer.take("}")) {
    if (lexer.at(Token::Kind::end) || lexer.at("{")) lexer.expected("'}'");
    lexer.next();
  }
}

void Locations::parse_loc(Lexer& lexer) {
  const SourceLine place = parse_place(lexer);
  current_.assign(1, place);
  if (lexer.take(",")) {
    lexer.expect("function_name");
    if (!lexer.take(".debug_str")) lexer.expect_name();
    parse_offset(lexer);
    lexer.expect(",");
    lexer.expect("inlined_at");
    const SourceLine caller = parse_place(lexer);
    if (const auto known = chains_.find(key_of(caller)); known != chains_.end()) {
      current_.insert(current_.end(), known->second.begin(), known->second.end());
    } else {
      current_.push_back(caller);
    }
    if (current_.size() > longest_chain) current_.erase(current_.begin() + longest_chain / 2);
  }
  chains_[key_of(place)] = current_;
}

}  // namespace oxide::emulator::ptx
