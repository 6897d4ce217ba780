// YAML as a plain tree that remembers where each part was written.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.hpp"
#include "base/words.hpp"

namespace oxide::core {

inline constexpr std::size_t max_config_bytes = std::size_t{4} << 20U;
inline constexpr std::size_t max_config_depth = 64;

struct Node {
  enum class Shape : std::uint8_t { Null, Scalar, List, Map };

  Shape shape = Shape::Null;
  std::string text;
  std::vector<Node> items;
  Location at;
  std::string key;  ///< Its name in the enclosing map.
  Location key_at;

  bool is_null() const { return shape == Shape::Null; }
  bool is_scalar() const { return shape == Shape::Scalar; }
  bool is_list() const { return shape == Shape::List; }
  bool is_map() const { return shape == Shape::Map; }

  const Node* find(std::string_view name) const;
  Node* find(std::string_view name);
  /// Takes the other's value and location, and keeps its own key.
  void assign(Node other);
  /// "a list", "'text'": for the end of "must be X, not ...".
  std::string describe() const;
};

Node scalar_node(std::string key, std::string text);
Node list_node(std::string key, std::vector<Node> items);
Node map_node(std::string key, std::vector<Node> items);

/// Bounds the copies that aliases and settings make, so that a small file cannot fill memory.
class CopyBudget {
 public:
  CopyBudget() = default;
  CopyBudget(const char* subject, std::size_t values, std::size_t mebibytes)
      : subject_(subject), most_values_(values), most_mebibytes_(mebibytes) {}

  /// Pays for a copy of `node` placed `depth` levels down, or throws a UsageError that points `at`.
  void spend(const Node& node, const Location& at, std::size_t depth = 0);

 private:
  const char* subject_ = "aliases or settings";
  std::size_t most_values_ = 200'000;
  std::size_t most_mebibytes_ = 16;
  std::size_t values_ = 0;
  std::size_t bytes_ = 0;
};

/// Resolves aliases and merge keys. `source.lines` is filled in here.
Node parse_yaml(std::string text, Source source);
/// Messages call it `name`, by default its path.
Node read_yaml_file(const std::filesystem::path& file, std::string name = {});
std::string write_yaml(const Node& node);

/// Throws a UsageError at the first key of `map` that is not `known`. `what` is "key", "option", ...
void reject_unknown_keys(const Node& map, const Names& known, const std::string& what,
                         const std::string& owner);

}  // namespace oxide::core
