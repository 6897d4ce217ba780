// The spellings of numbers and truth values.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace oxide::core {

/// 42, -7, 1_000_000, 0xff, 1e6, 2.5e3. Nothing unless the value is exactly a 64-bit integer.
std::optional<std::int64_t> parse_integer(const std::string& text);
std::optional<double> parse_number(const std::string& text);
std::optional<bool> parse_bool(const std::string& text);

}  // namespace oxide::core
