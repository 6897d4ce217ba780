#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace boost::json {
class value;
}

namespace oxide::mir {

/// The file breaks its format, or the importer an invariant: never the fault of the user's Rust.
struct Malformed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A view of one JSON value. Asking for what is not there throws Malformed.
class Node {
 public:
  explicit Node(const boost::json::value& value) : value_(&value) {}

  bool has(std::string_view key) const;
  Node operator[](std::string_view key) const;
  /// False, "" and no items if the key is absent.
  bool flag(std::string_view key) const;
  std::string_view text_or_empty(std::string_view key) const;
  std::vector<Node> list(std::string_view key) const;

  Node at(std::uint64_t index) const;
  std::vector<Node> items() const;
  std::string_view text() const;
  std::uint64_t number() const;
  std::string_view kind() const { return (*this)["kind"].text(); }

 private:
  const boost::json::value* value_;
};

[[noreturn]] void unknown(std::string_view category, std::string_view name);

}  // namespace oxide::mir
