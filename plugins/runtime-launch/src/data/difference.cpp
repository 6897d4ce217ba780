#include "data/difference.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

#include "data/bulk.hpp"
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

/// How many floats lie between two finite ones, plus one. The two zeros count as one float.
template <class Bits>
std::uint64_t ulp_distance(const char* a, const char* b) {
  const auto rank = [](const char* at) {
    constexpr std::uint64_t sign = std::uint64_t{1} << (8 * sizeof(Bits) - 1);
    Bits bits = 0;
    std::memcpy(&bits, at, sizeof bits);
    return (bits & sign) != 0 ? sign - (bits - sign) : sign + bits;
  };
  return std::max(rank(a), rank(b)) - std::min(rank(a), rank(b));
}

std::uint64_t ulp_distance(const Type& type, const char* a, const char* b) {
  if (type.size == 2) return ulp_distance<std::uint16_t>(a, b);
  return type.size == 4 ? ulp_distance<std::uint32_t>(a, b) : ulp_distance<std::uint64_t>(a, b);
}

/// Whether some bytes at a multiple of the float's size would be a NaN or an infinity.
template <class Bits>
bool has_exponent(std::string_view bytes, Bits exponent) {
  Bits found = 0;
  for (std::size_t offset = 0; offset + sizeof(Bits) <= bytes.size(); offset += sizeof(Bits)) {
    Bits bits = 0;
    std::memcpy(&bits, &bytes[offset], sizeof bits);
    found |= static_cast<Bits>((bits & exponent) == exponent);
  }
  return found != 0;
}

/// Tells cheaply, of most runs of equal elements, that they hold no NaN and so need no closer look.
class NanScreen {
 public:
  explicit NanScreen(const Type& element) { add(element, 0, element.size); }

  bool is_clear(std::string_view bytes) const {
    return !unaligned_ && !(half_ && has_exponent<std::uint16_t>(bytes, 0x7c00)) &&
           !(single_ && has_exponent<std::uint32_t>(bytes, 0x7f800000)) &&
           !(double_ && has_exponent<std::uint64_t>(bytes, 0x7ff0000000000000));
  }

 private:
  /// Each place of the type is `offset` plus multiples of numbers whose bits are in `strides`.
  void add(const Type& type, std::uint64_t offset, std::uint64_t strides) {
    if (type.kind == Kind::array) add(type.element[0], offset, strides | type.element[0].size);
    for (const Field& field : type.fields) add(field.type, offset + field.offset, strides);
    for (const manifest::Variant& variant : type.variants) {
      for (const Field& field : variant.fields) add(field.type, offset + field.offset, strides);
    }
    if (type.kind != Kind::floating || !is_scalar(type)) return;
    unaligned_ = unaligned_ || (offset | strides) % type.size != 0;
    half_ = half_ || type.size == 2;
    single_ = single_ || type.size == 4;
    double_ = double_ || type.size == 8;
  }

  bool unaligned_ = false;
  bool half_ = false;
  bool single_ = false;
  bool double_ = false;
};

class Comparer {
 public:
  Comparer(std::string_view got, std::string_view wanted, const Tolerance& tolerance, Nan nan)
      : got_(got.data()), wanted_(wanted.data()), tolerance_(tolerance), nan_(nan) {}

  Difference run(const Type& element, std::uint64_t first, std::uint64_t end) {
    const NanScreen screen(element);
    const std::uint64_t stretch = std::max<std::uint64_t>(1, 256 / element.size);
    for (; first < end; first += stretch) {
      const std::uint64_t stop = std::min(end, first + stretch);
      const std::string_view got(got_ + (first * element.size), (stop - first) * element.size);
      if (std::memcmp(got.data(), wanted_ + (first * element.size), got.size()) == 0 && screen.is_clear(got))
        continue;
      for (std::uint64_t index = first; index < stop; ++index) {
        if (!same(element, index * element.size) && found_.mismatches++ == 0) found_.index = index;
      }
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
    if (type.kind == Kind::floating && is_scalar(type)) return close(type, got, wanted);
    if (std::memcmp(got, wanted, type.size) == 0) return true;
    if (is_scalar(type)) {
      const Wide a = load_integer(type, got);
      const Wide b = load_integer(type, wanted);
      note(static_cast<double>(is_less(type, a, b) ? b - a : a - b),
           static_cast<double>(is_less(type, b, 0) ? -b : b));
    }
    return false;
  }

  bool close(const Type& type, const char* got_at, const char* wanted_at) {
    const double got = load_float(type, got_at);
    const double wanted = load_float(type, wanted_at);
    if (!std::isfinite(got) || !std::isfinite(wanted)) {
      const bool same = std::isnan(wanted) ? std::isnan(got) && nan_ == Nan::matches_nan : got == wanted;
      found_.wants_nan = found_.wants_nan || std::isnan(wanted);
      found_.misses_non_finite = found_.misses_non_finite || !same;
      return same;
    }
    const double error = std::abs(got - wanted);
    const std::uint64_t ulp = ulp_distance(type, got_at, wanted_at);
    note(error, std::abs(wanted));
    found_.max_ulp_error = std::max(found_.max_ulp_error, ulp);
    const double rtol = tolerance_.rtol.value_or(tolerance_.ulp ? 0 : default_rtol(type));
    return error <= tolerance_.atol + (rtol * std::abs(wanted)) || ulp <= tolerance_.ulp.value_or(0);
  }

  // JSON has no infinity, so an error that overflows counts as the largest number.
  void note(double error, double magnitude) {
    constexpr double most = std::numeric_limits<double>::max();
    found_.max_error = std::max(found_.max_error, std::min(error, most));
    if (magnitude > 0)
      found_.max_relative_error = std::max(found_.max_relative_error, std::min(error / magnitude, most));
  }

  const char* got_;
  const char* wanted_;
  Tolerance tolerance_;
  Nan nan_;
  Difference found_;
};

Difference joined(const Difference& earlier, const Difference& later) {
  Difference both = earlier.mismatches > 0 ? earlier : later;
  both.mismatches = earlier.mismatches + later.mismatches;
  both.max_error = std::max(earlier.max_error, later.max_error);
  both.max_relative_error = std::max(earlier.max_relative_error, later.max_relative_error);
  both.max_ulp_error = std::max(earlier.max_ulp_error, later.max_ulp_error);
  both.misses_non_finite = earlier.misses_non_finite || later.misses_non_finite;
  both.wants_nan = earlier.wants_nan || later.wants_nan;
  return both;
}

}  // namespace

Difference difference(const Type& element, std::string_view got, std::string_view wanted,
                      const Tolerance& tolerance, Nan nan) {
  if (got.empty()) return {};
  const std::vector<Difference> parts =
      in_parts(got.size() / element.size, element.size, [&](std::uint64_t first, std::uint64_t end) {
        return Comparer(got, wanted, tolerance, nan).run(element, first, end);
      });
  return std::accumulate(parts.begin(), parts.end(), Difference(), joined);
}

}  // namespace oxide::launch
