// The integer arithmetic inside `${...}`.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "base/message.hpp"

namespace oxide::core {

/// Whether `text` can be the name of a setting.
bool is_identifier(const std::string& text);

/// Whether `text` is such a name, alone or followed by `.KEY`s.
bool is_reference(const std::string& text);

/// Evaluates + - * / % and parentheses in 64 bits. Overflow is a UsageError that points `at`.
std::int64_t evaluate(const std::string& expression, const Location& at,
                      const std::function<std::int64_t(const std::string&)>& look_up);

}  // namespace oxide::core
