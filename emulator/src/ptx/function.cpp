#include "ptx/function.hpp"

#include <algorithm>
#include <array>

#include "ptx/debug.hpp"
#include "ptx/expression.hpp"
#include "ptx/instruction.hpp"
#include "ptx/variable.hpp"

namespace oxide::emulator::ptx {
namespace {

/// Keeps the search for a name through its scopes short.
constexpr unsigned max_scopes = 1000;

struct Directive {
  std::string_view name;
  unsigned values;  ///< Extents that are left out are 1.
};

constexpr auto known_directives = std::to_array<Directive>({
    {".maxntid", 3},
    {".reqntid", 3},
    {".reqnctapercluster", 3},
    {".maxnreg", 1},
    {".minnctapersm", 1},
    {".maxnctapersm", 1},
    {".maxclusterrank", 1},
    {".abi_preserve", 1},
    {".abi_preserve_control", 1},
    {".explicitcluster", 0},
    {".blocksareclusters", 0},
    {".noreturn", 0},
});

decltype(Function::directives) parse_directives(Lexer& lexer) {
  decltype(Function::directives) directives;
  for (;;) {
    if (skip_pragma(lexer)) continue;
    const auto* known = std::ranges::find(known_directives, lexer.peek().text, &Directive::name);
    if (known == known_directives.end()) return directives;
    lexer.next();
    std::vector<std::uint64_t> values(known->values, 1);
    for (unsigned i = 0; i < known->values && (i == 0 || lexer.take(",")); ++i) values[i] = parse_u32(lexer);
    directives[std::string(known->name.substr(1))] = std::move(values);
  }
}

std::vector<std::string> parse_names(Lexer& lexer) {
  std::vector<std::string> names;
  do {
    names.emplace_back(lexer.expect_name());
  } while (lexer.take(","));
  lexer.expect(";");
  return names;
}

void skip_prototype(Lexer& lexer) {
  parse_parameters(lexer);
  lexer.expect("_");
  parse_parameters(lexer);
  parse_directives(lexer);
  lexer.expect(";");
}

Statement parse_labelled(Lexer& lexer) {
  std::string name(lexer.expect_name());
  lexer.expect(":");
  if (lexer.take(".branchtargets")) return BranchTargets{std::move(name), parse_names(lexer)};
  if (lexer.take(".calltargets")) {
    parse_names(lexer);
  } else if (lexer.take(".callprototype")) {
    skip_prototype(lexer);
  } else {
    return Label{std::move(name)};
  }
  return CallSignature{std::move(name)};
}

void parse_body_directive(Lexer& lexer, Module& module, Locations& locations, std::vector<Statement>& body) {
  if (lexer.take(".loc")) {
    locations.parse_loc(lexer);
  } else if (at_declaration(lexer)) {
    const bool external = parse_linkage(lexer);
    for (Variable& variable : parse_variables(lexer, external)) body.emplace_back(std::move(variable));
  } else if (lexer.take(".file")) {
    parse_file(lexer, module);
  } else if (!skip_pragma(lexer)) {
    lexer.expected("a statement");
  }
}

/// The opening brace has been taken.
std::vector<Statement> parse_body(Lexer& lexer, Module& module) {
  std::vector<Statement> body;
  Locations locations;
  unsigned depth = 0;
  for (;;) {
    if (lexer.at(Token::Kind::dotted)) {
      parse_body_directive(lexer, module, locations, body);
    } else if (lexer.at("{")) {
      if (++depth > max_scopes) lexer.fail("nested more than " + std::to_string(max_scopes) + " deep");
      lexer.next();
      body.emplace_back(OpenScope{});
    } else if (lexer.take("}")) {
      if (depth == 0) return body;
      --depth;
      body.emplace_back(CloseScope{});
    } else if (lexer.at(Token::Kind::end)) {
      lexer.expected("'}'");
    } else if (lexer.at(Token::Kind::name) && lexer.peek_second().text == ":") {
      body.push_back(parse_labelled(lexer));
    } else if (!lexer.take(";")) {
      Instruction instruction = parse_instruction(lexer);
      instruction.source = locations.current();
      body.emplace_back(std::move(instruction));
    }
  }
}

}  // namespace

bool skip_pragma(Lexer& lexer) {
  if (!lexer.take(".pragma")) return false;
  do {
    lexer.expect_string();
  } while (lexer.take(","));
  lexer.expect(";");
  return true;
}

Function parse_function(Lexer& lexer, Module& module) {
  const Token keyword = lexer.next();
  Function function{.is_entry = keyword.text == ".entry", .line = keyword.line};
  skip_attributes(lexer);
  if (!function.is_entry) function.results = parse_parameters(lexer);
  function.name = lexer.expect_name();
  function.parameters = parse_parameters(lexer);
  function.directives = parse_directives(lexer);
  function.defined = lexer.take("{");
  if (function.defined) {
    function.body = parse_body(lexer, module);
  } else if (!lexer.take(";") && !lexer.at(Token::Kind::dotted) && !lexer.at(Token::Kind::end)) {
    // The manual's examples leave out the semicolon between declarations.
    lexer.expected("'{' or ';'");
  }
  return function;
}

}  // namespace oxide::emulator::ptx
