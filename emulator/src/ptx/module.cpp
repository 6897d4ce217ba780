#include "ptx/debug.hpp"
#include "ptx/expression.hpp"
#include "ptx/function.hpp"
#include "ptx/variable.hpp"

namespace oxide::emulator::ptx {
namespace {

bool is_definition(const Function& function) {
  return function.defined;
}
bool is_definition(const Variable& variable) {
  return !variable.external;
}

using Positions = std::map<std::string, std::size_t>;

/// Keeps one item for each name: its definition, or else its first declaration.
template <class Item>
void declare(std::vector<Item>& items, Positions& positions, Item item) {
  const auto [position, is_new] = positions.try_emplace(item.name, items.size());
  if (is_new) return items.push_back(std::move(item));
  if (!is_definition(item)) return;
  Item& earlier = items[position->second];
  if (is_definition(earlier)) {
    throw Error(item.line, quote(item.name) + " is already defined on line " + std::to_string(earlier.line));
  }
  earlier = std::move(item);
}

class ModuleParser {
 public:
  explicit ModuleParser(std::string_view text) : lexer_(text) {}

  Module parse() && {
    parse_version();
    lexer_.expect(".target");
    parse_target();
    while (!lexer_.at(Token::Kind::end)) parse_directive();
    return std::move(module_);
  }

 private:
  void parse_version() {
    lexer_.expect(".version");
    const std::string_view text = lexer_.peek().text;
    const std::size_t dot = text.find_first_not_of("0123456789");
    if ((dot != 1 && dot != 2) || text.size() != dot + 2 || text[dot] != '.' || text.back() < '0' ||
        text.back() > '9') {
      lexer_.expected("a version such as 7.8");
    }
    for (const char c : text) {
      if (c != '.') module_.version = module_.version * 10 + (c - '0');
    }
    lexer_.next();
  }

  void parse_target() {
    do {
      const std::string_view name = lexer_.peek().text;
      if (name.starts_with("sm_") || name.starts_with("compute_")) {
        module_.target = "sm" + std::string(name.substr(name.find('_')));
      } else if (name != "debug" && name != "texmode_unified" && name != "texmode_independent") {
        lexer_.expected("a target such as sm_90");
      }
      lexer_.next();
    } while (lexer_.take(","));
    if (module_.target.empty()) lexer_.expected("a target such as sm_90");
  }

  void parse_address_size() {
    if (!lexer_.at("32") && !lexer_.at("64")) lexer_.expected("32 or 64");
    module_.address_size = parse_u32(lexer_);
  }

  void parse_alias() {
    const std::string alias(lexer_.expect_name());
    lexer_.expect(",");
    if (!module_.aliases.try_emplace(alias, lexer_.expect_name()).second) {
      lexer_.fail(quote(alias) + " is already an alias");
    }
    lexer_.expect(";");
  }

  void parse_declaration() {
    const bool external = parse_linkage(lexer_);
    if (lexer_.at(".entry") || lexer_.at(".func")) {
      return declare(module_.functions, functions_, parse_function(lexer_, module_));
    }
    if (!at_declaration(lexer_)) lexer_.expected("a directive");
    for (Variable& variable : parse_variables(lexer_, external)) {
      declare(module_.variables, variables_, std::move(variable));
    }
  }

  void parse_directive() {
    if (lexer_.take(".target")) return parse_target();
    if (lexer_.take(".address_size")) return parse_address_size();
    if (lexer_.take(".file")) return parse_file(lexer_, module_);
    if (lexer_.take(".section")) return skip_section(lexer_);
    if (lexer_.take(".alias")) return parse_alias();
    if (lexer_.take(".loc")) return Locations().parse_loc(lexer_);
    if (!skip_pragma(lexer_) && !lexer_.take(";")) parse_declaration();
  }

  Lexer lexer_;
  Module module_;
  Positions functions_;
  Positions variables_;
};

}  // namespace

Module parse(std::string_view text) {
  return ModuleParser(text).parse();
}

}  // namespace oxide::emulator::ptx
