// The top level of a PTX module. It finds where things are and checks no instruction: that is ptxas's job.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace oxide::ptx_text {

struct Item {
  enum class Kind {
    header,       ///< `.version`, `.target`, `.address_size`
    variable,     ///< Also an `.extern` one.
    declaration,  ///< A function with no body.
    function,
    alias,
    file,
    section,
    other,  ///< `.pragma`, or a directive that this does not know
  };

  Kind kind = Kind::other;
  std::string directive;  ///< `.entry`, `.func`, a variable's state space, or else the first word.
  /// The symbols that it declares: several only for `.global .u32 a, b;`.
  std::vector<std::string> names;
  std::string linkage;  ///< `.visible`, `.extern`, `.weak`, `.common` or "".
  std::string text;     ///< From its first token to its last, as written.
  /// The module's other symbols that it names, in order of first use. A local of the same name counts too.
  std::vector<std::string> references;

  bool is_kernel() const { return kind == Kind::function && directive == ".entry"; }
};

struct Module {
  std::vector<Item> items;

  /// The symbol's definition, or else its first declaration, or null.
  const Item* find(std::string_view name) const;
  /// What follows a header directive: "8.0" for ".version", "sm_90, debug" for ".target". "" if absent.
  std::string header(std::string_view directive) const;
  /// Every item that declares or defines one of `roots` or a symbol that they reach, in the module's order.
  std::vector<const Item*> reachable(const std::vector<std::string>& roots) const;
};

/// Throws oxide::Error, with the line, if a comment, string, statement or body does not end.
Module read_module(std::string_view ptx);

struct Word {
  std::string_view before;  ///< White space and comments.
  std::string_view text;    ///< One token, or an opcode with its modifiers.
  bool is_name = false;     ///< Of a symbol, a register or a label: not an opcode or a keyword.
};

/// Of a module or an item's text, into which they point.
std::vector<Word> words_of(std::string_view ptx);

/// Renames symbols in a module or an item's text. Opcodes, strings and comments stay as they are.
/// The new names must not be in use, at any scope.
std::string rename_symbols(std::string_view ptx, const std::map<std::string, std::string>& names);

}  // namespace oxide::ptx_text
