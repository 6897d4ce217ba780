#include "config/scalars.hpp"

#include <charconv>

#include "base/words.hpp"

namespace oxide::core {
namespace {

template <class Number, class... Format>
std::optional<Number> parse_whole(const std::string& text, Format... format) {
  Number value{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value, format...);
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

struct Signed {
  std::string sign;    ///< "-" or empty.
  std::string digits;  ///< In lower case, without underscores. Empty if it cannot be a number.
};

Signed split_sign(const std::string& text) {
  const bool negative = text.starts_with('-');
  std::string rest = lower_case(text.substr(negative || text.starts_with('+') ? 1 : 0));
  if (rest.find_first_of("_+-") == 0) rest.clear();
  std::erase(rest, '_');
  return {negative ? "-" : "", rest};
}

/// The digits of the integer that a decimal such as 2.5e3 stands for, worked out without rounding.
std::optional<std::string> integer_digits(const std::string& decimal) {
  const auto e = decimal.find('e');
  std::string digits = decimal.substr(0, e);
  int shift = 0;
  if (e != std::string::npos) {
    const Signed written = split_sign(decimal.substr(e + 1));
    const auto exponent = parse_whole<std::int16_t>(written.sign + written.digits);
    if (!exponent) return std::nullopt;
    shift = *exponent;
  }
  if (const auto point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    shift -= static_cast<int>(digits.size() - point);
  }
  if (digits.empty()) return std::nullopt;
  for (; shift < 0 && digits.ends_with('0'); ++shift) digits.pop_back();
  if (digits.empty()) return "0";
  if (shift < 0) return std::nullopt;
  return digits + std::string(static_cast<std::size_t>(shift), '0');
}

}  // namespace

std::optional<std::int64_t> parse_integer(const std::string& text) {
  const auto [sign, digits] = split_sign(text);
  if (digits.starts_with("0x") && digits.find('-') == std::string::npos) {
    return parse_whole<std::int64_t>(sign + digits.substr(2), 16);
  }
  const auto whole = integer_digits(digits);
  return whole ? parse_whole<std::int64_t>(sign + *whole) : std::nullopt;
}

std::optional<double> parse_number(const std::string& text) {
  const auto [sign, digits] = split_sign(text);
  if (digits == ".inf" || digits == ".nan") return parse_whole<double>(sign + digits.substr(1));
  if (const auto number = parse_whole<double>(sign + digits)) return number;
  const auto integer = parse_integer(text);
  return integer ? std::optional(static_cast<double>(*integer)) : std::nullopt;
}

std::optional<bool> parse_bool(const std::string& text) {
  const std::string word = lower_case(text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return std::nullopt;
}

}  // namespace oxide::core
