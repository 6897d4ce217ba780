#include "plan/aliasing.hpp"

#include <algorithm>
#include <oxide/support/text.hpp>

namespace oxide::launch {
namespace {

using manifest::Kind;

bool holds_cell(const manifest::Type& type) {
  const auto in_field = [](const manifest::Field& field) { return holds_cell(field.type); };
  const auto in_variant = [&](const manifest::Variant& variant) {
    return std::ranges::any_of(variant.fields, in_field);
  };
  const std::string_view item = std::string_view(type.name).substr(0, type.name.find('<'));
  return item.ends_with("UnsafeCell") || std::ranges::any_of(type.element, holds_cell) ||
         std::ranges::any_of(type.fields, in_field) || std::ranges::any_of(type.variants, in_variant);
}

bool writes(const Borrow& borrow) {
  return borrow.type.writable || holds_cell(borrow.type);
}

// Raw pointers may alias each other, and a slice that is written.
bool excludes(const Borrow& one, const Borrow& other) {
  if (!one.is_parameter) return false;
  if (one.type.name.starts_with('&') && !writes(one) && writes(other)) return true;
  return other.is_parameter && one.type.kind == Kind::slice && other.type.kind == Kind::slice &&
         other.type.writable;
}

}  // namespace

void check_aliasing(const std::vector<Borrow>& borrows) {
  for (const Borrow& written : borrows) {
    for (const Borrow& other : borrows) {
      if (&other == &written || other.buffer.text() != written.buffer.text() || !excludes(other, written))
        continue;
      throw ConfigError(written.buffer,
                        concat("`", written.buffer.text(), "` is passed as both `", other.path, "` and `",
                               written.path, "`, which Rust assumes do not overlap"),
                        "use two buffers, or raw pointers for both");
    }
  }
}

}  // namespace oxide::launch
