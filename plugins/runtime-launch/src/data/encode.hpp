// Config values as the bytes of Rust values. Every function throws ConfigError at the value that is wrong.
#pragma once

#include <functional>
#include <oxide/plugin.hpp>
#include <string>
#include <vector>

#include "data/types.hpp"

namespace oxide::launch {

/// Writes into zeroed bytes, so that padding is zero.
class Encoder {
 public:
  /// Encodes a pointer or slice at an offset. `path` names it, as in `params.data`.
  using OnPointer =
      std::function<void(const Type& type, Value value, std::uint64_t offset, const std::string& path)>;

  /// Without `on_pointer`, pointers are refused.
  explicit Encoder(Bytes& bytes, OnPointer on_pointer = {})
      : bytes_(bytes), on_pointer_(std::move(on_pointer)) {}

  void write(const Type& type, Value value, std::uint64_t offset, const std::string& path = {});
  void write_fields(const std::string& owner, const std::vector<Field>& fields, Value value,
                    std::uint64_t offset, const std::string& path);

 private:
  void write_array(const Type& element, std::uint64_t count, const std::string& owner, Value value,
                   std::uint64_t offset, const std::string& path);
  void write_enum(const Type& type, Value value, std::uint64_t offset, const std::string& path);

  Bytes& bytes_;
  OnPointer on_pointer_;
};

Bytes encode(const Type& type, Value value);

/// "did you mean `x`?", or else the list of `names`, which are the `what` of something.
std::string suggest(const std::string& word, const std::vector<std::string>& names, const std::string& what);

template <class Item>
std::vector<std::string> names_of(const std::vector<Item>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Item& item : items) names.push_back(item.name);
  return names;
}

}  // namespace oxide::launch
