#include "data/generators.hpp"

#include <cmath>
#include <cstring>
#include <oxide/support/text.hpp>

#include "data/bulk.hpp"
#include "data/scalars.hpp"

namespace oxide::launch {
namespace {

class SplitMix64 {
 public:
  /// As it is after so many draws.
  SplitMix64(std::uint64_t seed, std::uint64_t draws) : state_(seed + (draws * increment)) {}

  std::uint64_t next() {
    std::uint64_t z = state_ += increment;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }

 private:
  static constexpr std::uint64_t increment = 0x9E3779B97F4A7C15;
  std::uint64_t state_;
};

std::uint64_t fnv1a(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001B3;
  return hash;
}

// Two roundings on every host: a compiler may not fuse through the volatile.
double add_product(double base, double a, double b) {
  const volatile double product = a * b;
  return base + product;
}

std::vector<Leaf> number_leaves(const Type& element, Value at) {
  std::vector<Leaf> all = leaves(element);
  for (const Leaf& leaf : all) {
    if (!is_scalar(*leaf.type) || leaf.type->kind == Kind::character) {
      throw ConfigError(at, concat("`", at.key(), "` cannot make values of ", leaf.type->name),
                        "use `values`, `fill` or `file`");
    }
  }
  return all;
}

double finite_or(Value value, double fallback) {
  const double number = value.present() ? parse_f64(value) : fallback;
  if (!std::isfinite(number)) throw ConfigError(value, concat("`", value.key(), "` must be finite"));
  return number;
}

class RandomLeaf {
 public:
  RandomLeaf(Leaf leaf, Value spec) : leaf_(leaf) {
    const Type& type = *leaf.type;
    const Value min = spec["min"];
    const Value max = spec["max"];
    bool reversed = false;
    if (type.kind == Kind::floating) {
      for (const Value& bound : {min, max}) {
        if (bound.present()) parse_float(type, bound);
      }
      low_ = finite_or(min, 0);
      width_ = finite_or(max, 1) - low_;
      if (std::isinf(width_)) throw ConfigError(spec, "`max - min` does not fit in f64");
      reversed = width_ < 0;
    } else {
      first_ = min.present() ? parse_integer(type, min) : smallest(type);
      const Wide last = max.present() ? parse_integer(type, max) : largest(type);
      choices_ = last - first_ + 1;
      reversed = is_less(type, last, first_);
    }
    if (reversed) {
      throw ConfigError(min.present() ? min : max, "`min` is above `max`",
                        "for floats, the defaults are 0 and 1");
    }
  }

  std::uint64_t draws() const { return leaf_.type->size > 8 ? 2 : 1; }

  void draw(SplitMix64& generator, char* element) const {
    const Type& type = *leaf_.type;
    Wide x = generator.next();
    if (type.kind == Kind::floating) {
      const int bits = type.size == 2 ? 11 : (type.size == 4 ? 24 : 53);
      const auto top = static_cast<std::uint64_t>(x) >> (64 - bits);
      const double unit = static_cast<double>(top) / static_cast<double>(std::uint64_t{1} << bits);
      store_float(type, element + leaf_.offset, add_product(low_, width_, unit));
      return;
    }
    if (draws() == 2) x |= Wide{generator.next()} << 64;
    store_integer(type, element + leaf_.offset, first_ + (choices_ == 0 ? x : x % choices_));
  }

 private:
  Leaf leaf_;
  double low_ = 0;
  double width_ = 0;
  Wide first_ = 0;
  Wide choices_ = 0;  ///< 0 stands for 2^128.
};

/// Calls `write(index, address)` for each element, in any order.
template <class Write>
Bytes generate(std::uint64_t element_size, std::uint64_t count, Write write) {
  if (element_size == 0) return {};
  Bytes bytes = zeroed(count * element_size);
  in_parts(count, element_size, [&](std::uint64_t first, std::uint64_t end) {
    for (std::uint64_t index = first; index < end; ++index) write(index, &bytes[index * element_size]);
  });
  return bytes;
}

Bytes float_iota(const Type& element, std::uint64_t count, const std::vector<Leaf>& all, Value spec) {
  const Type& type = *all[0].type;
  const double start = finite_or(spec["start"], 0);
  const double step = finite_or(spec["step"], 1);
  return generate(element.size, count, [&](std::uint64_t index, char* at) {
    std::uint64_t number = index * all.size();
    for (const Leaf& leaf : all) {
      store_float(type, at + leaf.offset, add_product(start, step, static_cast<double>(number++)));
      if (std::isinf(load_float(type, at + leaf.offset)))
        throw ConfigError(spec["iota"], "`iota` runs past the range of " + type.name);
    }
  });
}

Bytes integer_iota(const Type& element, std::uint64_t count, const std::vector<Leaf>& all, Value spec) {
  const Type& type = *all[0].type;
  const Type step_type{.name = "i128", .kind = Kind::signed_integer, .size = 16};
  const Wide start = spec["start"].present() ? parse_integer(type, spec["start"]) : 0;
  const Wide step = spec["step"].present() ? parse_integer(step_type, spec["step"]) : 1;
  const bool down = is_less(step_type, step, 0);
  const Wide room = down ? start - smallest(type) : largest(type) - start;
  if (count > 0 && step != 0 && room / (down ? -step : step) < count * all.size() - 1) {
    throw ConfigError(spec["iota"], "`iota` runs past the range of " + type.name);
  }
  return generate(element.size, count, [&](std::uint64_t index, char* at) {
    std::uint64_t number = index * all.size();
    for (const Leaf& leaf : all) store_integer(type, at + leaf.offset, start + (step * number++));
  });
}

}  // namespace

std::uint64_t random_seed(Value spec, std::string_view name) {
  return spec["seed"].present() ? parse_u64(spec["seed"]) : fnv1a(name);
}

Bytes random_elements(const Type& element, std::uint64_t count, Value spec, std::string_view name) {
  const std::vector<Leaf> all = number_leaves(element, spec["random"]);
  std::vector<RandomLeaf> ranges;
  ranges.reserve(all.size());
  std::uint64_t draws = 0;
  for (const Leaf& leaf : all) draws += ranges.emplace_back(leaf, spec).draws();
  const std::uint64_t seed = random_seed(spec, name);
  return generate(element.size, count, [&](std::uint64_t index, char* at) {
    SplitMix64 generator(seed, index * draws);
    for (const RandomLeaf& range : ranges) range.draw(generator, at);
  });
}

Bytes iota_elements(const Type& element, std::uint64_t count, Value spec) {
  const std::vector<Leaf> all = number_leaves(element, spec["iota"]);
  if (all.empty()) return {};
  for (const Leaf& leaf : all) {
    if (!same_layout(*leaf.type, *all[0].type)) {
      throw ConfigError(spec["iota"],
                        concat("`iota` needs numbers of one type, and ", element.name, " mixes them"));
    }
  }
  return all[0].type->kind == Kind::floating ? float_iota(element, count, all, spec)
                                             : integer_iota(element, count, all, spec);
}

Bytes repeated(const Bytes& element, std::uint64_t count) {
  return generate(element.size(), count, [&](std::uint64_t, char* at) { element.copy(at, element.size()); });
}

Bytes poisoned(const Type& element, Bytes bytes) {
  const std::vector<Leaf> all = leaves(element);
  for (std::uint64_t offset = 0; offset < bytes.size(); offset += element.size) {
    for (const auto& [inside, type] : all) {
      char* at = &bytes[offset + inside];
      if (type->kind == Kind::floating && is_scalar(*type)) {
        const std::uint64_t nan =
            type->size == 2 ? 0x7c55 : (type->size == 4 ? 0x7f855555 : 0x7ff0555555555555);
        std::memcpy(at, &nan, type->size);
      } else {
        // Any byte of an enum or union may be the only one that is stored.
        for (std::uint64_t i = 0; i < (is_scalar(*type) ? 1 : type->size); ++i) at[i] ^= 1;
      }
    }
  }
  return bytes;
}

}  // namespace oxide::launch
