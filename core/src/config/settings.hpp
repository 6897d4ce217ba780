// The settings of one variant: their values, `${...}` expansion, and which of them something uses.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "config/config.hpp"

namespace oxide::core {

/// A name is a key of an axis's map entry, else an axis, else one of `settings`. Not to be used again once
/// it has thrown, but for take_axes_read.
class Settings {
 public:
  /// `entries` picks one for each axis. `used` gains the names that are used, a key as AXIS.KEY.
  Settings(const Config& config, std::vector<std::size_t> entries, std::set<std::string>& used);

  /// The setting's expanded value, or null if there is none. It then counts as used.
  const Node* use(const std::string& name);

  /// If `reference` is `${AXIS}` and that axis's entry is a map: those of its keys that are among `keys`.
  std::optional<Node> use_entry(const Node& reference, const Names& keys);

  /// Replaces each `${...}` in the values of `node`. A value that is just `${name}` becomes that setting's
  /// value, which may be a list or a map.
  void expand(Node& node);

  std::string name_of(const AxisEntry& entry);

  /// The axes that the answers since the last call depended on.
  AxisSet take_axes_read() { return std::exchange(axes_read_, 0); }

 private:
  struct Expanded {
    Node value;
    AxisSet axes = 0;
  };

  const Node& value_of(const Node& written, const std::string& name);
  const AxisEntry& entry_of(std::size_t axis);
  std::optional<std::size_t> find_axis(const std::string& name) const;
  const Node* find_key(const std::string& name);
  const Node& use_key(std::size_t axis, const Node& key);
  const Node& use_axis(std::size_t axis);
  const Node& require_key(std::size_t axis, const std::string& name, const Location& at);
  const Node& require(const std::string& name, const Location& at);
  std::string text_of(const std::string& expression, const Location& at);
  void expand_scalar(Node& node);

  const Config& config_;
  std::vector<std::size_t> entries_;
  std::set<std::string>& used_;
  std::map<const Node*, Expanded> expanded_;  ///< By what was written.
  std::deque<Node> made_;
  std::vector<const Node*> expanding_;
  Names expanding_names_;
  AxisSet axes_read_ = 0;
  CopyBudget budget_;
};

/// The name, if the node is just `${name}`. Else nothing.
std::string whole_reference(const Node& node);

/// The text that expands to `text`.
std::string escape_references(const std::string& text);

}  // namespace oxide::core
