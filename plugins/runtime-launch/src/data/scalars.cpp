#include "data/scalars.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <oxide/support/text.hpp>

namespace oxide::launch {
namespace {

static_assert(std::endian::native == std::endian::little, "host and device must agree on byte order");

template <class T>
T load(const char* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

template <class T>
void store(char* at, T value) {
  std::memcpy(at, &value, sizeof value);
}

double from_half(std::uint16_t bits) {
  const int exponent = (bits >> 10) & 31;
  const int fraction = bits & 1023;
  double value = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 31) value = fraction == 0 ? INFINITY : NAN;
  return (bits & 0x8000) != 0 ? -value : value;
}

std::uint16_t to_half(double value) {
  const int sign = std::signbit(value) ? 0x8000 : 0;
  const double magnitude = std::abs(value);
  if (std::isnan(value)) return sign | 0x7e00;
  if (magnitude >= 65520) return sign | 0x7c00;
  const int exponent = magnitude < 0x1p-14 ? -14 : std::ilogb(magnitude);
  // The leading bit of the significand, and any carry from rounding, add into the exponent field.
  const auto significand = static_cast<int>(std::nearbyint(std::ldexp(magnitude, 10 - exponent)));
  return sign | (((exponent + 14) << 10) + significand);
}

std::string print_integer(const Type& type, Wide value) {
  const bool negative = is_less(type, value, 0);
  std::string digits;
  for (Wide rest = negative ? -value : value; rest != 0 || digits.empty(); rest /= 10) {
    digits.insert(digits.begin(), static_cast<char>('0' + rest % 10));
  }
  return negative ? "-" + digits : digits;
}

std::string lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

struct Numeral {
  bool negative = false;
  std::string digits;  ///< Lower case, with no underscores. Empty if this cannot be a number.
};

Numeral split_sign(Value value) {
  std::string text = lower_case(value.text());
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.erase(0, 1);
  if (text.find_first_of("_+- \t\n") == 0) text.clear();
  std::erase(text, '_');
  return {negative, text};
}

std::optional<double> to_double(std::string digits, bool single) {
  if (digits == ".inf" || digits == ".nan") digits.erase(0, 1);
  char* end = nullptr;
  // Going through a double would round twice.
  const double number = single ? std::strtof(digits.c_str(), &end) : std::strtod(digits.c_str(), &end);
  return !digits.empty() && *end == '\0' ? std::optional(number) : std::nullopt;
}

struct Magnitude {
  Wide value = 0;
  bool overflowed = false;

  void push(unsigned base, unsigned digit) {
    overflowed = overflowed || value > (~Wide{0} - digit) / base;
    value = value * base + digit;
  }
};

std::optional<Magnitude> from_digits(std::string_view digits, unsigned base) {
  if (digits.empty()) return std::nullopt;
  Magnitude magnitude;
  for (const char letter : digits) {
    const std::size_t digit = std::string_view("0123456789abcdef").find(letter);
    if (digit >= base) return std::nullopt;
    magnitude.push(base, digit);
  }
  return magnitude;
}

// As the engine reads them, 2.5e3 and 1.0e+06 are integers too. No digit is rounded away.
std::optional<Magnitude> from_decimal(std::string digits) {
  std::int64_t zeros = 0;
  if (const std::size_t e = digits.find('e'); e != std::string::npos) {
    const char* end = digits.data() + digits.size();
    const bool plus = digits[e + 1] == '+' && digits[e + 2] != '-';
    int exponent = 0;
    const auto [stop, error] = std::from_chars(digits.data() + e + (plus ? 2 : 1), end, exponent);
    if (error != std::errc() || stop != end) return std::nullopt;
    zeros = exponent;
    digits.resize(e);
  }
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    zeros -= static_cast<std::int64_t>(digits.size() - point);
  }
  for (; zeros < 0 && digits.size() > 1 && digits.ends_with('0'); ++zeros) digits.pop_back();
  std::optional<Magnitude> magnitude = from_digits(digits, 10);
  if (!magnitude || (zeros < 0 && digits != "0")) return std::nullopt;
  for (std::int64_t i = 0; i < std::min<std::int64_t>(zeros, 40); ++i) magnitude->push(10, 0);
  return magnitude;
}

std::optional<Magnitude> to_magnitude(const std::string& digits) {
  if (digits.starts_with("0x")) return from_digits(digits.substr(2), 16);
  if (digits.starts_with("0o")) return from_digits(digits.substr(2), 8);
  if (digits.starts_with("0b")) return from_digits(digits.substr(2), 2);
  return from_decimal(digits);
}

Wide parse_char(Value value) {
  const std::string text = value.text();
  const int ones = std::countl_one(static_cast<unsigned char>(text[0]));
  if (ones == 1 || ones > 4 || text.size() != static_cast<std::size_t>(std::max(ones, 1))) {
    throw ConfigError(value, "expected one character, not " + describe(value));
  }
  Wide code = text[0] & (0x7f >> ones);
  for (const char byte : text.substr(1)) code = code << 6 | (byte & 0x3f);
  return code;
}

}  // namespace

Wide load_integer(const Type& type, const char* at) {
  const bool negative = type.kind == Kind::signed_integer && (at[type.size - 1] & 0x80) != 0;
  Wide value = negative ? ~Wide{0} : 0;
  std::memcpy(&value, at, type.size);
  return value;
}

void store_integer(const Type& type, char* at, Wide value) {
  std::memcpy(at, &value, type.size);
}

Wide smallest(const Type& type) {
  return type.kind == Kind::signed_integer ? ~largest(type) : 0;
}

Wide largest(const Type& type) {
  if (type.kind == Kind::boolean) return 1;
  return ~Wide{0} >> (128 - 8 * type.size + (type.kind == Kind::signed_integer ? 1 : 0));
}

bool is_less(const Type& type, Wide a, Wide b) {
  return type.kind == Kind::signed_integer ? static_cast<SignedWide>(a) < static_cast<SignedWide>(b) : a < b;
}

double load_float(const Type& type, const char* at) {
  if (type.size == 2) return from_half(load<std::uint16_t>(at));
  return type.size == 4 ? load<float>(at) : load<double>(at);
}

void store_float(const Type& type, char* at, double value) {
  if (type.size == 2) store(at, to_half(value));
  if (type.size == 4) store(at, static_cast<float>(value));
  if (type.size == 8) store(at, value);
}

bool parse_bool(Value value) {
  const std::string word = lower_case(value.text());
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  throw ConfigError(value, "expected true or false, not " + describe(value));
}

Wide parse_integer(const Type& type, Value value) {
  if (type.kind == Kind::boolean) return parse_bool(value) ? 1 : 0;
  if (type.kind == Kind::character) return parse_char(value);
  const auto [negative, digits] = split_sign(value);
  const std::optional<Magnitude> magnitude = to_magnitude(digits);
  if (!magnitude)
    throw ConfigError(value, concat("expected an integer (", type.name, "), not ", describe(value)));
  if (magnitude->overflowed || magnitude->value > (negative ? -smallest(type) : largest(type))) {
    throw ConfigError(value, concat(value.text(), " does not fit in ", type.name),
                      concat("its range is ", print_integer(type, smallest(type)), " to ",
                             print_integer(type, largest(type))));
  }
  return negative ? -magnitude->value : magnitude->value;
}

double parse_float(const Type& type, Value value) {
  const auto [negative, digits] = split_sign(value);
  const std::optional<double> number = to_double(digits, type.size == 4);
  if (!number) throw ConfigError(value, concat("expected a number (", type.name, "), not ", describe(value)));
  const bool overflows = type.size == 2 ? *number >= 65520 : std::isinf(*number);
  if (overflows && digits.find("inf") == std::string::npos) {
    throw ConfigError(value, concat(value.text(), " does not fit in ", type.name), "write .inf for infinity");
  }
  return negative ? -*number : *number;
}

void parse_scalar(const Type& type, Value value, char* at) {
  if (type.kind == Kind::floating) {
    store_float(type, at, parse_float(type, value));
  } else {
    store_integer(type, at, parse_integer(type, value));
  }
}

std::uint64_t parse_u64(Value value) {
  return parse_integer({.name = "u64", .kind = Kind::unsigned_integer, .size = 8}, value);
}

double parse_f64(Value value) {
  return parse_float({.name = "f64", .kind = Kind::floating, .size = 8}, value);
}

std::string print_scalar(const Type& type, const char* at) {
  if (type.kind != Kind::floating) return print_integer(type, load_integer(type, at));
  const double value = load_float(type, at);
  if (std::isnan(value)) return "NaN";
  std::array<char, 32> text{};
  char* end = text.data() + text.size();
  return {text.data(), type.size == 8 ? std::to_chars(text.data(), end, value).ptr
                                      : std::to_chars(text.data(), end, static_cast<float>(value)).ptr};
}

std::string describe(Value value) {
  if (value.is_scalar()) return value.text().empty() ? "nothing" : "`" + value.text() + "`";
  return value.is_list() ? concat("a list of ", value.items().size()) : "a map";
}

}  // namespace oxide::launch
