#include "oxide/ptx_text/listing.hpp"

#include <set>

#include "statements.hpp"

namespace oxide::ptx_text {
namespace {

std::string_view without_number(std::string_view name) {
  while (!name.empty() && is_digit(name.back())) name.remove_suffix(1);
  return name;
}

// The names that a backend numbers as it likes.
class LocalNames {
 public:
  explicit LocalNames(const std::vector<Statement>& statements) {
    for (const Statement& statement : statements) {
      if (statement.kind == Statement::Kind::label) labels_.insert(statement.first());
      if (statement.first() != ".reg") continue;
      for (const Token* name : statement.symbols()) registers_.insert(name->text);
    }
  }

  std::string_view spell(std::string_view name) const {
    if (labels_.contains(name)) return "$L";
    const std::string_view stem = without_number(name);
    if (!registers_.contains(stem) && !registers_.contains(name)) return name;
    // llc keeps floats in the integers' registers, and libNVVM apart.
    if (stem == "%f") return "%r";
    return stem == "%fd" ? "%rd" : stem;
  }

 private:
  std::set<std::string_view> labels_;
  std::set<std::string_view> registers_;
};

// Where only bits move, llc writes `.b32` for what libNVVM calls `.u32` or `.f32`.
std::string modifier_spelling(std::string_view opcode, std::string_view modifier) {
  const bool moves = opcode == "ld" || opcode == "st" || opcode == "mov" || opcode == "selp";
  const std::string_view stem = without_number(modifier);
  if (!moves || (stem != ".u" && stem != ".f")) return std::string(modifier);
  return ".b" + std::string(modifier.substr(stem.size()));
}

bool needs_space(const Token& left, const Token& right, bool in_instruction) {
  if (left.text == ",") return true;
  if (left.kind == Token::Kind::symbol) return left.text == ")" && right.kind != Token::Kind::symbol;
  if (right.kind == Token::Kind::dotted) return !in_instruction;
  return right.kind != Token::Kind::symbol;
}

std::string normalized(const Statement& statement, const LocalNames& locals) {
  const bool is_instruction = statement.kind == Statement::Kind::instruction;
  const std::span<const Token> tokens = statement.tokens;
  const std::span<const Token> opcode = statement.opcode();
  std::string line = is_instruction || statement.kind == Statement::Kind::directive ? "  " : "";
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (token.text == "+" && i + 2 < tokens.size() && tokens[i + 1].text == "0" &&
        tokens[i + 2].text == "]") {
      ++i;
      continue;
    }
    if (i > 0) {
      const bool starts_operands = is_instruction && &tokens[i - 1] == &opcode.back() && token.text != ";";
      if (starts_operands || needs_space(tokens[i - 1], token, is_instruction)) line += ' ';
    }
    if (token.kind == Token::Kind::dotted && is_instruction)
      line += modifier_spelling(opcode.front().text, token.text);
    else if (token.kind == Token::Kind::name && &token != opcode.data())
      line += locals.spell(token.text);
    else
      line += token.text;
    if (statement.kind == Statement::Kind::signature && (token.text == "(" || token.text == ","))
      line += "\n";
    if (line.ends_with("(\n")) line += ' ';
  }
  return line + '\n';
}

}  // namespace

std::string ptx_listing(const Module& module, std::string_view kernel) {
  const Item* const entry = module.find(kernel);
  if (entry == nullptr || entry->kind != Item::Kind::function) return "";
  std::string listing = entry->text + '\n';
  for (const Item* item : module.reachable({std::string(kernel)})) {
    if (item != entry && item->kind == Item::Kind::function) listing += '\n' + item->text + '\n';
  }
  return listing;
}

std::string normalize_ptx(std::string_view listing) {
  const std::vector<Token> tokens = tokenize(listing);
  const std::vector<Statement> statements = statements_of(tokens);
  const LocalNames locals(statements);
  std::set<std::string_view> used;
  for (const Statement& statement : statements) {
    if (statement.kind == Statement::Kind::label) continue;
    for (const Token* name : statement.symbols()) used.insert(name->text);
  }
  std::string text;
  for (const Statement& statement : statements) {
    if (statement.first() == ".loc" || statement.first() == ".reg") continue;
    if (statement.kind == Statement::Kind::label && !used.contains(statement.first())) continue;
    text += normalized(statement, locals);
  }
  return text;
}

}  // namespace oxide::ptx_text
