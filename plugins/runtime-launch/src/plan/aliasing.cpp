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

bool is_taken_as_read_only(const Borrow& borrow) {
  return borrow.is_parameter && borrow.type.name.starts_with('&') && !writes(borrow);
}

bool is_slice_parameter(const Borrow& borrow) {
  return borrow.is_parameter && borrow.type.kind == Kind::slice;
}

}  // namespace

std::vector<std::string> check_aliasing(const std::string& kernel, const std::vector<Borrow>& borrows) {
  std::vector<std::string> warnings;
  for (const Borrow& written : borrows) {
    for (const Borrow& other : borrows) {
      if (&other == &written || other.buffer.text() != written.buffer.text()) continue;
      const std::string both = concat("`", written.buffer.text(), "` is passed as both `", other.path,
                                      "` and `", written.path, "`");
      if (is_slice_parameter(other) && is_slice_parameter(written) && written.type.writable) {
        throw ConfigError(written.buffer, both + ", which Rust assumes do not overlap",
                          "use two buffers, or raw pointers for both");
      }
      // The result is still right if nothing is read after it was written.
      if (is_taken_as_read_only(other) && writes(written)) {
        warnings.push_back(concat(
            both, " of `", kernel, "`, so a read of `", other.path, "` may miss a write to `", written.path,
            "`; use raw pointers for both, or compile with `read_only_parameters: false`"));
      }
    }
  }
  return warnings;
}

}  // namespace oxide::launch
