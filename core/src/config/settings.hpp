// A config's `settings`: their values, `${...}` expansion, and which of them something uses.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "config/yaml.hpp"

namespace oxide::core {

class Settings {
 public:
  explicit Settings(std::vector<Node> written);

  /// The setting's expanded value, or null if there is none. It then counts as used.
  const Node* use(const std::string& name);

  /// Replaces each `${...}` in the values of `node`. A value that is just `${name}` becomes that setting's
  /// value, which may be a list or a map.
  void expand(Node& node);

  /// As written, in order.
  std::vector<const Node*> unused() const;

 private:
  const Node& require(const std::string& name, const Location& at);
  std::string text_of(const std::string& expression, const Location& at);
  void expand_scalar(Node& node);

  std::vector<Node> written_;
  std::map<std::string, Node> expanded_;
  Names expanding_;
  CopyBudget budget_;
};

/// The text that expands to `text`.
std::string escape_references(const std::string& text);

}  // namespace oxide::core
