#include "data/difference.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "data/scalars.hpp"

namespace oxide::launch {
namespace {

double default_rtol(const Type& type) {
  if (type.size == 2) return 1e-3;
  return type.size == 4 ? 1e-5 : 1e-12;
}

std::string print(const Type& type, const char* at) {
  if (is_scalar(type)) return print_scalar(type, at);
  if (const manifest::Variant* variant = active_variant(type, at)) return variant->name;
  std::string text = "bytes";
  for (const unsigned char byte : std::string_view(at, std::min<std::uint64_t>(type.size, 32))) {
    text += {' ', "0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
  }
  return text;
}

class Comparer {
 public:
  Comparer(const Bytes& got, const Bytes& wanted, const Tolerance& tolerance, Nan nan)
      : got_(got.data()), wanted_(wanted.data()), size_(got.size()), tolerance_(tolerance), nan_(nan) {}

  Difference run(const Type& element) {
    for (std::uint64_t offset = 0; offset < size_; offset += element.size) {
      if (!same(element, offset) && found_.mismatches++ == 0) found_.index = offset / element.size;
    }
    return found_;
  }

 private:
  // Visits every part, also after a mismatch, so that max_error covers them all.
  bool same(const Type& type, std::uint64_t offset) {
    if (type.size == 0) return true;
    if (type.kind == Kind::array) return same_elements(type, offset);
    if (type.kind == Kind::structure) return same_fields(type.fields, offset);
    if (type.kind == Kind::enumeration) {
      const manifest::Variant* variant = active_variant(type, got_ + offset);
      if (variant != nullptr && variant == active_variant(type, wanted_ + offset)) {
        return same_fields(variant->fields, offset);
      }
    }
    if (same_leaf(type, got_ + offset, wanted_ + offset)) return true;
    if (found_.got.empty()) {
      found_.got = print(type, got_ + offset);
      found_.wanted = print(type, wanted_ + offset);
    }
    return false;
  }

  bool same_elements(const Type& array, std::uint64_t offset) {
    bool all = true;
    for (std::uint64_t i = 0; i < array.count; ++i) {
      const bool first = found_.got.empty();
      if (same(array.element[0], offset + i * array.element[0].size)) continue;
      if (first) found_.part.insert(0, "[" + std::to_string(i) + "]");
      all = false;
    }
    return all;
  }

  bool same_fields(const std::vector<Field>& fields, std::uint64_t offset) {
    bool all = true;
    for (const Field& field : fields) {
      const bool first = found_.got.empty();
      if (same(field.type, offset + field.offset)) continue;
      if (first) found_.part.insert(0, "." + field.name);
      all = false;
    }
    return all;
  }

  bool same_leaf(const Type& type, const char* got, const char* wanted) {
    if (type.kind == Kind::floating && is_scalar(type)) {
      return close(type, load_float(type, got), load_float(type, wanted));
    }
    if (std::memcmp(got, wanted, type.size) == 0) return true;
    if (is_scalar(type)) {
      const Wide a = load_integer(type, got);
      const Wide b = load_integer(type, wanted);
      found_.max_error = std::max(found_.max_error, static_cast<double>(is_less(type, a, b) ? b - a : a - b));
    }
    return false;
  }

  bool close(const Type& type, double got, double wanted) {
    if (std::isnan(wanted)) return std::isnan(got) && nan_ == Nan::matches_nan;
    if (!std::isfinite(got) || !std::isfinite(wanted)) return got == wanted;
    const double error = std::abs(got - wanted);
    if (std::isfinite(error)) found_.max_error = std::max(found_.max_error, error);
    return error <= tolerance_.atol + tolerance_.rtol.value_or(default_rtol(type)) * std::abs(wanted);
  }

  const char* got_;
  const char* wanted_;
  std::uint64_t size_;
  Tolerance tolerance_;
  Nan nan_;
  Difference found_;
};

}  // namespace

Difference difference(const Type& element, const Bytes& got, const Bytes& wanted, const Tolerance& tolerance,
                      Nan nan) {
  return Comparer(got, wanted, tolerance, nan).run(element);
}

}  // namespace oxide::launch
