#include "oxide/ptx_text/module.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "statements.hpp"

namespace oxide::ptx_text {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// The names outside brackets and initializers.
std::vector<std::string> declared_names(const Statement& statement) {
  std::vector<std::string> names;
  int depth = 0;
  bool expected = true;
  for (const Token& token : statement.tokens) {
    if (is_one_of(token.text, {"(", "[", "{"})) ++depth;
    if (is_one_of(token.text, {")", "]", "}"})) --depth;
    if (depth != 0) continue;
    if (token.text == ",") expected = true;
    if (token.kind == Token::Kind::name && std::exchange(expected, false)) names.emplace_back(token.text);
  }
  return names;
}

Item describe(const Statement& head, bool has_body) {
  Item item{.directive = std::string(head.first())};
  if (is_one_of(head.first(), {".version", ".target", ".address_size"})) item.kind = Item::Kind::header;
  if (head.first() == ".file") item.kind = Item::Kind::file;
  if (head.first() == ".section") item.kind = Item::Kind::section;
  if (item.kind != Item::Kind::other) return item;

  for (const Token& token : head.tokens) {
    if (is_one_of(token.text, {".visible", ".extern", ".weak", ".common"})) item.linkage = token.text;
    if (token.text == ".alias") item.kind = Item::Kind::alias;
    if (is_one_of(token.text, {".entry", ".func"}))
      item.kind = has_body ? Item::Kind::function : Item::Kind::declaration;
    if (is_one_of(token.text, {".global", ".const", ".shared", ".shared::cta", ".local", ".tex", ".reg"}))
      item.kind = Item::Kind::variable;
    if (item.kind == Item::Kind::other) continue;
    item.directive = token.text;
    item.names = declared_names(head);
    if (item.names.empty()) fail_at(token.line, "`" + item.directive + "` has no name");
    if (item.kind != Item::Kind::variable) item.names.resize(1);
    break;
  }
  return item;
}

// The statements of the first item in `rest`.
std::span<const Statement> first_item(std::span<const Statement> rest) {
  const Token& first = rest[0].tokens.front();
  if (first.kind != Token::Kind::dotted)
    fail_at(first.line, "expected a directive, not `" + std::string(first.text) + "`");
  if (rest[0].kind != Statement::Kind::signature || rest.size() == 1 || rest[1].kind != Statement::Kind::open)
    return rest.first(1);
  int depth = 0;
  for (std::size_t i = 1; i < rest.size(); ++i) {
    if (rest[i].kind == Statement::Kind::open) ++depth;
    if (rest[i].kind == Statement::Kind::close && --depth == 0) return rest.first(i + 1);
  }
  fail_at(first.line, "the body of `" + describe(rest[0], true).names.at(0) + "` does not end");
}

Item read_item(std::span<const Statement> statements) {
  Item item = describe(statements.front(), statements.size() > 1);
  const std::string_view last = statements.back().tokens.back().text;
  item.text.assign(statements.front().first().begin(), last.end());
  std::set<std::string_view> seen(item.names.begin(), item.names.end());
  for (const Statement& statement : statements) {
    for (const Token* token : statement.symbols()) {
      if (seen.insert(token->text).second) item.references.emplace_back(token->text);
    }
  }
  return item;
}

}  // namespace

const Item* Module::find(std::string_view name) const {
  const Item* declared = nullptr;
  for (const Item& item : items) {
    if (std::ranges::find(item.names, name) == item.names.end()) continue;
    if (item.kind != Item::Kind::declaration && item.linkage != ".extern") return &item;
    if (declared == nullptr) declared = &item;
  }
  return declared;
}

std::string Module::header(std::string_view directive) const {
  std::string value;
  const auto item = std::ranges::find(items, directive, &Item::directive);
  if (item == items.end()) return value;
  for (const Token& token : tokenize(std::string_view(item->text).substr(directive.size())))
    value += token.text == "," ? ", " : token.text;
  return value;
}

std::vector<const Item*> Module::reachable(const std::vector<std::string>& roots) const {
  std::map<std::string_view, std::vector<const Item*>> by_name;
  for (const Item& item : items) {
    for (const std::string& name : item.names) by_name[name].push_back(&item);
  }
  std::set<const Item*> reached;
  std::vector<std::string_view> pending(roots.begin(), roots.end());
  while (!pending.empty()) {
    const std::string_view name = pending.back();
    pending.pop_back();
    for (const Item* item : by_name[name]) {
      if (reached.insert(item).second)
        pending.insert(pending.end(), item->references.begin(), item->references.end());
    }
  }
  return {reached.begin(), reached.end()};
}

Module read_module(std::string_view ptx) {
  const std::vector<Token> tokens = tokenize(ptx);
  const std::vector<Statement> statements = statements_of(tokens);
  Module module;
  std::set<std::string> symbols;
  for (std::span<const Statement> rest = statements; !rest.empty();) {
    const std::span<const Statement> own = first_item(rest);
    const Item& item = module.items.emplace_back(read_item(own));
    symbols.insert(item.names.begin(), item.names.end());
    rest = rest.subspan(own.size());
  }
  for (Item& item : module.items)
    std::erase_if(item.references, [&](const std::string& name) { return !symbols.contains(name); });
  return module;
}

std::vector<Word> words_of(std::string_view ptx) {
  const std::vector<Token> tokens = tokenize(ptx);
  std::vector<bool> is_name(tokens.size());
  std::vector<bool> is_modifier(tokens.size());
  for (const Statement& statement : statements_of(tokens)) {
    for (const Token* token : statement.symbols()) is_name[token - tokens.data()] = true;
    for (const Token& token : statement.opcode())
      is_modifier[&token - tokens.data()] = &token != statement.opcode().data();
  }
  std::vector<Word> words;
  auto done = ptx.begin();
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view text = tokens[i].text;
    if (is_modifier[i])
      words.back().text = {words.back().text.begin(), text.end()};
    else
      words.push_back({{done, text.begin()}, text, is_name[i]});
    done = text.end();
  }
  return words;
}

std::string rename_symbols(std::string_view ptx, const std::map<std::string, std::string>& names) {
  std::string renamed;
  auto copied = ptx.begin();
  for (const Word& word : words_of(ptx)) {
    const auto name = word.is_name ? names.find(std::string(word.text)) : names.end();
    if (name == names.end()) continue;
    renamed.append(copied, word.text.begin()).append(name->second);
    copied = word.text.end();
  }
  return renamed.append(copied, ptx.end());
}

}  // namespace oxide::ptx_text
